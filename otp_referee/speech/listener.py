"""Sound in, timed sentences out."""

import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from enum import Enum, auto
from os import PathLike
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import BinaryIO, Self

from otp_referee.base.decoding import unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, tell
from otp_referee.game.grounds import USUAL_SILENCE
from otp_referee.speech.microphone import microphone
from otp_referee.speech.parakeet import shared_parakeet
from otp_referee.speech.scribe import PATIENCES, Scribe
from otp_referee.speech.sound import RATE, Resampler, Samples, recording
from otp_referee.speech.voice import Utterance, VoiceDetector
from otp_referee.transcript.sentence import Sentence

# What waits to be recognised: how far a source is read ahead, and how far `push` may run.
_READ_AHEAD, _MOST_WAITING = 20, 1000
# Seconds: between two looks at the utterance under way, and of new sound that is worth a draft.
_GLANCE, _DRAFT_STEP = 0.03, 0.45
_STEP = 4096  # bytes


class _Signal(Enum):
    REST = auto()
    END = auto()


class Listener:
    """Give it sound with `push`, and iterate, once and in another thread, for the sentences.

    Making one loads Parakeet. Times count the sound that was heard, so they stand still during a
    `pause`. `on_silence` gets the seconds of quiet, once per silence, in the thread that pushes.
    `on_draft` gets the words that are in no sentence yet, as they change, in the one that iterates.
    """

    def __init__(
        self,
        lang: str | None = None,
        *,
        silence: float = USUAL_SILENCE,
        on_silence: Callable[[float], None] | None = None,
        on_draft: Callable[[str], None] | None = None,
    ) -> None:
        self._scribe = Scribe(lang and check_language(lang))
        self.silence, self._on_silence, self._on_draft = silence, on_silence, on_draft
        self._voice, self._resampler = VoiceDetector(), Resampler(RATE)
        shared_parakeet()
        # A number is for how many seconds nobody has spoken.
        self._heard: SimpleQueue[Utterance | float | _Signal | Future[None] | Exception]
        self._heard = SimpleQueue()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._paused = self._warned = False
        self._patiences: list[float] = []
        self._next_draft = 0.0

    @property
    def lang(self) -> str | None:
        """The language that was given, or else heard."""
        return self._scribe.lang

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def speaking(self) -> bool:
        """Whether a voice is under way in the sound that was last heard."""
        return self._voice.speaking

    def push(self, pcm: bytes, rate: int = RATE) -> None:
        """Take 16-bit little-endian mono sound, in chunks of any size. It never waits."""
        if self._heard.qsize() > _MOST_WAITING:
            raise RefereeError(tell("speech.behind"))
        if rate != self._resampler.rate:
            self._resampler = Resampler(rate)
        # In short steps, so that a long chunk is heard as it would have been live.
        for start in range(0, len(pcm), _STEP):
            for samples in self._resampler(pcm[start : start + _STEP]):
                self._hear(samples)

    def pause(self) -> None:
        """Stop hearing, for a vote or a change of teller. What was said so far still comes."""
        with self._lock:
            self._paused = True
            self._wind_up(_Signal.REST)

    def resume(self) -> None:
        """Hear again. A silence is counted afresh from now."""
        self._paused = False

    def catch_up(self) -> Future[None]:
        """End the sentence under way. It is done once the iteration has gone past that sentence."""
        caught_up = Future[None]()
        with self._lock:
            if self._closed.is_set():
                caught_up.set_result(None)
            else:
                self._wind_up(_Signal.REST)
                self._heard.put(caught_up)
        return caught_up

    def close(self) -> None:
        """No more sound: the iteration ends after what was said so far."""
        with self._lock:
            self._wind_up(_Signal.END)
            self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Sentence]:
        scribe, shown = self._scribe, ""
        while True:
            if self._on_draft and scribe.unfinished != shown:
                self._on_draft(shown := scribe.unfinished)
            try:
                heard = self._heard.get(timeout=_GLANCE)
            except Empty:
                self._draft()
                continue
            if isinstance(heard, Utterance):
                yield from scribe.hear(heard)
            elif isinstance(heard, float):
                yield from scribe.wait(heard)
            elif isinstance(heard, Exception):
                raise heard
            elif isinstance(heard, Future):
                if heard.set_running_or_notify_cancel():
                    heard.set_result(None)
            else:
                yield from scribe.flush()
                if heard is _Signal.END:
                    return

    def _draft(self) -> None:
        """With nothing else to do, hear the utterance under way."""
        with self._lock:
            if not self._heard.empty():
                return
            so_far = self._voice.so_far()
        new = (len(so_far.samples) - self._scribe.drafted) / RATE if so_far else 0.0
        began = time.monotonic()
        is_due = self._on_draft and new >= _DRAFT_STEP and began >= self._next_draft
        # Once the voice stops, its sentence is made ready before the pause is long enough.
        if so_far and new > 0 and (is_due or so_far.has_stopped):
            self._scribe.draft(so_far)
            # Drafts take half the time at most: on a busy machine, verdicts come first.
            self._next_draft = began + 2 * (time.monotonic() - began)

    def _hear(self, samples: Samples) -> None:
        with self._lock:
            if self._paused or self._closed.is_set():
                return
            for utterance in self._voice.hear(samples):
                self._heard.put(utterance)
                self._patiences, self._warned = list(PATIENCES), False
            quiet = self._voice.quiet
            while self._patiences and quiet >= self._patiences[0]:
                self._heard.put(self._patiences.pop(0))
            silent = quiet >= self.silence and not self._warned
            self._warned |= silent
        if silent and self._on_silence:
            self._on_silence(quiet)

    def _wind_up(self, signal: _Signal) -> None:
        for utterance in self._voice.stop():
            self._heard.put(utterance)
        self._heard.put(signal)
        self._patiences, self._warned = [], False

    def _draw_from(self, sound: Iterable[Samples]) -> None:
        try:
            for samples in sound:
                self._hear(samples)
                while self._heard.qsize() > _READ_AHEAD and not self._closed.wait(0.1):
                    pass
                if self._closed.is_set():
                    return
        except Exception as error:  # The thread that iterates raises it.
            with self._lock:
                self._wind_up(_Signal.REST)
                self._heard.put(error)
        self.close()


def listen(
    source: str | PathLike[str] | BinaryIO | None = None,
    *,
    lang: str | None = None,
    device: str | int | None = None,
    silence: float = USUAL_SILENCE,
    on_silence: Callable[[float], None] | None = None,
    on_draft: Callable[[str], None] | None = None,
    warn: Callable[[str], None] = warnings.warn,
) -> Listener:
    """A Listener that is already hearing a recording or, with no `source`, the microphone.

    `warn` is told of a microphone that is mute, and of damage to a recording.
    """
    if source is None:
        sound = microphone(device, warn)
    elif isinstance(source, str | PathLike):
        try:
            sound = recording(Path(source).open("rb"), str(source), warn)  # noqa: SIM115
        except OSError as error:
            raise unreadable(Path(source), error) from None
    else:
        sound = recording(source, tell("transcript.stdin"), warn)
    listener = Listener(lang, silence=silence, on_silence=on_silence, on_draft=on_draft)
    threading.Thread(target=listener._draw_from, args=(sound,), daemon=True).start()
    return listener

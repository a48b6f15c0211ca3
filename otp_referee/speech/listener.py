"""Sound in, timed sentences out."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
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
from otp_referee.speech.recogniser import Recogniser
from otp_referee.speech.sound import RATE, Resampler, Samples, recording
from otp_referee.speech.voice import Utterance, VoiceDetector
from otp_referee.transcript.assembly import Assembler
from otp_referee.transcript.noise import Loops, is_credit, without_noise
from otp_referee.transcript.sentence import Cue, Sentence

# Seconds of quiet after which a sentence that sounded unfinished is taken as it is.
_HESITATION = 1.5
# Seconds of voice that are speech, and so no silence, even if no word of it is made out.
_MUMBLE = 1.0
_TRAILING_OFF = re.compile(r"\s*(?:\.\.\.|…)$")
# Utterances waiting for Whisper: how far a source is read ahead, and how far `push` may run.
_READ_AHEAD, _MOST_WAITING = 20, 500


class _Signal(Enum):
    REST = auto()
    END = auto()


class Listener:
    """Give it sound with `push`, and iterate, once and in another thread, for the sentences.

    Making one loads Whisper. Times count the sound that was heard, so they stand still during a
    `pause`. `on_silence` gets the seconds of quiet, once per silence, in the thread that pushes.
    """

    def __init__(
        self,
        lang: str | None = None,
        *,
        silence: float = USUAL_SILENCE,
        on_silence: Callable[[float], None] | None = None,
    ) -> None:
        lang = lang and check_language(lang)
        self.silence, self._on_silence = silence, on_silence
        self._voice, self._recogniser = VoiceDetector(), Recogniser(lang)
        self._resampler = Resampler(RATE)
        self._heard: SimpleQueue[Utterance | _Signal | Exception] = SimpleQueue()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._paused = self._unfinished = self._warned = False

    @property
    def lang(self) -> str | None:
        """The language that was given, or else heard."""
        return self._recogniser.lang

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
        for samples in self._resampler(pcm):
            self._hear(samples)

    def pause(self) -> None:
        """Stop hearing, for a vote or a change of teller. What was said so far still comes."""
        with self._lock:
            self._paused = True
            self._wind_up(_Signal.REST)

    def resume(self) -> None:
        """Hear again. A silence is counted afresh from now."""
        self._paused = False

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
        assembler, loops, mumbled = Assembler(self.lang), Loops(), False
        while True:
            try:
                heard = self._heard.get(timeout=0.5)
            except Empty:
                continue  # Windows lets Ctrl-C through only between waits.
            if not isinstance(heard, Utterance):
                done = assembler.flush()
            elif text := self._words(heard):
                done = assembler.add(Cue(text, None, heard.start, heard.end)) + assembler.settle()
            else:
                done = assembler.flush()
            for sentence in (*loops.sift(done), *loops.release()):
                yield replace(sentence, start=None) if mumbled else sentence
                mumbled = False
            if isinstance(heard, Utterance):
                mumbled |= not text and heard.end - heard.start > _MUMBLE
            elif isinstance(heard, Exception):
                raise heard
            elif heard is _Signal.END:
                return

    def _words(self, utterance: Utterance) -> str:
        text = without_noise(self._recogniser.words(utterance.samples), recognised=True).strip()
        return "" if is_credit(text) else _TRAILING_OFF.sub("", text)

    def _hear(self, samples: Samples) -> None:
        with self._lock:
            if self._paused or self._closed.is_set():
                return
            for utterance in self._voice.hear(samples):
                self._heard.put(utterance)
                self._unfinished, self._warned = True, False
            quiet = self._voice.quiet
            if self._unfinished and quiet >= _HESITATION:
                self._unfinished = False
                self._heard.put(_Signal.REST)
            silent = quiet >= self.silence and not self._warned
            self._warned |= silent
        if silent and self._on_silence:
            self._on_silence(quiet)

    def _wind_up(self, signal: _Signal) -> None:
        for utterance in self._voice.stop():
            self._heard.put(utterance)
        self._heard.put(signal)
        self._unfinished = self._warned = False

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
) -> Listener:
    """A Listener that is already hearing a recording or, with no `source`, the microphone."""
    if source is None:
        sound = microphone(device)
    elif isinstance(source, str | PathLike):
        try:
            sound = recording(Path(source).open("rb"), str(source))  # noqa: SIM115
        except OSError as error:
            raise unreadable(Path(source), error) from None
    else:
        sound = recording(source, tell("transcript.stdin"))
    listener = Listener(lang, silence=silence, on_silence=on_silence)
    threading.Thread(target=listener._draw_from, args=(sound,), daemon=True).start()
    return listener

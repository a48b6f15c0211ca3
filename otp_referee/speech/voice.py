"""Where someone speaks. The recogniser never gets the rest, and so makes no words out of noise."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from otp_referee.base.imports import folder_of
from otp_referee.base.runtime import session
from otp_referee.speech.sound import RATE, Samples

# Silero's detector takes frames of 32 ms, each after the end of the one before.
_FRAME, _CONTEXT = 512, 64
_TICK = _FRAME / RATE
_STARTS, _GOES_ON = 0.5, 0.35
# It misses a faint voice, so a source that has never been this loud is amplified for it.
_AUDIBLE, _MOST_GAIN = 0.05, 16
_MARGIN = 8  # frames kept on each side, for soft consonants
_SHORTEST = 6  # voiced frames: less is a click or a knock
LONGEST = 13.0
# After so many seconds of talk, a pause of so many ends it: a fast teller gets verdicts too.
_PAUSES = ((6.0, 0.3), (0.0, 0.5))


class Utterance(NamedTuple):
    """Talk between two pauses. `start` and `end` are those of the voice, without the margins.

    `origin` is the time of the first sample.
    """

    samples: Samples
    origin: float
    start: float
    end: float

    @property
    def has_stopped(self) -> bool:
        """Whether its whole margin has come, so that only more talk can change it."""
        return self._tail > (_MARGIN - 0.5) * _TICK

    @property
    def breaks_off(self) -> bool:
        """Whether its sound ends in the middle of the voice."""
        return self._tail < 2.5 * _TICK

    @property
    def _tail(self) -> float:
        return self.origin + len(self.samples) / RATE - self.end


@cache
def _silero() -> Any:
    # Its package is not imported, since that would load PyTorch.
    folder = folder_of("silero_vad", "speech")
    return session(folder / "data" / "silero_vad_16k_sequence.onnx", 1)


class VoiceDetector:
    """Its clock counts the sound that it is given, in seconds."""

    def __init__(self) -> None:
        self._session = _silero()
        self._now, self._peak = 0.0, _AUDIBLE / _MOST_GAIN
        self._voice_ended: float | None = None
        self._forget()

    def _forget(self) -> None:
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._rest: Samples = np.zeros(_CONTEXT, np.float32)
        self._frames: list[tuple[Samples, float]] = []
        # The first voiced frame of the utterance under way, and the one after its last.
        self._first: int | None = None
        self._last = 0

    @property
    def speaking(self) -> bool:
        return self._first is not None

    @property
    def quiet(self) -> float:
        """For how long nobody has spoken. There is no silence before the first word."""
        if self._voice_ended is None or self.speaking:
            return 0.0
        return self._now - self._voice_ended

    def hear(self, samples: Samples) -> Iterator[Utterance]:
        self._rest = np.concatenate([self._rest, samples])
        while len(self._rest) >= _CONTEXT + _FRAME:
            window, self._rest = self._rest[: _CONTEXT + _FRAME], self._rest[_FRAME:]
            self._peak = max(self._peak, float(np.abs(window).max()))
            audible = window[None] * np.float32(max(1, _AUDIBLE / self._peak))
            voice, *state = self._session.run(None, {"input": audible, **self._state})
            self._state = dict(zip(self._state, state, strict=True))
            yield from self._follow(window[_CONTEXT:], voice.item())

    def so_far(self) -> Utterance | None:
        """The utterance under way."""
        return None if self._first is None else self._utterance(self._first, self._last, _MARGIN)

    def stop(self) -> Iterator[Utterance]:
        """End the utterance under way, and put the clock back to where the voice ended."""
        if self._first is not None:
            yield from self._cut(self._first, self._last)
        self._now = self._voice_ended or 0.0
        self._forget()

    def _follow(self, frame: Samples, voice: float) -> Iterator[Utterance]:
        self._now += _TICK
        self._frames.append((frame, voice))
        count = len(self._frames)
        if self._first is None:
            if voice >= _STARTS:
                self._first, self._last = count - 1, count
            else:
                del self._frames[:-_MARGIN]
            return
        if voice >= _GOES_ON:
            self._last = count
        length, pause = (count - self._first) * _TICK, (count - self._last) * _TICK
        if pause >= next(enough for after, enough in _PAUSES if length >= after):
            yield from self._cut(self._first, self._last)
        elif length >= LONGEST:
            recent = range(count - int(3 / _TICK), count - 1)
            softest = min(recent, key=lambda index: float(np.square(self._frames[index][0]).sum()))
            yield from self._cut(self._first, softest, margin=0)
            self._first, self._last = 0, len(self._frames)

    def _cut(self, first: int, last: int, margin: int = _MARGIN) -> Iterator[Utterance]:
        utterance = self._utterance(first, last, margin)
        self._first, self._frames = None, self._frames[last + margin :]
        if utterance:
            self._voice_ended = utterance.end
            yield utterance

    def _utterance(self, first: int, last: int, margin: int) -> Utterance | None:
        origin, frames = self._now - len(self._frames) * _TICK, self._frames[: last + margin]
        if sum(voice >= _STARTS for _, voice in frames) < _SHORTEST:
            return None
        samples = np.concatenate([frame for frame, _ in frames])
        return Utterance(samples, origin, origin + first * _TICK, origin + last * _TICK)

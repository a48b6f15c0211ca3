"""Parakeet at work: sound in, the pieces of words out."""

import json
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from otp_referee.base.runtime import session, usual_threads
from otp_referee.speech.model import DECODER_WIDTH, FRAME, PARAKEET
from otp_referee.speech.sound import Samples
from otp_referee.speech.spectrogram import spectrogram

_MOST_PIECES_A_FRAME = 10
_MARKS = frozenset(".,;:!?")
_loading = threading.Lock()


class Piece(NamedTuple):
    """A word's first piece starts with a space. Times are in seconds.

    The `chance` of a punctuation mark is that of any: which one is mostly a matter of style.
    """

    text: str
    start: float
    end: float
    chance: float


class Parakeet:
    """It holds no tale, so any number of listeners and threads share one."""

    def __init__(self, folder: Path) -> None:
        self.texts: list[str] = json.loads((folder / "pieces.json").read_bytes())
        self._blank = self.texts.index("")
        self._marks = np.array([text.strip()[:1] in _MARKS for text in self.texts])
        self._encoder = session(folder / "encoder.onnx", usual_threads())
        self._predictor = session(folder / "predictor.onnx", 1)
        self._joiner = session(folder / "joiner.onnx", 1)

    def pieces(self, samples: Samples, barred: NDArray[np.bool_]) -> Iterator[Piece]:
        """The likeliest at each step, of those of `texts` that are not `barred`."""
        (frames,) = self._encoder.run(None, {"spectrogram": spectrogram(samples)})
        expected, memory = self._predict(self._blank, np.zeros((1, 4 * DECODER_WIDTH), np.float32))
        place = stacked = 0
        while place < len(frames):
            (scores,) = self._joiner.run(None, {"frame": frames[place], "expected": expected})[0]
            scores, lengths = np.split(scores, [len(self.texts)])
            number, length = int(np.where(barred, -np.inf, scores).argmax()), int(lengths.argmax())
            if number != self._blank:
                odds = np.exp(scores - scores.max())
                alike = odds[self._marks].sum() if self._marks[number] else odds[number]
                span = place * FRAME, (place + max(1, length)) * FRAME
                yield Piece(self.texts[number], *span, float(alike / odds.sum()))
                expected, memory = self._predict(number, memory)
            stacked += 1
            if length or number == self._blank or stacked == _MOST_PIECES_A_FRAME:
                place, stacked = place + max(1, length), 0

    def _predict(self, number: int, memory: Samples) -> list[Samples]:
        inputs = {"piece": np.array([number], np.int64), "memory": memory}
        return list(self._predictor.run(None, inputs))


def shared_parakeet() -> Parakeet:
    with _loading:
        return _load()


@cache
def _load() -> Parakeet:
    with PARAKEET.loading() as folder:
        return Parakeet(folder)

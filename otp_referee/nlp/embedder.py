"""Sentence vectors from MiniLM, for telling what is about what."""

from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from otp_referee.base.text import Span
from otp_referee.nlp.pieces import Cutter
from otp_referee.nlp.prompts import line
from otp_referee.nlp.shape import Floats

_WINDOW = 190
_OPEN, _CLOSE = 0, 2  # <s> and </s>
_PHRASE = 3  # words


class Embedder:
    def __init__(self, folder: Path, session: Any) -> None:
        self._cut, self._session = Cutter(folder), session
        table = np.load(folder / "pieces.npy", mmap_mode="r")
        layout = table.dtype, "r", table.offset, table.shape
        # Mapped anew for each pass: a lasting map would hold every page that a long tale met.
        self._table = partial(np.memmap, str(folder / "pieces.npy"), *layout)
        self._read = lru_cache(8)(self._pass)
        self.embed = lru_cache(4096)(self._embed)

    def phrases(self, text: str) -> tuple[Floats, list[Span]]:
        """A vector for each run of a few words, as the whole sentence colours it, and its span."""
        states, offsets = self._read(text)
        last = len(offsets) - 1
        starts = [
            n
            for n in range(1, last)
            if n == 1 or not text[offsets[n][0]].isalnum() or offsets[n][0] > offsets[n - 1][1]
        ]
        runs = list(zip(starts, [*starts[_PHRASE:], last], strict=False)) or [(0, last + 1)]
        vectors = np.stack([_unit(states[start:end].mean(0)) for start, end in runs])
        spans = [_trimmed(text, offsets[start][0], offsets[end - 1][1]) for start, end in runs]
        return vectors, spans

    def _embed(self, text: str) -> Floats:
        """A vector of length 1, so that a dot product is a cosine."""
        return _unit(self._read(text)[0].mean(0))

    def _pass(self, text: str) -> tuple[Floats, list[Span]]:
        numbers, spans = self._cut(line(text)[:-1])
        pieces = self._table()[[_OPEN, *numbers[:_WINDOW], _CLOSE]].astype(np.float32)
        states = self._session.run(None, {"pieces": pieces[None]})[0][0]
        return states, [(0, 0), *spans[:_WINDOW], (0, 0)]


def _trimmed(text: str, start: int, end: int) -> Span:
    letters = [n for n in range(start, end) if text[n].isalnum()]
    return (letters[0], letters[-1] + 1) if letters else (0, len(text))


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)

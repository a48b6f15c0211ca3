"""Sentence vectors from MiniLM, for telling what is about what."""

from functools import lru_cache

import numpy as np

from otp_referee.base.text import Span
from otp_referee.nlp import threads
from otp_referee.nlp.catalogue import EMBEDDER
from otp_referee.nlp.runtime import Floats, Transformer, loaded_once

_WINDOW = 190
_OPEN, _CLOSE = 0, 2  # <s> and </s>
_PHRASE = 3  # words


@lru_cache(maxsize=2048)
def embed(text: str) -> Floats:
    """A vector of length 1, so that a dot product is a cosine."""
    return _unit(_read(text)[0].mean(0))


def phrases(text: str) -> tuple[Floats, list[Span]]:
    """A vector for each run of a few words, as the whole sentence colours it, and its span."""
    states, offsets = _read(text)
    last = len(offsets) - 1
    starts = [
        n
        for n in range(1, last)
        if n == 1 or not text[offsets[n][0]].isalnum() or offsets[n][0] > offsets[n - 1][1]
    ]
    runs = list(zip(starts, [*starts[_PHRASE:], last], strict=False)) or [(0, last + 1)]
    vectors = np.stack([_unit(states[start:end].mean(0)) for start, end in runs])
    return vectors, [_trimmed(text, offsets[start][0], offsets[end - 1][1]) for start, end in runs]


def _trimmed(text: str, start: int, end: int) -> Span:
    letters = [n for n in range(start, end) if text[n].isalnum()]
    return (letters[0], letters[-1] + 1) if letters else (0, len(text))


@threads.shared(8)
def _read(text: str) -> tuple[Floats, list[Span]]:
    numbers, spans = transformer().cut(text)
    states = transformer().states([_OPEN, *numbers[:_WINDOW], _CLOSE])
    return states, [(0, 0), *spans[:_WINDOW], (0, 0)]


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)


@loaded_once
def transformer() -> Transformer:
    return Transformer(EMBEDDER)

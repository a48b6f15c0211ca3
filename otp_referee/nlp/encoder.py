"""The encoder that every trained head reads: layer 9 of a frozen mDeBERTa."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from otp_referee.nlp.catalogue import ENCODER
from otp_referee.nlp.runtime import Floats, Transformer, loaded_once

WINDOW = 128  # word pieces in one pass; the cost grows fast beyond
_OPEN, _CLOSE = 1, 2  # [CLS] and [SEP]

Span = tuple[int, int]


@dataclass(frozen=True)
class Encoded:
    """A state for each word piece. `spans` place the pieces of the first text in that text."""

    states: Floats
    spans: NDArray[np.int32]
    # Where the second text starts; past the end when there is none.
    second: int

    def of_second(self) -> NDArray[np.bool_]:
        return np.arange(len(self.states)) >= self.second

    def within(self, span: Span) -> NDArray[np.bool_]:
        """Which pieces of the first text overlap these characters."""
        inside = np.zeros(len(self.states), bool)
        inside[1 : len(self.spans) + 1] = (self.spans[:, 0] < span[1]) & (self.spans[:, 1] > span[0])
        return inside


def encode(first: str, second: str = "", *, window: int = WINDOW, around: int = -1) -> Encoded:
    """One pass on a text or a pair.

    A first text that is too long keeps its end, or what lies round the character `around`.
    """
    tokenizer = transformer().tokenizer
    head = tokenizer.encode(first, add_special_tokens=False)
    tail = tokenizer.encode(second, add_special_tokens=False).ids if second else []
    tail = tail[: max(window // 2, window - 3 - len(head.ids))]
    room = window - 3 - len(tail)
    start = max(0, len(head.ids) - room)
    if around >= 0:
        start = min(start, max(0, sum(end <= around for _, end in head.offsets) - room // 2))
    kept = slice(start, start + room)
    pieces = [_OPEN, *head.ids[kept], _CLOSE]
    states = transformer().states(pieces + ([*tail, _CLOSE] if tail else []))
    return Encoded(states, np.array(head.offsets[kept], np.int32).reshape(-1, 2), len(pieces))


@loaded_once
def transformer() -> Transformer:
    return Transformer(ENCODER)

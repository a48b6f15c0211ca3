"""The encoder that every trained head reads: layer 9 of a frozen mDeBERTa."""

import numpy as np

from otp_referee.base.text import Span
from otp_referee.nlp.catalogue import ENCODER
from otp_referee.nlp.head import Question
from otp_referee.nlp.runtime import Transformer, loaded_once

WINDOW = 128  # word pieces in one pass; the cost grows fast beyond
_OPEN, _CLOSE = 1, 2  # [CLS] and [SEP]


def encode(first: str, second: str, *, mark: Span | None = None, window: int = WINDOW) -> Question:
    """One pass on a pair of texts. `mark` sets characters of the first apart.

    A first text that is too long keeps what lies round the mark, or else its end.
    """
    head, tail = transformer().cut(first), transformer().cut(second).numbers
    tail = tail[: max(window // 2, window - 3 - len(head.numbers))]
    room = window - 3 - len(tail)
    start = max(0, len(head.numbers) - room)
    marked = [bool(mark and begin < mark[1] and end > mark[0]) for begin, end in head.spans]
    if any(marked):
        start = min(start, max(0, marked.index(True) - room // 2))
    kept = slice(start, start + room)
    groups = [0, *(2 * flag for flag in marked[kept]), 0] + [1] * (len(tail) + 1)
    states = transformer().states([_OPEN, *head.numbers[kept], _CLOSE, *tail, _CLOSE])
    return Question(states, np.array(groups, np.int8))


@loaded_once
def transformer() -> Transformer:
    return Transformer(ENCODER)

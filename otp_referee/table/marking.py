"""Cutting a sentence at the words that something marks."""

from collections.abc import Iterable
from typing import TypeVar

from otp_referee.base.text import Span

Mark = TypeVar("Mark")


def pieces(text: str, marks: Iterable[tuple[Span, Mark]]) -> list[tuple[str, Mark | None]]:
    """The whole text in order. Of two marks that overlap, the one given first is kept."""
    kept: list[tuple[Span, Mark]] = []
    for (start, end), mark in marks:
        if 0 <= start < end and all(end <= span[0] or span[1] <= start for span, _ in kept):
            kept.append(((start, end), mark))
    cut: list[tuple[str, Mark | None]] = []
    position = 0
    for (start, end), mark in sorted(kept, key=lambda each: each[0]):
        cut += [(text[position:start], None), (text[start:end], mark)]
        position = end
    return [piece for piece in (*cut, (text[position:], None)) if piece[0]]

"""The lines that the reader has in sight, as keys and values, and branches off them."""

from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from otp_referee.nlp.reader import Reader
from otp_referee.nlp.shape import ROTARY, Floats, turned

_GROWTH = 512  # tokens
_PASS = 64  # tokens; a longer pass is hardly faster, and its attention takes room


class Seen(NamedTuple):
    """A line as it was read. `gaze` is, by token and head, the attention on each earlier line."""

    states: Floats
    gaze: Floats


class Window:
    """Each line goes by a number, and the numbers rise."""

    def __init__(self, reader: Reader) -> None:
        self.lines: list[int] = []
        self._reader = reader
        self._cache = reader.opening
        self._bounds: list[int] = [reader.opening.shape[2]]

    @property
    def tokens(self) -> int:
        return self._bounds[-1] - self._bounds[0]

    def extend(self, lines: dict[int, list[int]]) -> list[Seen]:
        """Read these lines, and keep them in sight."""
        tokens, known = [token for line in lines.values() for token in line], self._bounds[-1]
        if known + len(tokens) > self._cache.shape[2]:
            self._grow(known + len(tokens) + _GROWTH)
        bounds = [*self._bounds[:-1], *accumulate(map(len, lines.values()), initial=known)]
        passes = [
            self._read(tokens[start : start + _PASS], known + start, bounds[:-1])
            for start in range(0, len(tokens), _PASS)
        ]
        states, gaze = map(np.concatenate, zip(*passes, strict=True))
        seen = [
            Seen(states[own].copy(), gaze[own, :, :place])
            for place in range(len(self.lines), len(bounds) - 1)
            for own in [slice(bounds[place] - known, bounds[place + 1] - known)]
        ]
        self.lines, self._bounds = [*self.lines, *lines], bounds
        return seen

    def ask(self, after: int, questions: Sequence[list[int]]) -> list[Floats]:
        """The states of each question, read after that line and unseen by the others."""
        known = self._bounds[self.lines.index(after) + 1]
        places = list(pairwise(accumulate(map(len, questions), initial=0)))
        sight = np.tri(places[-1][1], known + places[-1][1], known, dtype=bool)
        for start, stop in places:
            sight[start:stop, known : known + start] = False
        tokens = [token for question in questions for token in question]
        states = self._reader.read(tokens, self._cache[:, :, :known], sight).states
        return [states[start:stop] for start, stop in places]

    def rewind(self, number: int) -> None:
        """Forget that line and all after it."""
        kept = sum(line < number for line in self.lines)
        del self.lines[kept:], self._bounds[kept + 1 :]

    def keep(self, numbers: Collection[int]) -> None:
        """Let the other lines go. These close up, so positions never outgrow those of training."""
        spans = dict(zip(self.lines, pairwise(self._bounds), strict=True))
        self.lines = [line for line in self.lines if line in numbers]
        del self._bounds[1:]
        for start, stop in map(spans.__getitem__, self.lines):
            free = self._bounds[-1]
            if free < start:
                moved = self._cache[:, :, start:stop].copy()
                moved[ROTARY, 0] = turned(moved[ROTARY, 0], np.array([free - start]))
                self._cache[:, :, free : free + stop - start] = moved
            self._bounds.append(free + stop - start)

    def _read(self, tokens: list[int], known: int, line_starts: list[int]) -> Seen:
        sight = np.tri(len(tokens), known + len(tokens), known, dtype=bool)
        read = self._reader.read(tokens, self._cache[:, :, :known], sight)
        self._cache[:, :, known : known + len(tokens)] = read.cache
        # Lines that start further on get the last column, which nobody reads.
        starts = np.minimum(line_starts, known + len(tokens) - 1)
        gaze = np.concatenate([np.add.reduceat(layer, starts, -1) for layer in read.attention])
        return Seen(read.states, gaze.transpose(1, 0, 2))

    def _grow(self, size: int) -> None:
        layers, parts, _, *token = self._cache.shape
        grown = np.empty((layers, parts, size, *token), np.float32)
        grown[:, :, : self._bounds[-1]] = self._cache[:, :, : self._bounds[-1]]
        self._cache = grown

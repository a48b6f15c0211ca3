"""What every reader does: recognise its format from the first lines, then turn text into cues."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from otp_referee.transcript.sentence import Cue

LONGEST_LINE = 1_000_000
LINE_END = re.compile("\r\n|[\n\r\u2028\u2029\x85]")
CLOCK = r"-?\d{1,4}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,9})?"


class Fault(Exception):
    """Something that cannot be read. `key` names its message in `transcript.toml`."""

    def __init__(self, key: str, line: int, **fields: object) -> None:
        super().__init__(key)
        self.key, self.line, self.fields = key, line, fields


class Reader:
    """Readers give a `Fault` instead of raising it, so that a live stream can go on."""

    # Whether a recogniser may have written the text, with its loops and its credits.
    recognised: ClassVar[bool] = False
    # How many idle seconds an unfinished sentence waits for its end.
    patience: ClassVar[float] = 1.0
    line_end: ClassVar[re.Pattern[str]] = LINE_END

    def __init__(self, head: Sequence[str]) -> None:
        """`head` is the first lines, to study. They are then fed like the rest."""
        self.number = 0
        self._partial = ""
        self._after_return = False

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        """Whether a text that starts with these lines is in this format."""
        raise NotImplementedError

    def read(self, line: str) -> Iterable[Cue | Fault]:
        """Take one line, with no line end."""
        raise NotImplementedError

    def lull(self, seconds: float) -> Iterable[Cue | Fault]:
        """Nothing has come for so long: give what was held back to see what follows."""
        return ()

    def feed(self, text: str) -> Iterator[Cue | Fault]:
        """Take text that may start and stop anywhere."""
        if self._after_return:
            text = text.removeprefix("\n")
        *lines, self._partial = self.line_end.split(self._partial + text)
        self._after_return = text.endswith("\r") and not self._partial
        for line in lines:
            self.number += 1
            if len(line) > LONGEST_LINE:
                raise Fault("long_line", self.number, limit=LONGEST_LINE)
            yield from self.read(line)
        if len(self._partial) > LONGEST_LINE:
            raise Fault("long_line", self.number + 1, limit=LONGEST_LINE)

    def close(self) -> Iterator[Cue | Fault]:
        """The input has ended."""
        yield from self.end_line()
        yield from self.lull(float("inf"))

    def end_line(self) -> Iterator[Cue | Fault]:
        if line := self._partial:
            self._partial = ""
            self.number += 1
            yield from self.read(line)


def seconds(clock: str) -> float:
    """A stamp that matches `CLOCK`, in seconds."""
    whole, _, fraction = clock.lstrip("-").replace(",", ".").partition(".")
    fields = whole.split(":")
    total = float(sum(int(field) * 60**power for power, field in enumerate(reversed(fields))))
    if fraction:
        # Teams pads nothing, and its last field counts milliseconds: 0:0:39.20 is 39.020 s.
        unpadded = len(fields) == 3 and any(len(field) == 1 for field in fields[1:])
        total += int(fraction) / 10 ** max(len(fraction), 3 * unpadded)
    return -total if clock.startswith("-") else total

"""What every reader does: recognise its format from the first lines, then turn text into cues."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from otp_referee.transcript.sentence import Cue

LONGEST_LINE = 1_000_000
# Idle seconds for which unfinished text waits for its end.
PATIENCE = 1.0
LINE_END = re.compile("\r\n|[\n\r\u2028\u2029\x85]")
# What programs print around a transcript.
TOOL_LOG = re.compile(
    r"(?:whisper_\w+|ggml_\w+|output_\w+|system_info|main|init) ?:|(?:LOG|WARNING) \(Vosk"
    r"|Detecting language|Detected language:|```|// |.{0,60} - (?:INFO|WARNING) - |>>Performing"
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_GLANCE = 2000


class Fault(Exception):
    """Something that cannot be read. `key` names its message in `transcript.toml`."""

    def __init__(self, key: str, line: int, **fields: object) -> None:
        super().__init__(key)
        self.key, self.line, self.fields = key, line, fields


class Reader:
    """A `Fault` that a live stream could outlive is given among the cues, not raised."""

    # Whether a recogniser may have written the text, with its loops and its credits.
    recognised = False
    line_end = LINE_END

    def __init__(self, head: Sequence[str]) -> None:
        """`head` is the first lines, to study. They are then fed like the rest."""
        self.number = 0
        self._partial = ""
        self._after_return = False

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        """Whether a text that starts with these lines is in this format."""
        raise NotImplementedError

    @classmethod
    def may_read(cls, head: Sequence[str]) -> bool:
        """Whether `--format` can be right: if not, this reader would drop the whole text."""
        return any(cls.claims(head[start:]) for start in range(min(len(head), 100)))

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
        *lines, self._partial = self.line_end.split(legible(self._partial + text))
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


def legible(text: str) -> str:
    """The text with no terminal colours, and each accent on its letter: both would hide a name."""
    return unicodedata.normalize("NFC", _COLOUR.sub("", text))


def opening(head: Sequence[str], count: int) -> list[str]:
    """The start of the first lines that are neither blank nor a recogniser's log."""
    filled = (line[:_GLANCE] for line in head if line.strip() and not TOOL_LOG.match(line))
    return list(islice(filled, count))

"""Plain text: paragraphs, one sentence a line or hard wraps, with or without "Name:"."""

from collections.abc import Iterator, Sequence

from otp_referee.transcript.formats.reader import PATIENCE, Fault, Reader
from otp_referee.transcript.layout import is_full, title_lines, wrap_width
from otp_referee.transcript.sentence import BREAK, Cue, Edge
from otp_referee.transcript.speakers import Labels


class Plain(Reader):
    def __init__(self, head: Sequence[str], *, speakers: bool = True) -> None:
        super().__init__(head)
        self._labels = Labels(head) if speakers else None
        self._titles = title_lines(head)
        if self._labels and any(self._labels.split(line)[0] for line in head[: self._titles]):
            self._titles = 0
        self._width = wrap_width(head[self._titles :])
        self._speaker: str | None = None
        # A line is held until the next one shows whether it was wrapped.
        self._held: tuple[str, Cue] | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        return True

    def read(self, line: str) -> Iterator[Cue]:
        if self.number <= self._titles:
            return
        line = line.rstrip()
        name, text = self._labels.split(line) if self._labels else (None, line)
        if self._held:
            above, cue = self._held
            wrapped = not name and self._width and is_full(above, line, self._width)
            yield cue._replace(edge=Edge.OPEN) if wrapped else cue
        self._speaker = name or self._speaker
        self._held = (line, Cue(text, self._speaker, edge=Edge.LINE)) if line else None
        if not line:
            yield BREAK

    def lull(self, seconds: float) -> Iterator[Cue | Fault]:
        if seconds >= PATIENCE:
            yield from self.end_line()
        if self._held:
            yield self._held[1]
            self._held = None

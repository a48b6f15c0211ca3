"""Plain text and Markdown: paragraphs, one sentence a line or hard wraps, with or without names."""

import re
from collections.abc import Iterator, Sequence

from otp_referee.transcript.boundaries import unhyphenated
from otp_referee.transcript.formats.reader import PATIENCE, Fault, Reader
from otp_referee.transcript.layout import front_matter, is_full, title_lines, wrap_width
from otp_referee.transcript.sentence import BREAK, Cue, Edge
from otp_referee.transcript.speakers import Labels
from otp_referee.transcript.vocabulary import matches

_MARKDOWN = re.compile(r"#{1,6} |---|```|\[\^\w+\]: |\[[^]]+\]: +http")
# A dash may open a line of dialogue, and is a bullet only in Markdown.
_BULLET = re.compile(r"\s*(?:>+ ?|[*•] |\d{1,3}(?:[.)]| [-–]) +)+")


class Plain(Reader):
    def __init__(self, head: Sequence[str], *, speakers: bool = True) -> None:
        super().__init__(head)
        self._is_document = len([line for line in head[:50] if line.strip()]) > 2
        self._is_markdown = any(map(_MARKDOWN.match, head[:50]))
        matter, titles = front_matter(head), title_lines(head)
        self._labels = Labels(head[matter:]) if speakers else None
        self._titles = matter or next((n for n in range(titles) if self._split(head[n])[0]), titles)
        self._width = wrap_width(head[self._titles :])
        self._speaker: str | None = None
        # A line is held until the next one shows whether it was wrapped.
        self._held: tuple[str, Cue] | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        return True

    def read(self, line: str) -> Iterator[Cue]:
        if self.number > self._titles:
            yield from self._take(line, *self._split(line))

    def _split(self, line: str) -> tuple[str | None, str]:
        heading = self._is_document and len(line) < 90 and matches("headings", line)
        if heading or _MARKDOWN.match(line):
            return None, ""
        return self._labels.split(line) if self._labels else (None, line)

    def _take(self, line: str, name: str | None, text: str) -> Iterator[Cue]:
        line, text, wrapped = line.rstrip(), text.strip(), False
        if self._held:
            above, cue = self._held
            wrapped = bool(not name and self._width and is_full(above, line, self._width))
            if not name and (whole := unhyphenated(cue.text, text)):
                text, wrapped = whole, True
            else:
                yield cue._replace(edge=Edge.OPEN) if wrapped else cue
        if (bullet := _BULLET.match(text)) and (not wrapped or self._is_markdown):
            text = text[bullet.end() :]
        text = text.removeprefix("- " * self._is_markdown)
        self._speaker = name or self._speaker
        self._held = (line, Cue(text, self._speaker, edge=Edge.LINE)) if text else None
        if not text:
            yield BREAK

    def lull(self, seconds: float) -> Iterator[Cue | Fault]:
        if seconds >= PATIENCE:
            yield from self.end_line()
        if self._held:
            yield self._held[1]
            self._held = None

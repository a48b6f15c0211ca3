"""Notes of meetings. They stamp only where a stretch of talk starts, which measures no pause."""

import re
from collections.abc import Iterator, Sequence

from otp_referee.transcript.boundaries import is_finished
from otp_referee.transcript.formats.plain import Plain
from otp_referee.transcript.formats.reader import Reader, opening
from otp_referee.transcript.sentence import BREAK, Cue, Edge
from otp_referee.transcript.speakers import Labels
from otp_referee.transcript.vocabulary import listed

_STAMP = r"\d{1,2}:\d\d(?::\d\d)?"
_LONE_STAMP = re.compile(r"\s*\d\d:\d\d:\d\d\s*$")
_LEADING_STAMP = re.compile(rf"\s*[\[(]?{_STAMP}(?:[.,]\d+)?[\])]?(?:\s+-)?\s+(?=\S)")
_MEET_TITLE = re.compile(r".* [-–] Transcript(?:ion)?\s*$")
_OTTER_HEADER = re.compile(rf"(?:\[?([^\W\d][\w .'’-]{{0,49}}?)\]?(\s+))?\(?{_STAMP}\)?:?\s*$")
_PREAMBLE = 12
_INTERJECTIONS = 2


class Meet(Reader):
    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        self._labels = Labels([line for line in head if not _LONE_STAMP.match(line)])
        top = list(enumerate(head[: 3 * _PREAMBLE]))
        stamp = next((n for n, line in top if _LONE_STAMP.match(line)), len(top))
        self._preamble = min([stamp, *(n for n, line in top if self._labels.split(line)[0])])
        self._over = False
        self._speaker: str | None = None
        # Talk that overlaps cuts a sentence in two: what came between waits for its end.
        self._unfinished: str | None = None
        self._between: list[Cue] = []

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        first = opening(head, _PREAMBLE)
        stamped = any(map(_LONE_STAMP.match, first[:4]))
        labels = Labels(first)
        named = any(labels.split(line)[0] for line in first)
        titled = any(map(_MEET_TITLE.match, first[:3]))
        return titled + stamped + named >= 2

    def read(self, line: str) -> Iterator[Cue]:
        self._over |= line.strip().startswith(tuple(listed("meeting_ends")))
        if self._over or self.number <= self._preamble or not line.strip():
            return
        if _LONE_STAMP.match(line):
            return
        name, text = self._labels.split(line.strip())
        self._speaker = name or self._speaker
        cue = Cue(text, self._speaker, edge=Edge.LINE)
        if self._unfinished not in (None, cue.speaker) and len(self._between) < _INTERJECTIONS:
            self._between.append(cue)
            return
        if cue.speaker != self._unfinished or not text[:1].islower():
            yield from self.lull(0)
        yield cue
        if self._between or is_finished(text):
            yield from self.lull(0)
        else:
            self._unfinished = cue.speaker

    def lull(self, seconds: float) -> Iterator[Cue]:
        between, self._between, self._unfinished = self._between, [], None
        yield from between


class Otter(Reader):
    """A line with a name and a time, then a paragraph. Teams' and Zoom's texts are alike."""

    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        self._started = False
        self._speaker: str | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        for line in opening(head, _PREAMBLE):
            if _header(line):
                return True
            if is_finished(line):
                break
        return False

    def read(self, line: str) -> Iterator[Cue]:
        if header := _header(line):
            self._started, self._speaker = True, header[1]
        elif not line.strip():
            yield BREAK
        elif self._started and not line.rstrip().endswith("otter.ai"):
            yield Cue(line, self._speaker)


def _header(line: str) -> re.Match[str] | None:
    """ "Anne  0:27" is a header, and "He left at 12:30" is not."""
    found = _OTTER_HEADER.match(line)
    if found and found[2] == " " and any(word.islower() for word in found[1].split()):
        return None
    return found


class Minutes(Plain):
    """Plain text with a time at the head of its lines: `[00:27] Anne: text`."""

    def __init__(self, head: Sequence[str]) -> None:
        super().__init__([_unstamped(line) for line in head])

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        first = opening(head, 4)
        stamped = [line for line in first if _LEADING_STAMP.match(line)]
        # One bare time may be the tale's own: "12:30 was the hour".
        sure = len(stamped) > 1 or any(line.startswith(("[", "(")) for line in stamped)
        return sure and 2 * len(stamped) > len(first)

    def read(self, line: str) -> Iterator[Cue]:
        return super().read(_unstamped(line))


def _unstamped(line: str) -> str:
    stamp = _LEADING_STAMP.match(line)
    return line[stamp.end() :] if stamp else line

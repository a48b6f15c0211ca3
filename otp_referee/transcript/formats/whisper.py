"""What Whisper and whisper.cpp print as they go."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from otp_referee.base.text import fold
from otp_referee.transcript.assembly import tidy
from otp_referee.transcript.formats.reader import TOOL_LOG, Fault, Reader, opening
from otp_referee.transcript.formats.timing import CLOCK, phrases, seconds
from otp_referee.transcript.noise import without_noise
from otp_referee.transcript.sentence import BREAK, DRAFT, Cue
from otp_referee.transcript.speakers import NAME, Labels, is_name

_TIME = rf"(?:{CLOCK}|\d{{1,9}}(?:\.\d{{1,9}}s?|s)|\d{{1,9}}(?=\s*-{{1,2}}>)|(?<=> )\d{{1,9}})"
_SEGMENT = re.compile(
    rf"\s*(?:({NAME}):? ?)??(?:[\[(]|(?=\d+:))\s*({_TIME})\s*(?:-{{1,2}}>|[-–])\s*({_TIME})"
    r"(?:\s*[\])]:?|:?\s+(?!\w+:\S)(?=\S))(.*)",
    re.DOTALL,
)
# Whisper's own tokens, or the stamps of song lyrics, on both sides of the words.
_ENCLOSED = re.compile(
    rf"(?:<\||\[)({_TIME})(?:\|>|\])([^<\[]*\w[^<\[]*)(?:<\||\[)({_TIME})(?:\|>|\])"
)
_WINDOW = re.compile(r"### Transcription \d+ START \| t0 = (\d{1,12}) ms \| t1 = (\d{1,12}) ms")
_WINDOW_END = re.compile(r"### Transcription \d+ END")
_ERASE = "\x1b[2K"
_READY = "[Start speaking]"
_ECHO_WORDS = 3
_MOST_WORDS = 1000


class Segments(Reader):
    """`[00:01.000 --> 00:05.320]  text`"""

    recognised = True

    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        self._labels = Labels([found[4] for found in map(_SEGMENT.match, head) if found])
        self._last: Cue | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        return any(_SEGMENT.match(line) or _ENCLOSED.search(line) for line in opening(head, 5))

    def read(self, line: str) -> Iterator[Cue | Fault]:
        speaker = self._last and self._last.speaker
        if found := _SEGMENT.match(line):
            name, text = self._labels.split(found[4])
            name = name or (found[1] if is_name(found[1] or "") else None)
            self._last = Cue(text, name or speaker, seconds(found[2]), seconds(found[3]))
            yield self._last
        elif enclosed := _ENCLOSED.findall(line):
            for start, text, end in enclosed:
                self._last = Cue(text, None, seconds(start), seconds(end))
                yield self._last
        elif line.startswith("[") and "->" in line:
            yield Fault("bad_time", self.number, time=line.partition("]")[0][1:41])
        elif self._last and not TOOL_LOG.match(line):
            yield Cue(line, speaker, self._last.end, self._last.end)


class _Word(NamedTuple):
    folded: str
    cue: Cue
    end: float


class Stream(Reader):
    """whisper.cpp's `whisper-stream`: drafts redrawn until a newline, or overlapping windows."""

    recognised = True
    line_end = re.compile(r"\r*\n")

    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        self._ready = not any(_READY in line for line in head)
        self._window: tuple[float, float] | None = None
        self._words: list[_Word] = []
        self._given: list[_Word] = []
        self._last_line: list[str] = []

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        first = opening(head, 5)
        return any(
            _READY in line or line.startswith(_ERASE) or _WINDOW.match(line) for line in first
        )

    def feed(self, text: str) -> Iterator[Cue | Fault]:
        yield from super().feed(text)
        if _ERASE in self._partial and _said(self._partial):
            yield DRAFT

    def read(self, line: str) -> Iterator[Cue]:
        if _READY in line or not self._ready:
            self._ready = self._ready or _READY in line
        elif window := _WINDOW.match(line):
            yield from self._new_words()
            self._window = int(window[1]) / 1000, int(window[2]) / 1000
        elif _WINDOW_END.match(line):
            yield from self._new_words()
        elif self._window:
            self._words += self._timed_words(line, *self._window)
            if len(self._words) > _MOST_WORDS:
                yield from self._new_words()
        elif not TOOL_LOG.match(line):
            yield self._settled(_said(line).split())

    def close(self) -> Iterator[Cue | Fault]:
        yield from self.end_line()
        yield from self._new_words()

    def _settled(self, words: list[str]) -> Cue:
        """A line starts on the last instants of the one before, and may say its words again."""
        before, self._last_line = self._last_line, [fold(word) for word in words[:_MOST_WORDS]]
        sizes = range(min(len(before), len(words)), 0, -1)
        echo = next((size for size in sizes if before[-size:] == self._last_line[:size]), 0)
        return Cue(" ".join(words[echo:])) if words else BREAK

    def _timed_words(self, line: str, opens: float, closes: float) -> Iterator[_Word]:
        found = _SEGMENT.match(line)
        start = min(closes, opens + seconds(found[2])) if found else opens
        end = min(closes, opens + seconds(found[3])) if found else closes
        words = _said(found[4] if found else line).split()
        for index, word in enumerate(words):
            at, until = (start + (end - start) * n / len(words) for n in (index, index + 1))
            yield _Word(fold(word), Cue(word, None, at, until), until)

    def _new_words(self) -> Iterator[Cue]:
        words, self._words = self._words[: 2 * _MOST_WORDS], self._words[2 * _MOST_WORDS :]
        if words and self._window:
            overlap = [word for word in self._given if word.end > self._window[0] - 1]
            new = words[_heard_already(overlap, words) :]
            self._given = [*overlap, *new][-_MOST_WORDS // 10 :]
            yield from phrases(word.cue for word in new)


def _said(line: str) -> str:
    return without_noise(tidy(line.rpartition(_ERASE)[2]), recognised=True).strip()


def _heard_already(given: list[_Word], words: list[_Word]) -> int:
    """How many words of a window were in an earlier one: by wording, or else by their times."""
    if not given:
        return 0
    old, new = [word.folded for word in given], [word.folded for word in words]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()[:-1]
    for block in reversed(blocks):
        revised = len(old) - block.a - block.size
        telling = block.size >= min(_ECHO_WORDS, len(old)) or (block.b == 0 and not revised)
        if telling and revised <= _ECHO_WORDS:
            count = block.b + block.size
            # The last words may have been heard otherwise this time, but not past their stop.
            while revised and count < len(words) and not words[count - 1].cue.text.endswith("."):
                count, revised = count + 1, revised - 1
            while count < len(words) and not new[count] and words[count].cue.text not in "«“—":
                count += 1
            return count
    return sum(word.end <= given[-1].end + 0.2 for word in words)

"""SubRip, WebVTT and YouTube's SubViewer, as players, meetings and YouTube write them."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from otp_referee.transcript.formats.reader import Fault, Reader, opening
from otp_referee.transcript.formats.timing import CLOCK, phrases, seconds
from otp_referee.transcript.sentence import Cue
from otp_referee.transcript.speakers import Labels, is_name

_TIMING = re.compile(rf"\s*({CLOCK})\s*(?:-{{1,2}}>|,(?=\d+:))\s*({CLOCK})(?:\s+\w+:|\s*$)")
_BROKEN_TIMING = re.compile(
    r"\s*(?:[\w:.,-]{0,20}\d[\w:.,]{0,20}\s*-->|\d+:\w+:\S+[\s,>—–-]+\w+:\w+:)"
)
_HIGHLIGHT = re.compile(r"<(u|b|font)\b[^<>]*>([^<>]+)</\1>")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]{1,100})>", re.IGNORECASE)
_WORD_TIME = re.compile(rf"<({CLOCK})>")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}|^\s*(?:>>|&gt;&gt;)")
_COMMENTS = ("NOTE", "STYLE", "REGION")
_FLASH = 0.05
_MOST_LINES = 200


class Subtitles(Reader):
    recognised = True

    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        said = [line for line in head if not (_TIMING.match(line) or line.strip().isdigit())]
        firsts = [_bare(b) for a, b in pairwise(head) if _TIMING.match(a)]
        named = all(map(is_name, firsts))  # The name may have a line of its own.
        self._labels = Labels([_bare(line) for line in said] if named else firsts)
        # A subtitle may be shown once for each of its words, which is then highlighted.
        lit = {line for line in said if _HIGHLIGHT.search(line)}
        self._highlights = len(set(map(_bare, lit))) < len(lit)
        self._voices = any(map(_VOICE.search, head))
        self._rolling = any(_WORD_TIME.search(line) for line in head)
        self._times: tuple[float, float] | None = None
        self._speaker: str | None = None
        self._lines: list[str] = []
        self._last_line = ""
        # The first line of a block is a cue's id if a timing follows it.
        self._maybe_id: str | None = None
        self._new_block = self._in_comment = False

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        first = opening(head, 6)
        return any(line.upper().startswith("WEBVTT") or _TIMING.match(line) for line in first)

    def read(self, line: str) -> Iterator[Cue | Fault]:
        if timing := _TIMING.match(line):
            if self._lines and self._lines[-1].strip().isdigit():
                self._lines.pop()  # A counter with no blank line above it.
            yield from self._cues()
            self._times = seconds(timing[1]), seconds(timing[2])
            self._maybe_id, self._new_block, self._in_comment = None, False, False
            return
        if _BROKEN_TIMING.match(line):
            yield from self._cues()
            self._maybe_id = self._times = None
            yield Fault("bad_time", self.number, time=line.strip()[:40])
            return
        self._keep_maybe_id()
        if not line.strip():
            # YouTube pads its cues with lines of one space.
            if not (line and self._rolling):
                yield from self._cues()
                self._new_block, self._in_comment = True, False
        elif self._new_block:
            self._new_block, self._in_comment = False, line.startswith(_COMMENTS)
            self._maybe_id = None if self._in_comment else line
        elif self._times and not self._in_comment:
            self._lines.append(line)
            if len(self._lines) >= _MOST_LINES:
                yield from self._cues()

    def lull(self, seconds: float) -> Iterator[Cue]:
        yield from self._cues()

    def close(self) -> Iterator[Cue | Fault]:
        yield from self.end_line()
        self._keep_maybe_id()
        yield from self._cues()

    def _keep_maybe_id(self) -> None:
        if self._maybe_id and self._times and not self._maybe_id.strip().isdigit():
            self._lines.append(self._maybe_id)
        self._maybe_id = None

    def _cues(self) -> Iterator[Cue]:
        lines, self._lines = self._lines, []
        if not (lines and self._times):
            return
        start, end = self._times
        if self._highlights:
            self._speaker = self._labels.split(_bare(lines[0]))[0] or self._speaker
            words = " ".join(word for _, word in _HIGHLIGHT.findall(" ".join(lines)))
            yield Cue(_bare(words), self._speaker, start, end)
            return
        # Rolling captions show a line again in a flash, and then above the next one.
        repeats = _bare(lines[0]) == self._last_line and (len(lines) > 1 or end - start < _FLASH)
        self._last_line = _bare(lines[-1])
        lines = lines[repeats:]
        text = " ".join(lines)
        if _WORD_TIME.search(text) or (self._rolling and len(text.split()) == 1):
            self._rolling = True
            yield from phrases(self._words(text, start, end))
            return
        turns = list(self._turns(lines))
        pace = (end - start) / max(1, sum(len(said) for _, said in turns))
        for speaker, said in turns:
            yield Cue(said, speaker, start, start := start + pace * len(said))

    def _turns(self, lines: list[str]) -> Iterator[tuple[str | None, str]]:
        said = ""
        self._speaker = None if self._voices else self._speaker
        for index, line in enumerate(re.split(r"\n|(?<=.)(?=<v[ .])", "\n".join(lines))):
            voice, text = _VOICE.search(line), _bare(line)
            name = html.unescape(voice[1]) if voice else None
            if not name and (index == 0 or not said[-1:].isalnum()):
                name, text = self._labels.split(text)
            if name and said:
                yield self._speaker, said
                said = ""
            self._speaker = name or self._speaker
            said = f"{said} {text}".strip()
        yield self._speaker, said

    def _words(self, text: str, start: float, end: float) -> Iterator[Cue]:
        """These words have a start and no end: one that is guessed lets the pauses show."""
        if voice := _VOICE.search(text):
            self._speaker = html.unescape(voice[1])
        parts = _WORD_TIME.split(text)
        starts = pairwise([start, *map(seconds, parts[1::2]), end])
        for word, (at, until) in zip(map(_bare, parts[::2]), starts, strict=True):
            if word:
                yield Cue(word, self._speaker, at, min(until, at + 0.15 + 0.045 * len(word)))


def _bare(line: str) -> str:
    return html.unescape(_MARKUP.sub("", line)).strip()

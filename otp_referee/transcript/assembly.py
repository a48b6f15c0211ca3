"""Cues in, sentences out, each as soon as it is known to be whole."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from otp_referee.base.text import LONGEST_SENTENCE, printable
from otp_referee.transcript.boundaries import (
    dangles,
    gap_between,
    is_bare,
    is_finished,
    is_speech_tag,
    may_become_tag,
    opens_sentence,
    sentence_ends,
)
from otp_referee.transcript.clauses import clause_ends
from otp_referee.transcript.sentence import Cue, Edge, Sentence

# Seconds. Talk with no punctuation is cut at a breath. Any talk is cut at a long pause, which
# would otherwise hide inside a sentence and raise no silence.
_BREATH = 0.45
_LONG_PAUSE = 4.0
_FEWEST_WORDS = 3
_TERMINAL_CODES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\ufeff]")
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_LETTER = re.compile(r"[^\W_]")


def tidy(text: str) -> str:
    """The text on one line, with single spaces, composed accents and no control character."""
    if not text.isprintable():
        text = printable(_INVISIBLE.sub("", _TERMINAL_CODES.sub("", text)))
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unicodedata.normalize("NFC", text).split())


class _Stamp(NamedTuple):
    """When the characters from `first` to `last` of the pending text were said."""

    first: int
    last: int
    start: float
    end: float


class Assembler:
    def __init__(self, lang: str | None = None) -> None:
        self._lang = lang
        self._text = ""
        self._stamps: list[_Stamp] = []
        self._last = Cue("")
        self._punctuated = False

    def add(self, cue: Cue) -> list[Sentence]:
        """Take a cue, and give the sentences that it shows to be whole."""
        done: list[Sentence] = []
        if text := tidy(cue.text):
            if self._text and self._stops_before(text, cue):
                done = self.flush()
            self._text += gap_between(self._text, text) + text
            first = len(self._text) - len(text)
            if cue.start is not None and cue.end is not None:
                end = max(cue.start, cue.end)
                self._stamps.append(_Stamp(first, len(self._text), cue.start, end))
            self._last = cue
            ends = list(sentence_ends(self._text))
            self._punctuated = self._punctuated or bool(ends)
            if ends and may_become_tag(self._text, ends[-1]):
                ends.pop()
            done += self._take(ends)
            if len(self._text) > 2 * LONGEST_SENTENCE:
                done += self._take(list(clause_ends(self._text, self._lang)))
        return done + self.flush() if cue.edge is Edge.CLOSED else done

    def settle(self) -> list[Sentence]:
        """Nothing more is waiting: give the pending sentence if it looks whole."""
        if is_finished(self._text):
            return self.flush()
        return self._take(list(sentence_ends(self._text)))

    def flush(self) -> list[Sentence]:
        """Give whatever is pending."""
        return self._take([*sentence_ends(self._text), len(self._text)]) if self._text else []

    def _stops_before(self, text: str, cue: Cue) -> bool:
        last, pending = self._last, self._text
        pause = 0.0 if cue.start is None or last.end is None else cue.start - last.end
        if cue.speaker != last.speaker or pause >= _LONG_PAUSE:
            return True
        new_line = last.edge is Edge.LINE
        if pending[-1] in "!?":
            return new_line and text[0].isalpha() and not is_speech_tag(text[:60])
        if pending[-1] == "." or is_finished(pending) or dangles(pending):
            return False
        if new_line and (text[0].isupper() or text[0] in "—–-"):
            return True
        if pending[0].islower() and is_bare(pending):
            return new_line or (pause >= _BREATH and pending.count(" ") >= _FEWEST_WORDS - 1)
        # Whisper sometimes gives its capitals and forgets its stops.
        doubtful = pause >= _BREATH or (cue.start is not None and not self._punctuated)
        return doubtful and opens_sentence(text)

    def _take(self, ends: list[int]) -> list[Sentence]:
        """Give the pending text up to the last of `ends`, cut at each."""
        if not ends:
            return []
        cuts = [0]
        for start, end in pairwise([0, *ends]):
            start += self._text[start] == " "
            cuts += [start + cut for cut in clause_ends(self._text[start:end], self._lang)]
            cuts.append(end)
        done = [self._sentence(start, end) for start, end in pairwise(cuts)]
        rest = self._text[ends[-1] :].lstrip()
        gone = len(self._text) - len(rest)
        self._text = rest
        self._stamps = [
            stamp._replace(first=stamp.first - gone, last=stamp.last - gone)
            for stamp in self._stamps
            if stamp.last > gone
        ]
        return [sentence for sentence in done if _LETTER.search(sentence.text)]

    def _sentence(self, first: int, last: int) -> Sentence:
        text = self._text[first:last].strip()
        stamps = [stamp for stamp in self._stamps if stamp.last > first and stamp.first < last]
        if not stamps:
            return Sentence(text, self._last.speaker)
        start, end = _time_at(first, stamps[0]), _time_at(last, stamps[-1])
        return Sentence(text, self._last.speaker, start, max(start, end))


def _time_at(offset: int, stamp: _Stamp) -> float:
    share = min(1.0, max(0.0, (offset - stamp.first) / (stamp.last - stamp.first)))
    return round(stamp.start + share * (stamp.end - stamp.start), 3)

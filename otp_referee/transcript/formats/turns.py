"""Chats and meetings: lines that start with a stamp and a name, in any order and punctuation.

Their stamps say only when a turn began, which measures no pause.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from otp_referee.transcript.boundaries import is_finished
from otp_referee.transcript.formats.plain import Plain
from otp_referee.transcript.formats.reader import opening
from otp_referee.transcript.sentence import Cue
from otp_referee.transcript.speakers import NAME, Labels, is_name, may_be_name
from otp_referee.transcript.vocabulary import listed, matches, patterns

_DATE = r"\d{1,4}[-/.](?:\d{1,2}|\w{3})[-/.]\d{1,4}\.?"
_CLOCK = r"\d{1,2}(?::\d\d(?::\d\d)?(?:[.,]\d{1,6})?|\s?h\s?\d\d)(?:\s?[ap]\.?\s?m\b\.?|Z)?"
_SENDER = re.compile(r"[~<@]?\s?([^:>\"«“]{1,60}?)\s?[:>](?:\s|$)")
_PLACEHOLDER = re.compile(r"<[^<>]{1,80}>\s*$")
_EVENT = re.compile(r"\u200e|[*=-]{3}|-!-|<--|-->|\* ")


class _Turn(NamedTuple):
    """A stamped line. `name` stood before the stamp; `dated` stamps are a chat's."""

    name: str | None
    dated: bool
    rest: str


@cache
def _prefix() -> re.Pattern[str]:
    word = rf"(?:{'|'.join(listed('date_words'))})\b\.?|\d{{1,4}}(?:th|st|nd|rd|er)?"
    date = rf"(?:(?:{_DATE}|{word})[,;]?(?:\s-)?(?:\s++|T|(?<=[,;]))){{1,7}}"
    stamp = rf"(?P<date>{date})?(?:{_CLOCK}|(?(date)\d\d?\.\d\d(?:\.\d\d)?|(?!)))"
    after = rf"(?P<day>,?\s{_DATE})?(?:[\])]\s?[:|–—-]?|\s?[:|–—-]|(?=\s|$))"
    name = rf"(?:\**\[?(?P<name>{NAME})\]?\**(?P<gap>,?\s+(?:[-–—|•·]\s+)?[\[(]?|(?::\s*)?[\[(]))??"
    return re.compile(rf"[\s\u200e]*{name}[\[(]?{stamp}{after}\s*", re.IGNORECASE)


def _turn(line: str) -> _Turn | None:
    """ "Anne 0:27" starts a turn, and neither "He left at 12:30" nor "At 12:30 he left" does."""
    found = _prefix().match(line)
    if not found or line.partition(" ")[0].lower() in listed("not_names"):
        return None
    name, dated = found["name"], bool(found["date"] or found["day"])
    rest = patterns("addresses").sub("", line[found.end() :])
    if name and not (is_name(name) if found["gap"] == " " else may_be_name(name)):
        return None
    runs_on = found[0].rstrip()[-1] not in ":])|–—-" and rest[:1].isalpha()
    prose = runs_on and not _SENDER.match(rest) and (rest[0].islower() if name else dated)
    return None if prose else _Turn(name, dated, rest)


class Turns(Plain):
    def __init__(self, head: Sequence[str]) -> None:
        turns = [_turn(line) for line in head]
        stamped = [turn for turn in turns if turn and (turn.name or turn.rest)]
        rests = [turn.rest for turn in stamped if not turn.name]
        # What follows a stamp is a name, and no more, if the words always come on the next line.
        names = [rest for rest in rests if may_be_name(rest) and not re.search("[:.!?]( |$)", rest)]
        below = [after for turn, after in pairwise(turns) if turn and turn.rest]
        self._headed = not any(below) and len(names) > 0.8 * len(rests)
        self._sent = 2 * sum(map(bool, map(_SENDER.match, rests))) >= len(rests)
        # Where stamped lines name the speaker, no other line does.
        self._stamps_name = any(turn.name or turn.dated or self._headed for turn in stamped)
        super().__init__([t.rest if t else line for line, t in zip(head, turns, strict=True)])
        # Above the first turn stand a title, a date and the list of those present.
        said = (n for n, (who, say) in enumerate(map(self._split, head)) if who or is_finished(say))
        timed = (n for n, turn in enumerate(turns) if turn and not turn.dated)
        self._titles, self._muted = min(next(said, len(head)), next(timed, len(head))), False

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        first = opening(head, 12)
        turns = [(line, turn) for line in first if (turn := _turn(line))]
        told = next((n for n, line in enumerate(first) if _turn(line) or is_finished(line)), 0)
        # One bare time may be the tale's own: "12:30 was the hour".
        sure = turns[1:] or any(
            turn.name or turn.dated or not turn.rest or line.startswith(("[", "("))
            for line, turn in turns
        )
        titled = any(matches("meeting_titles", line) for line in first[:3])
        opens = bool(sure) and (2 * len(turns) > len(first) or bool(_turn(first[told])))
        return opens or (titled and any(Labels(first).split(line)[0] for line in first))

    def _split(self, line: str) -> tuple[str | None, str]:
        if not (turn := _turn(line)):
            return (None, line) if self._stamps_name else super()._split(line)
        if turn.name or (self._headed and turn.rest):
            return turn.name or turn.rest.removesuffix(" (pinned)"), turn.rest * bool(turn.name)
        if turn.dated and self._sent and (sender := _SENDER.match(turn.rest)):
            return sender[1], turn.rest[sender.end() :]
        return super()._split(turn.rest)

    def read(self, line: str) -> Iterator[Cue]:
        (name, text), turn = self._split(line), _turn(line)
        # A chat's own notices have no sender, or an invisible mark.
        unsent = turn and turn.dated and self._sent and not name
        notice = turn and turn.rest and (unsent or _EVENT.match(text))
        if notice or matches("notice_blocks", text):
            self._muted = True
        elif name or (turn and turn.rest):
            self._muted = False
        if not self._muted and self.number > self._titles and (name or text or not turn):
            text = _PLACEHOLDER.sub("", text)
            yield from self._take(line, name, "" if matches("notices", text) else text)

"""JSON values one at a time, out of lines, a run of objects, or one document of any size."""

import json
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from otp_referee.transcript.formats.reader import LONGEST_LINE, TOOL_LOG, Fault

LISTS = ("segments", "transcription", "utterances", "sentences", "chunks")
_LIST = re.compile(rf'"({"|".join(LISTS)})"\s*:\s*\[')
_WHOLE_TEXT_FIRST = re.compile(r'\{\s*"text"\s*:\s*"')
_BETWEEN = re.compile(r"[\s,\ufeff]*")
# Vosk follows the locale.
_DECIMAL_COMMA = re.compile(r'(" : \d+),(?=\d)')
_NEXT_RECORD = re.compile(r"[\r\n]\{")
_LINE_END = re.compile(r"[\r\n]")
_KEPT = 100


class Record(NamedTuple):
    """`within` is the key of the list that holds the value, if any."""

    value: object
    line: int
    within: str | None


class _State(Enum):
    READING = auto()
    SEEKING_LIST = auto()  # Whisper says the whole text once before its segments.
    SKIPPING = auto()  # The rest of a document, or of a broken record.


class JsonStream:
    def __init__(self) -> None:
        self._text = ""
        self._at = 0
        self._line = 1
        self._state = _State.READING
        self._within: str | None = None
        self._decode = json.JSONDecoder().raw_decode

    def feed(self, text: str) -> Iterator[Record | Fault]:
        self._text, self._at = _DECIMAL_COMMA.sub(r"\1.", self._text[self._at :] + text), 0
        while self._find_value():
            start, line = self._at, self._line
            try:
                value, end = self._decode(self._text, start)
            except RecursionError:
                raise Fault("nesting", line) from None
            except ValueError as error:
                # No token spans lines: with a line end after the error, more text cannot help.
                if _LINE_END.search(self._text, getattr(error, "pos", start)):
                    fault = self._give_up(getattr(error, "pos", start))
                    yield from (fault,) if fault else ()
                elif not self._enter_document():
                    return
            else:
                self._move(end)
                yield Record(value, line, self._within)

    def close(self) -> Iterator[Record | Fault]:
        yield from self.feed("\n")
        if self._state is _State.SEEKING_LIST:
            yield Fault("long_record", self._line, limit=LONGEST_LINE)
        elif self._state is _State.READING and (self._within is not None or self._text[self._at :]):
            yield Fault("cut_short", self._line)

    def _move(self, position: int) -> None:
        self._line += self._text.count("\n", self._at, position)
        self._at = position

    def _find_value(self) -> bool:
        """Move to the next value, if one has begun."""
        while True:
            if self._state is not _State.READING and not self._resume():
                return False
            if gap := _BETWEEN.match(self._text, self._at):
                self._move(gap.end())
            mark = self._text[self._at : self._at + 1]
            if mark == "[" and self._within is None:
                self._within = ""
            elif mark == "]" and self._within is not None:
                self._state = _State.SKIPPING if self._within else _State.READING
                self._within = None
            else:
                return bool(mark)
            self._move(self._at + 1)

    def _resume(self) -> bool:
        record = _NEXT_RECORD.search(self._text, self._at)
        if self._state is _State.SEEKING_LIST:
            if self._enter_list():
                return True
            if record:
                raise Fault("long_record", self._line, limit=LONGEST_LINE)
        elif record:
            self._move(record.start() + 1)
            self._state = _State.READING
            return True
        self._move(max(self._at, len(self._text) - _KEPT))
        return False

    def _enter_list(self) -> bool:
        if found := _LIST.search(self._text, self._at):
            self._move(found.end())
            self._state, self._within = _State.READING, found[1]
        return bool(found)

    def _enter_document(self) -> bool:
        """The value is not all there. If it holds a list of segments, read that as it comes."""
        if self._within is None and self._enter_list():
            return True
        if len(self._text) - self._at <= LONGEST_LINE:
            return False
        if self._within is not None or not _WHOLE_TEXT_FIRST.match(self._text, self._at):
            raise Fault("long_record", self._line, limit=LONGEST_LINE)
        self._state = _State.SEEKING_LIST
        return True

    def _give_up(self, position: int) -> Fault | None:
        """Step over what cannot be read. A recogniser's log line is no fault."""
        start, line = self._at, self._line
        if self._text[start] == "{":
            if not _NEXT_RECORD.search(self._text, start, position + 1):
                line += self._text.count("\n", start, position)
            self._state = _State.SKIPPING
        elif end := _LINE_END.search(self._text, start):
            self._move(end.start())
        return None if TOOL_LOG.match(self._text, start) else Fault("bad_json", line)

"""JSON values one at a time, out of lines, a run of objects, or one document."""

import json
import re
from collections.abc import Iterator

from otp_referee.transcript.formats.reader import LONGEST_LINE, TOOL_LOG, Fault

LONGEST_VALUE = 100_000_000
_BETWEEN = re.compile(r"[\s,\ufeff]*")
# Vosk follows the locale.
_DECIMAL_COMMA = re.compile(r'(" : \d+),(?=\d)')
_NEXT_RECORD = re.compile(r"[\r\n](?=\{)")
_LINE_END = re.compile(r"[\r\n]")


class JsonStream:
    def __init__(self) -> None:
        self._text, self._pieces = "", list[str]()
        self._at, self._line = 0, 1
        self._skipping = False  # the rest of a broken record
        self._decode = json.JSONDecoder().raw_decode

    def feed(self, text: str, *, last: bool = False) -> Iterator[tuple[object, int] | Fault]:
        """Each value with its line. A long one is tried again only once it has doubled."""
        self._pieces.append(text)
        held, new = len(self._text) - self._at, sum(map(len, self._pieces))
        if held + new > LONGEST_VALUE:
            raise Fault("long_record", self._line, limit=LONGEST_VALUE)
        if held > max(LONGEST_LINE, new) and not last:
            return
        self._text = _DECIMAL_COMMA.sub(r"\1.", "".join([self._text[self._at :], *self._pieces]))
        self._at, self._pieces = 0, []
        while self._find_value():
            start, line = self._at, self._line
            try:
                value, end = self._decode(self._text, start)
            except RecursionError:
                raise Fault("nesting", line) from None
            except ValueError as error:
                # No token spans lines: with a line end after the error, more text cannot help.
                if not _LINE_END.search(self._text, position := getattr(error, "pos", start)):
                    yield from [Fault("cut_short", line)] * last
                    return
                if not _NEXT_RECORD.search(self._text, start, position + 1):
                    line += self._text.count("\n", start, position)
                self._skipping = True
                if not TOOL_LOG.match(self._text, start):
                    yield Fault("bad_json", line)
            else:
                self._move(end)
                yield value, line

    def _move(self, position: int) -> None:
        self._line += self._text.count("\n", self._at, position)
        self._at = position

    def _find_value(self) -> bool:
        """Move to the next value, if one has begun."""
        found = (_NEXT_RECORD.search if self._skipping else _BETWEEN.match)(self._text, self._at)
        self._move(found.end() if found else max(self._at, len(self._text) - 1))
        self._skipping = not found
        return bool(found) and self._at < len(self._text)

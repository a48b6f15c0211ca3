"""Tables with a column of text, as spreadsheets and Whisper save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from otp_referee.base.text import fold, from_cell
from otp_referee.transcript.formats.reader import Fault, Reader, opening
from otp_referee.transcript.formats.timing import Unit
from otp_referee.transcript.sentence import Cue, Edge
from otp_referee.transcript.vocabulary import field_named

_SEPARATORS = "\t;,|"
_WHISPER_HEADER = "start\tend\ttext"
_NAME_FIRST = re.compile(r'"?[^\W\d_][\w-]{0,30}(?: \w{1,30})?"?([\t;,])(?=[^\s\d])')
_TITLE_LINES = 10
_CELL_LINES = 200


class _Header(NamedTuple):
    line: int
    separator: str
    fields: list[str | None]


class Table(Reader):
    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        header = _header(head) or _implied_header(head)
        if header is None or "text" not in header.fields:
            raise Fault("no_text_column", header.line if header else 1)
        self._header, self._unit = header, Unit()
        # Whisper quotes nothing, so a quote there belongs to the tale.
        self.recognised = head[header.line - 1].strip() == _WHISPER_HEADER
        self._lines: list[str] = []
        self._speaker: str | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        return bool(_header(head) or _implied_header(head))

    def read(self, line: str) -> Iterator[Cue | Fault]:
        if self.number <= self._header.line:
            return
        self._lines.append(line)
        row, separator = " ".join(self._lines), self._header.separator
        cells = row.split(separator) if self.recognised else _cells(row, separator)
        if cells is None:
            if len(self._lines) > _CELL_LINES:
                yield self._open_quote()
            return
        self._lines = []
        if any(map(str.isalnum, row)):
            yield from self._row(cells, row)

    def close(self) -> Iterator[Cue | Fault]:
        yield from self.end_line()
        if self._lines:
            yield self._open_quote()

    def _open_quote(self) -> Fault:
        lines, self._lines = self._lines, []
        return Fault("open_quote", self.number - len(lines) + 1)

    def _row(self, cells: list[str], row: str) -> Iterator[Cue | Fault]:
        _, separator, fields = self._header
        if [field_named(cell) for cell in cells[: len(fields)]] == fields:
            return  # The header again, where two files were joined.
        spilt = any(cell.strip() for cell in cells[len(fields) :])
        if spilt and fields[-1] == "text":
            cells = row.split(separator, len(fields) - 1)
        elif spilt or len(cells) <= fields.index("text"):
            yield Fault("bad_row", self.number, found=len(cells), expected=len(fields))
            return
        found = {field: from_cell(cell.strip()) for field, cell in zip(fields, cells, strict=False)}
        if not (text := found["text"]):
            return
        # People write a name once, and leave the cells below it empty.
        self._speaker = found.get("speaker") or self._speaker
        try:
            start, end = self._unit.times(found.get("start"), found.get("end"), text)
        except ValueError as error:
            yield Fault("bad_time", self.number, time=error)
        else:
            yield Cue(text, self._speaker, start, end, Edge.LINE if start is None else Edge.OPEN)


def _cells(row: str, separator: str) -> list[str] | None:
    """None while a quoted cell is still open."""
    try:
        return next(csv.reader([row], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error as error:
        # Any other error is a quote of the tale's own: "Stop," she said.
        return None if "end of data" in str(error) else row.split(separator)


def _header(head: Sequence[str]) -> _Header | None:
    filled = [(number, line) for number, line in enumerate(head[:100], 1) if line.strip(" \t;,")]
    for rank, (number, line) in enumerate(filled[:_TITLE_LINES]):
        for separator in _SEPARATORS if len(line) < 1000 else "":
            cells = _cells(line, separator) or []
            fields = [field_named(cell) for cell in cells]
            names = max(len(cell.split()) for cell in cells or [""]) <= 3 and line[-1] not in ".!?"
            alone = (
                rank == 0
                and fields == ["text"]
                and fold(line).startswith(("text", "sentence", "phrase"))
            )
            known = len(set(fields) - {None})
            tight = len(cells) > 1 and f"{separator} " not in line
            if names and (alone or known > 1 or (known and tight and rank == 0)):
                return _Header(number, separator, _once_each(fields, cells))
    return None


def _once_each(fields: list[str | None], cells: list[str]) -> list[str | None]:
    """Of "line" and "text", the column with the field's own name wins, or else the last."""
    chosen = {field: index for index, field in enumerate(fields)}
    chosen |= {field: index for index, field in enumerate(fields) if fold(cells[index]) == field}
    return [field if chosen[field] == index else None for index, field in enumerate(fields)]


def _implied_header(head: Sequence[str]) -> _Header | None:
    """With no header, rows that all open on a name and a separator are speaker and text."""
    rows = [_NAME_FIRST.match(line) for line in opening(head, 6)]
    separators = {row and row[1] for row in rows}
    if len(rows) >= 3 and len(separators) == 1 and (separator := separators.pop()):
        return _Header(0, separator, ["speaker", "text"])
    return None

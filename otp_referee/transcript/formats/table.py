"""Tables with a column of text. Where no header names the columns, what they hold does."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from otp_referee.base.sheets import Row, RowSplitter, find_separator, split_rows
from otp_referee.base.text import fold
from otp_referee.transcript.boundaries import is_finished
from otp_referee.transcript.formats.reader import Fault, Reader
from otp_referee.transcript.formats.timing import Unit, is_time, seconds
from otp_referee.transcript.sentence import Cue, Edge
from otp_referee.transcript.speakers import NAME
from otp_referee.transcript.vocabulary import fields_among

_WHISPER_HEADER = "start\tend\ttext"
_TITLE_ROWS = 10
_NAME = re.compile(f"{NAME}$")


class _Columns(NamedTuple):
    """`voices` are columns of text, each headed by its speaker."""

    separator: str
    header: Row
    fields: dict[str, int]
    voices: list[int]


class Table(Reader):
    def __init__(self, head: Sequence[str]) -> None:
        super().__init__(head)
        columns = _columns(head)
        if columns is None or not columns.voices:
            raise Fault("no_text_column", max(1, columns.header.line) if columns else 1)
        self._columns, self._unit, self._rows = columns, Unit(), RowSplitter(columns.separator)
        # Whisper quotes nothing, so a quote there belongs to the tale.
        self.recognised = columns.header.text.strip() == _WHISPER_HEADER
        self._speaker: str | None = None

    @classmethod
    def claims(cls, head: Sequence[str]) -> bool:
        return _columns(head) is not None

    def read(self, line: str) -> Iterator[Cue | Fault]:
        if self.recognised and line.strip():
            return self._cues([Row(self.number, line.split("\t"), line)])
        return self._cues(self._rows.add(self.number, line))

    def close(self) -> Iterator[Cue | Fault]:
        yield from self.end_line()
        yield from self._cues(self._rows.close())

    def _cues(self, rows: Iterable[Row]) -> Iterator[Cue | Fault]:
        separator, header, fields, voices = self._columns
        width = len(header.cells)
        for line, cells, written, fault in rows:
            if line <= header.line or cells[:width] == header.cells:
                continue  # The header comes again where two files were joined.
            if (spilt := any(cells[width:])) and voices == [width - 1]:
                cells, spilt = written.split(separator, width - 1), False
            found = {field: "".join(cells[at : at + 1]).strip() for field, at in fields.items()}
            if fault or spilt or len(cells) <= voices[0]:
                key = "open_quote" if fault else "bad_row"
                yield Fault(key, line, found=len(cells), expected=width)
                continue
            for at in (at for at in voices if any(cells[at : at + 1])):
                # People write a name once, and leave the cells below it empty.
                name = header.cells[at] if voices[1:] else found.get("speaker")
                self._speaker = name or self._speaker
                try:
                    start, end = self._unit.times(found, cells[at])
                except ValueError as error:
                    yield Fault("bad_time", line, time=error)
                else:
                    edge = Edge.LINE if start is None else Edge.OPEN
                    yield Cue(cells[at], self._speaker, start, end, edge)


def _named(cells: list[str]) -> dict[str, int]:
    short = all(len(cell.split()) <= 4 and not is_finished(cell) for cell in cells)
    return {f: cells.index(key) for f, key in fields_among(tuple(cells)).items()} if short else {}


def _columns(head: Sequence[str]) -> _Columns | None:
    head = [line[:5000] for line in head[:100]]
    separator = find_separator(head, lambda cells: len(_named(cells)) > 1)
    rows = list(split_rows(head, separator))
    for rank, row in enumerate(rows[:_TITLE_ROWS]):
        fields = _named(row.cells)
        tight = row.cells[1:] and f"{separator} " not in row.text
        alone = re.match("(?:text|sentence|phrase|speaker)s?e?$", fold(row.text))
        if len(fields) > 1 or (fields and not rank and (tight or alone)):
            return _completed(_Columns(separator, row, fields, []), rows[rank + 1 :])
    # With no known heading, every row has the same separator, as no prose would have it.
    firsts = [row.text.strip(" ").removeprefix("|") for row in rows[:6]]
    if len(rows) < 2 or not all(separator in text.strip() for text in firsts):
        return None
    if separator != "|" and any(t[0] == "\t" or t.split(separator)[1][:1] == " " for t in firsts):
        return None
    first, width = rows[0], min(len(row.cells) for row in rows[:6])
    brief = not any(is_finished(c) or is_time(c) or c.count(" ") > 2 for c in first.cells)
    headed = brief and all(first.cells[0] != row.cells[0] or not row.cells[0] for row in rows[1:])
    header = first if headed else Row(0, [""] * width)
    columns = _completed(_Columns(separator, header, {}, []), rows[headed:])
    numbers = sum(is_time(cell) for row in rows[1:6] for cell in row.cells) >= len(firsts) - 1
    said = [row.cells[at] for row in rows[headed:6] for at in columns.voices if row.cells[at:]]
    runs_on = any(c[:1].islower() for c in said) and len({r.cells[0] for r in rows}) == len(rows)
    prose = separator == "," and (runs_on or not columns.fields)
    return columns if numbers or (columns.voices and not prose) or (headed and width > 2) else None


def _completed(columns: _Columns, rows: list[Row]) -> _Columns:
    """The columns, with those that no heading names known by what they hold."""
    fields, width = columns.fields, len(columns.header.cells)
    if "text" in fields:
        return columns._replace(voices=[fields["text"]])
    others = (at for at in range(width) if at not in fields.values())
    held = {at: c for at in others if (c := [r.cells[at] for r in rows if any(r.cells[at:][:1])])}
    length = {at: len(" ".join(cells).split()) / len(cells) for at, cells in held.items()}
    voices = [at for at, cells in held.items() if length[at] > 2.5 or any(map(is_finished, cells))]
    if not columns.header.line or sum(len(held[at]) for at in voices) > 1.5 * len(rows):
        voices = sorted(voices, key=length.__getitem__)[-1:]
    names = (at for at, cells in held.items() if at not in voices and all(map(_NAME.match, cells)))
    times = {at: list(map(seconds, c)) for at, c in held.items() if all(map(is_time, c))}
    times = {at: each for at, each in times.items() if held[at][:2] not in (["1", "2"], ["0", "1"])}
    start = min(times, default=0)
    ends = (at for at in times if all(map(float.__gt__, times[at], times[start])))
    guessed = {"speaker": next(names, None), "end": next(ends, None)}
    guessed["start"] = None if guessed["end"] is None else start
    known = {field: at for field, at in guessed.items() if at is not None}
    return columns._replace(fields=known | fields, voices=voices)

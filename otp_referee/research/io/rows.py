"""The rows of a table, by column name and one at a time."""

import io
import json
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any

from otp_referee.base import sheets
from otp_referee.base.decoding import read_lines, unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import needing
from otp_referee.base.languages import tell

KINDS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "csv", ".parquet": "parquet"}
KINDS |= dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "spreadsheet")
LARGEST_WHOLE = 100_000_000  # bytes, of what cannot be read a row at a time

Fields = dict[str, Any]
Notify = Callable[[str], None]


@dataclass(frozen=True)
class Row:
    """`number` counts the rows from 1, and `place` says where to look. A bad row has a `fault`."""

    number: int
    place: str
    fields: Fields
    fault: str | None = None


def kind_of(path: Path) -> str | None:
    return KINDS.get(path.suffix.lower())


def read_rows(path: Path, wanted: Collection[str], notify: Notify) -> Iterator[Row]:
    """Any of the `wanted` columns shows where the header is. `-` is JSON Lines on a pipe."""
    if str(path) == "-":
        yield from json_rows(piped_lines(), tell("transcript.stdin"))
        return
    kind, name = kind_of(path), str(path)
    try:
        with path.open("rb") as file:
            if kind is None:
                kinds = ", ".join(KINDS)
                raise RefereeError(tell("research.error.not_a_table", name=name, kinds=kinds))
            if kind == "parquet":
                yield from _parquet_rows(file, name)
            elif kind == "jsonl":
                yield from json_rows(read_lines(file, name, sheets.LONGEST_ROW), name)
            else:
                found = sheets.read_sheets(file, name, header_test(wanted))
                yield from sheet_rows(found, name, wanted, notify)
    except OSError as error:
        raise unreadable(path, error) from None


def piped_lines() -> Iterator[str]:
    return read_lines(sys.stdin.buffer, tell("transcript.stdin"), sheets.LONGEST_ROW)


def json_rows(lines: Iterable[str], name: str) -> Iterator[Row]:
    """JSON Lines, or one JSON list, in which a bare text is a story."""
    filled = ((at, line) for at, line in enumerate(lines, 1) if line.strip())
    head = list(islice(filled, 1))
    values: Iterator[tuple[int, Any]] = ((at, json_value(line)) for at, line in chain(head, filled))
    place = "research.place.line"
    if head and head[0][1].lstrip().startswith("["):
        whole = _at_most(LARGEST_WHOLE, (line for _, line in chain(head, filled)), name)
        if not isinstance(listed := json_value(whole), list):
            raise RefereeError(tell("research.error.not_json", name=name))
        records = ({"text": each} if isinstance(each, str) else each for each in listed)
        values, place = enumerate(records, 1), "research.place.row"
    for number, (at, fields) in enumerate(values, 1):
        if isinstance(fields, dict):
            yield Row(number, tell(place, name=name, number=at), fields)
        else:
            yield Row(number, tell(place, name=name, number=at), {}, tell("errors.not_an_object"))


def _at_most(limit: int, lines: Iterable[str], name: str) -> str:
    whole = io.StringIO()
    for line in lines:
        whole.write(line)
        if whole.tell() > limit:
            raise RefereeError(tell("errors.too_big", name=name, megabytes=limit // 1_000_000))
    return whole.getvalue()


def json_object(line: str) -> Fields | None:
    return fields if isinstance(fields := json_value(line), dict) else None


def json_value(text: str) -> Any:
    try:
        # NaN is how pandas writes a gap, and is no JSON.
        return json.loads(text, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None


def json_line(fields: Fields) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"


def column_key(name: str) -> str:
    """Neither case nor spacing tells two columns apart."""
    return " ".join(name.split()).casefold()


def header_test(wanted: Collection[str]) -> sheets.HeaderTest:
    keys = set(map(column_key, wanted))
    return lambda cells: not keys.isdisjoint(map(column_key, cells))


def distinct(headings: Iterable[str]) -> list[str]:
    """A heading that comes again is numbered, so that no column hides another."""
    names: dict[str, None] = {}
    for heading in headings:
        choices = chain([heading], (f"{heading}_{n}" for n in count(2)))
        names[next(name for name in choices if name not in names)] = None
    return list(names)


def sheet_rows(
    found: list[sheets.Sheet], name: str, wanted: Collection[str], notify: Notify
) -> Iterator[Row]:
    """The rows of every sheet that has a wanted column; failing that, of the first sheet."""
    is_header, numbers = header_test(wanted), count(1)
    tops = [(sheet, top) for sheet in found if (top := list(islice(sheet.rows, sheets.TITLE_ROWS)))]
    headed = [sheet for sheet, top in tops if any(is_header(row.cells) for row in top)]
    for sheet, top in tops:
        if sheet not in (headed or [tops[0][0]]):
            notify(tell("research.notice.sheet", name=name, sheet=sheet.title))
            continue
        titles = (
            n for test in (is_header, _has_several) for n, r in enumerate(top) if test(r.cells)
        )
        above = next(titles, 0)
        header, where = top[above].cells, f"{name} ({sheet.title})" if found[1:] else name
        below = (row for row in chain(top[above + 1 :], sheet.rows) if row.cells != header)
        columns = distinct(header)
        for row in below:
            place = tell("research.place.line", name=where, number=row.line)
            cells = zip(header, columns, row.cells, strict=False)
            fields = {column: cell for heading, column, cell in cells if heading or cell}
            yield Row(next(numbers), place, fields, row.fault or _misfit(row.cells, header))


def _has_several(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _misfit(cells: list[str], header: list[str]) -> str | None:
    if any(cells[len(header) :]) or any(header[len(cells) :]):
        return tell("research.error.cells", cells=len(cells), headings=len(header))
    return None


def _parquet_rows(file: IO[bytes], name: str) -> Iterator[Row]:
    parquet, arrow = needing("pyarrow.parquet", "research"), needing("pyarrow", "research")
    try:
        batches = parquet.ParquetFile(file).iter_batches(batch_size=64)
        records = (record for batch in batches for record in batch.to_pylist())
        for number, fields in enumerate(records, 1):
            yield Row(number, tell("research.place.row", name=name, number=number), fields)
    except arrow.ArrowException as error:
        raise RefereeError(tell("research.error.parquet", name=name, cause=error)) from None

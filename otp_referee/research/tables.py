"""The rows of a JSON Lines, CSV or Parquet table, one at a time."""

import csv
import io
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from otp_referee.base.decoding import encoding_of, unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.text import from_cell

KINDS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "csv", ".parquet": "parquet"}
LONGEST_ROW = 5_000_000
_HEAD = 65536

Fields = dict[str, Any]


@dataclass(frozen=True)
class Row:
    """`number` counts the rows from 1, and `place` says where to look. A bad row has a `fault`."""

    number: int
    place: str
    fields: Fields
    fault: str | None = None


def needing(module: str, extra: str = "research") -> Any:
    """A module that only an extra brings."""
    try:
        return import_module(module)
    except ImportError:
        hint = f"pip install 'otp-referee[{extra}]'"
        raise RefereeError(f"this needs {module.partition('.')[0]}: {hint}") from None


def kind_of(path: Path) -> str | None:
    return KINDS.get(path.suffix.lower())


def read_rows(path: Path) -> Iterator[Row]:
    """`-` is JSON Lines on standard input."""
    if str(path) == "-":
        yield from json_rows(as_text(sys.stdin.buffer, "standard input"), "standard input")
        return
    kind = kind_of(path)
    try:
        with path.open("rb") as file:
            if kind is None:
                raise RefereeError(f"{path} is not a table: use {', '.join(KINDS)}")
            if kind == "parquet":
                yield from _parquet_rows(file, str(path))
            else:
                reader = json_rows if kind == "jsonl" else _csv_rows
                yield from reader(as_text(file, str(path)), str(path))
    except OSError as error:
        raise unreadable(path, error) from None


def as_text(file: Any, name: str) -> IO[str]:
    buffered = io.BufferedReader(file, _HEAD)
    encoding = encoding_of(buffered.peek(_HEAD).rpartition(b"\n")[0], name)
    return io.TextIOWrapper(buffered, encoding, "replace", newline="")


def lines_of(file: IO[str], name: str) -> Iterator[str]:
    while line := file.readline(LONGEST_ROW + 1):
        if len(line) > LONGEST_ROW:
            raise RefereeError(f"{name} has a line past the limit of {LONGEST_ROW:,} characters")
        yield line


def json_rows(file: IO[str], name: str, head: str = "") -> Iterator[Row]:
    lines = (line for part in ([head] * bool(head), lines_of(file, name)) for line in part)
    filled = ((at, line) for at, line in enumerate(lines, 1) if line.strip())
    for number, (at, line) in enumerate(filled, 1):
        fields = json_object(line)
        fault = "not a JSON object" if fields is None else None
        yield Row(number, f"{name}, line {at}", fields or {}, fault)


def json_object(line: str) -> Fields | None:
    try:
        # NaN is how pandas writes a gap, and is no JSON.
        fields = json.loads(line, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def _csv_rows(file: IO[str], name: str) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_ROW)
    lines = lines_of(file, name)
    first = next((line for line in lines if line.strip()), "")
    if first.lower().startswith("sep=") and first.strip("\r\n")[4:]:  # Excel's hint
        delimiter, first = first[4], next(lines, "")
    else:
        delimiter = max(",;\t", key=first.count)
    header = [
        from_cell(cell.strip()) for cell in next(csv.reader([first], delimiter=delimiter), [])
    ]
    records = (cells for cells in csv.reader(lines, delimiter=delimiter) if cells)
    number = 0
    try:
        for number, cells in enumerate(records, 1):
            fields = {key: from_cell(cell) for key, cell in zip(header, cells, strict=False)}
            fits = len(cells) >= len(header) and not any(cells[len(header) :])
            fault = None if fits else f"{len(cells)} cells under {len(header)} headings"
            yield Row(number, f"{name}, row {number}", fields, fault)
    except csv.Error as error:
        raise RefereeError(f"{name}, row {number + 1}: {error}") from None


def _parquet_rows(file: IO[bytes], name: str) -> Iterator[Row]:
    parquet, arrow = needing("pyarrow.parquet"), needing("pyarrow")
    try:
        batches = parquet.ParquetFile(file).iter_batches(batch_size=64)
        records = (record for batch in batches for record in batch.to_pylist())
        for number, fields in enumerate(records, 1):
            yield Row(number, f"{name}, row {number}", fields)
    except arrow.ArrowException as error:
        raise RefereeError(f"{name} cannot be read as Parquet: {error}") from None

"""Rows to a JSON Lines, CSV or Parquet file. The file is whole, or as it was."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import drafting
from otp_referee.base.imports import needing
from otp_referee.base.languages import tell
from otp_referee.base.text import as_cell
from otp_referee.research.io.rows import KINDS, Fields, json_line, kind_of

Rows = Callable[[], Iterable[Fields]]
_GROUP = 1000  # rows of Parquet in memory at once


def check_kind(path: Path) -> None:
    """Refuse before a long run what could not be written after it."""
    written = [suffix for suffix, kind in KINDS.items() if kind != "spreadsheet"]
    if path.suffix.lower() not in written:
        raise RefereeError(tell("research.error.suffix", name=path, kinds=", ".join(written)))
    if kind_of(path) == "parquet":
        needing("pyarrow.parquet", "research")


def write_table(path: Path, rows: Rows, *, overwrite: bool) -> None:
    """`rows` may be called twice: the columns and their types come from all the rows."""
    with drafting(path, overwrite=overwrite) as draft:
        if kind_of(path) == "parquet":
            _write_parquet(draft, rows)
        elif kind_of(path) == "csv":
            _write_csv(draft, rows, "\t" if path.suffix.lower() == ".tsv" else ",")
        else:
            with draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
                file.writelines(map(json_line, rows()))


def _columns(rows: Rows) -> dict[str, set[type]]:
    columns: dict[str, set[type]] = {}
    for row in rows():
        for name, value in row.items():
            kinds = columns.setdefault(name, set())
            if value is not None:
                kinds.add(str if type(value) is int and abs(value) >= 2**53 else type(value))
    return columns


def _text(value: Any) -> str | None:
    if value is None:
        return None
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode()  # half a character cannot be stored


def _write_csv(path: Path, rows: Rows, delimiter: str) -> None:
    def cell(value: Any) -> Any:
        return (
            value
            if value is None or isinstance(value, int | float)
            else as_cell(_text(value) or "")
        )

    names = list(_columns(rows))
    # Without the byte order mark, Excel misreads accents.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(as_cell, names))
        writer.writerows([cell(row.get(name)) for name in names] for row in rows())


def _write_parquet(path: Path, rows: Rows) -> None:
    arrow, parquet = needing("pyarrow", "research"), needing("pyarrow.parquet", "research")
    choices = ({int, float}, arrow.float64()), ({int}, arrow.int64()), ({bool}, arrow.bool_())
    types = {
        name: next((t for known, t in choices if kinds == known), None)
        or (arrow.float64() if kinds == {float} else arrow.string())
        for name, kinds in _columns(rows).items()
    }
    texts = {name for name, kind in types.items() if kind == arrow.string()}
    ready = ({_text(k): _text(v) if k in texts else v for k, v in row.items()} for row in rows())
    with parquet.ParquetWriter(
        path, schema := arrow.schema([(_text(name), types[name]) for name in types])
    ) as writer:
        while group := list(islice(ready, _GROUP)):
            writer.write_table(arrow.Table.from_pylist(group, schema))


def write_once(path: Path, rows: Iterable[Fields], *, overwrite: bool) -> None:
    """For rows that come only once: they wait on disk, not in memory. No row, no file."""
    with TemporaryFile("w+", encoding="utf-8") as spool:
        spool.writelines(json.dumps(row) + "\n" for row in rows)

        def again() -> Iterator[Fields]:
            spool.seek(0)
            return map(json.loads, spool)

        if spool.tell():
            write_table(path, again, overwrite=overwrite)

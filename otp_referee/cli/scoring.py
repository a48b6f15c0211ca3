"""Options, progress and tables that the research commands share."""

import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.text import printable
from otp_referee.cli.options import warn
from otp_referee.referee.options import Genre

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FILE]...",
        help="Texts, folders, or tables (CSV, JSON Lines, Parquet) with one story a row.",
    ),
]
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The stories' column: sentences or text.")
]
IdColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="What names a story: id, else the row's number.")
]
Transcript = Annotated[
    bool, typer.Option("--transcript", help="Read each file as one tale, as watch does.")
]
AnyGenre = Annotated[Genre, typer.Option(help="Under any, cars and offices are not absurd.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Processes, each with its models.")
]
SavedScores = Annotated[
    Path | None,
    typer.Option("--scores", metavar="FILE", help="JSON Lines from score, to spare a second run."),
]
_EVERY = 10  # seconds between two lines of progress


def with_progress(
    records: Iterable[dict[str, Any]], stories: Iterable[object] | None, done: int = 0
) -> Iterator[dict[str, Any]]:
    """`stories` are counted only once the run proves long. A pipe cannot be: pass None."""
    total, start, told = None, 0.0, 0.0
    for count, record in enumerate(records):
        yield record
        if not count:  # the models' loading would spoil the forecast
            start = told = time.monotonic()
        elif (now := time.monotonic()) - told >= _EVERY:
            told, so_far = now, done + count + 1
            if stories is not None:
                total, stories = _count(stories), None
            if total:
                left = timedelta(seconds=round((total - so_far) * (now - start) / count))
                warn(f"{so_far:,} of {total:,} stories scored, about {left} to go")
            else:
                warn(f"{so_far:,} stories scored")


def _count(stories: Iterable[object]) -> int | None:
    try:
        return sum(1 for _ in stories)
    except RefereeError:  # the run will meet it in its turn
        return None


def can_reread(files: Sequence[Path] | None) -> bool:
    return bool(files) and all(path.is_file() or path.is_dir() for path in files or ())


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        print(printable("  ".join([name.ljust(widths[0]), *padded])))


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"

"""Options, progress and tables that the research commands share."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import printable
from otp_referee.cli.options import warn
from otp_referee.referee.options import Genre

if TYPE_CHECKING:
    from otp_referee.research.io.columns import Story
    from otp_referee.research.io.corpus import Corpus

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FILE]...",
        help="Texts, folders, or tables (CSV, Excel, JSON Lines, Parquet) with one story a row.",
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
WhichGenre = Annotated[Genre, typer.Option(help="Under tale, cars and offices are absurd.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Processes, each with its models.")
]
SavedScores = Annotated[
    Path | None,
    typer.Option("--scores", metavar="FILE", help="JSON Lines from score, to spare a second run."),
]
_EVERY = 10  # seconds between two lines of progress


def open_corpus(
    files: list[Path] | None,
    text_column: str | None,
    id_column: str | None,
    lang: str | None,
    transcript: bool = False,
) -> "Corpus":
    from otp_referee.research.io.columns import Columns
    from otp_referee.research.io.corpus import Corpus

    columns = Columns(text_column, id_column, lang)
    return Corpus(files or [], columns, transcript=transcript, notify=warn)


@contextmanager
def reading(corpus: "Corpus") -> Iterator[Iterator["Story"]]:
    """A row that cannot be read is named at once, and fails the command once the rest is done."""
    unread = total = 0

    def stories() -> Iterator["Story"]:
        nonlocal unread, total
        for story in corpus:
            total += 1
            if story.fault:
                unread += 1
                warn(story.fault)
            yield story

    yield stories()
    if unread:
        raise RefereeError(tell("research.error.unread", count=unread, total=total))
    if not total:
        warn(tell("research.error.no_story"))


def with_progress(
    records: Iterable[dict[str, Any]], corpus: "Corpus", done: int = 0
) -> Iterator[dict[str, Any]]:
    """The stories are counted only once the run proves long."""
    total, is_counted, start, told = None, False, 0.0, 0.0
    for count, record in enumerate(records):
        yield record
        if not count:  # the models' loading would spoil the forecast
            start = told = time.monotonic()
        elif (now := time.monotonic()) - told >= _EVERY:
            told, so_far = now, done + count + 1
            if not is_counted:
                total, is_counted = _count(corpus), True
            if total:
                left = timedelta(seconds=round((total - so_far) * (now - start) / count))
                warn(tell("research.notice.forecast", count=so_far, total=total, left=left))
            else:
                warn(tell("research.notice.progress", count=so_far))


def _count(corpus: "Corpus") -> int | None:
    try:
        return sum(1 for _ in corpus) if corpus.can_reread else None
    except RefereeError:  # the run will meet it in its turn
        return None


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        print(printable("  ".join([name.ljust(widths[0]), *padded])))


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"

"""Scores as a pandas frame."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import needing
from otp_referee.base.languages import tell
from otp_referee.research import DEFAULTS
from otp_referee.research.io.columns import Columns, Story
from otp_referee.research.io.corpus import Corpus
from otp_referee.research.io.records import FIGURES, flattened, plain
from otp_referee.research.io.rows import Row, distinct
from otp_referee.research.score.settings import Settings
from otp_referee.research.score.workers import Run


def score_corpus(
    stories: Any,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    lang: str | None = None,
    genre: str = DEFAULTS.genre,
    strictness: str = DEFAULTS.strictness,
    sentences: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Any:
    """A pandas frame with one row for each story, or for each sentence.

    `stories` is the path of a file or a folder, a list of texts or of paths, or a frame or one of
    its columns, whose index is kept. A story that cannot be scored has no `coherence`, and a
    `reason`.
    """
    pandas = needing("pandas", "research")
    run = Run(Settings.of(genre, strictness), sentences, workers, scheduler)
    given = [stories] if isinstance(stories, PathLike) else stories
    given = [Path(given)] if isinstance(given, str) else given
    if isinstance(given, Mapping | bytes) or not isinstance(given, Iterable):
        raise RefereeError(tell("research.error.not_a_corpus", kind=type(given).__name__))
    index = given.index if isinstance(given, pandas.DataFrame | pandas.Series) else None
    is_frame = isinstance(given, pandas.DataFrame)
    if not (given := list(given) if index is None else _cells(given)):
        raise RefereeError(tell("research.error.no_story"))
    columns = Columns(text_column, id_column, lang)
    read: Iterable[Story]
    if all(isinstance(each, PathLike) for each in given):
        read = Corpus(list(map(Path, given)), columns, notify=warnings.warn)
    else:
        rows = _rows(given, text_column or "text")
        read = columns.stories(rows, tell("research.place.frame"), ragged=not is_frame)
    scored = [flattened(record) for record in run.records(read)]
    frame = pandas.DataFrame([row for rows in scored for row in rows])
    if index is not None and len(index) == len(scored):
        frame.index = index.repeat(list(map(len, scored)))
    return frame.astype({name: float for name in FIGURES if name in frame})


def _cells(table: Any) -> list[Any]:
    """The rows of a frame, or the cells of a column, with None for what is missing."""
    cells = table.astype(object).where(table.notna(), None)
    if cells.ndim == 1:
        return list(cells)
    return list(cells.set_axis(distinct(map(str, cells.columns)), axis=1).to_dict("records"))


def _rows(stories: list[Any], text_column: str) -> Iterator[Row]:
    for number, story in enumerate(stories, 1):
        fields = story if isinstance(story, dict) else {text_column: story}
        # A frame read from Parquet holds its lists as arrays.
        listed = {k: v.tolist() if hasattr(v, "tolist") else v for k, v in fields.items()}
        yield Row(number, tell("research.place.item", number=number), plain(listed))

"""Scores as a pandas frame."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.nlp import runtime
from otp_referee.research.corpus import Corpus, Story
from otp_referee.research.journal import flattened
from otp_referee.research.records import plain
from otp_referee.research.settings import Settings
from otp_referee.research.tables import Row, needing
from otp_referee.research.workers import Run


def score_corpus(
    stories: Any,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    lang: str | None = None,
    genre: str = "tale",
    strictness: str = "normal",
    sentences: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Any:
    """A pandas frame with one row for each story, or for each sentence.

    `stories` is the path of a file or a folder, a frame, or a list of texts or of paths.
    A story that cannot be scored has no `coherence`, and a `reason`.
    """
    pandas = needing("pandas")
    settings = Settings.of(genre, strictness, runtime.settings.device)
    corpus: Iterator[Story]
    given = [Path(stories)] if isinstance(stories, str | PathLike) else stories
    reader = Corpus([], text_column, id_column, lang)
    if isinstance(given, pandas.DataFrame):
        cells = given.astype(object).where(given.notna(), None).to_dict("records")
        corpus = reader.in_table(_rows(cells), "the frame", ragged=False)
    elif not (given := list(given)):
        raise RefereeError("there is no story to score")
    elif all(isinstance(each, PathLike) for each in given):
        corpus = iter(Corpus(list(map(Path, given)), text_column, id_column, lang))
    else:
        rows = _rows([{text_column or "text": each} for each in given])
        corpus = reader.in_table(rows, "the list", ragged=True)
    records = Run(settings, sentences, workers, scheduler).records(corpus)
    return pandas.DataFrame([row for record in records for row in flattened(record)])


def _rows(records: list[dict[Any, Any]]) -> Iterator[Row]:
    for number, fields in enumerate(records, 1):
        # A frame read from Parquet holds its lists as arrays.
        listed = {k: v.tolist() if hasattr(v, "tolist") else v for k, v in fields.items()}
        yield Row(number, f"row {number}", plain(listed))

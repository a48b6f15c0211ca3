"""The record of a story: its score beside the columns that came with it, as JSON holds them."""

import json
import math
from collections.abc import Iterator
from dataclasses import asdict, is_dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.research.io.columns import Story
from otp_referee.research.io.rows import Fields, Notify, read_rows

FORMAT_VERSION = 1
PARTS = ("consistency", "progression", "development", "continuity", "flow", "plausibility")
FIGURES = ("coherence", *PARTS)
_ALWAYS = {"id", "lang", *FIGURES, "challenges", "reason", "signature"}


def record_with(story: Story, score: Fields) -> Fields:
    own = score | {"digest": digest(story), "format_version": FORMAT_VERSION}
    return {"id": plain(story.id), **carried(story.columns, {"id", "sentences", *own}), **own}


def is_record(fields: Fields) -> bool:
    return (
        fields.get("format_version") == FORMAT_VERSION
        and fields.keys() >= _ALWAYS
        and all(isinstance(fields[name], int | float | None) for name in FIGURES)
        and isinstance(fields["challenges"], list)
    )


def saved_records(path: Path, notify: Notify, *, sentences: bool = False) -> Iterator[Fields]:
    """What `score` wrote as JSON Lines."""
    for row in read_rows(path, FIGURES, notify):
        if not is_record(row.fields):
            raise RefereeError(tell("research.error.not_saved", place=row.place))
        if sentences and "sentences" not in row.fields:
            raise RefereeError(tell("research.error.no_sentences", place=row.place))
        yield row.fields


def flattened(record: Fields) -> list[Fields]:
    """A record as rows of a table: itself, or one row for each sentence that it holds."""
    story = {k: v for k, v in record.items() if k not in ("sentences", "digest", "format_version")}
    return [
        story
        | {"challenges": [c for c in record["challenges"] if c["index"] == sentence["index"]]}
        | {f"sentence_{name}": value for name, value in sentence.items()}
        for sentence in record.get("sentences", ())
    ] or [story]


def carried(columns: Fields, taken: set[str]) -> Fields:
    """A column whose name is `taken` is kept under another."""
    kept = {}
    for name, value in columns.items():
        key = str(name)
        while key in taken or (key != str(name) and key in columns):
            key = f"input_{key}"
        kept[key] = plain(value)
    return kept


def digest(story: Story) -> str:
    """Tells whether a saved record is of this very story."""
    whole = json.dumps(plain([story.id, story.telling, story.lang, story.columns]))
    return sha256(whole.encode()).hexdigest()[:12]


def plain(value: Any) -> Any:
    """The value as JSON can hold it. Dates and the like become text."""
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, str | int | float) else str(value)

"""One record for each story: its score, beside the columns that came with it."""

import json
import math
from dataclasses import asdict, is_dataclass
from hashlib import sha256
from typing import Any

from otp_referee.research.corpus import Story
from otp_referee.research.results import StoryScore
from otp_referee.research.scoring import score_with
from otp_referee.research.settings import Settings
from otp_referee.research.tables import Fields

FORMAT_VERSION = 1


def record_of(story: Story, settings: Settings, sentences: bool) -> Fields:
    if story.fault:
        score = StoryScore(settings.signature, reason=story.fault)
    else:
        score = score_with(settings, story.telling, story.lang)
    own = score.to_dict(sentences=sentences)
    own |= {"digest": digest(story), "format_version": FORMAT_VERSION}
    return {"id": plain(story.id), **carried(story.columns, {"id", "sentences", *own}), **own}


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

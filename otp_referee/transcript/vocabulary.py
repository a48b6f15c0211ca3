"""The word lists in `words/`, one file per language."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from otp_referee.base.languages import LANGUAGES
from otp_referee.base.text import fold


@cache
def _file(lang: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words" / f"{lang}.toml").read_text("utf-8"))


@cache
def listed(key: str, lang: str | None = None) -> frozenset[str]:
    """The list `key` of one language, or of them all: a transcript is read before it has one."""
    found: set[str] = set()
    for each in (lang,) if lang else LANGUAGES:
        entry: Any = _file(each)
        for step in key.split("."):
            entry = entry[step]
        found.update(entry)
    return frozenset(found)


@lru_cache(maxsize=256)
def field_named(heading: str) -> str | None:
    """Which of a cue's fields a column or a JSON key holds."""
    fields = ("text", "speaker", "start", "end")
    return next((field for field in fields if fold(heading) in listed(f"columns.{field}")), None)

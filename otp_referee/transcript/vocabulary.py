"""The word lists in `words/`, one file per language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from otp_referee.base.languages import LANGUAGES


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

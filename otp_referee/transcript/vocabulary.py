"""The word lists in `words/`, one file per language."""

import re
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
    return frozenset(word for each in ([lang] if lang else LANGUAGES) for word in _file(each)[key])


def matches(key: str, text: str) -> bool:
    """Whether the whole text is one of the patterns of the list `key`."""
    return bool(patterns(key).fullmatch(text.strip()))


@cache
def patterns(key: str) -> re.Pattern[str]:
    return re.compile("|".join(listed(key)), re.IGNORECASE)


@lru_cache(maxsize=256)
def fields_among(headings: tuple[str, ...]) -> dict[str, str]:
    """The column or JSON key that holds each of a cue's fields. Of two, the first listed wins."""
    keys = {fold(heading).replace(" ", ""): heading for heading in reversed(headings)}
    found: dict[str, str] = {}
    for lang in LANGUAGES:
        for field, patterns in _file(lang)["columns"].items():
            for heading in (keys[key] for p in patterns for key in keys if re.fullmatch(p, key)):
                found.setdefault(field, heading)
    return found

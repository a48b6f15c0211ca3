"""A language's data files on grammar and inflection."""

import tomllib
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from otp_referee.base.languages import common_words
from otp_referee.base.text import fold, words

DATA = Path(__file__).with_name("data")


@cache
def language_file(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / lang / f"{name}.toml").read_text("utf-8"))


def grammar(lang: str) -> dict[str, Any]:
    return language_file(lang, "grammar")


def content_words(name: str, lang: str) -> list[str]:
    """The words that carry a name's meaning: "sneezes" in Someone Sneezes."""
    little = _little_words(lang)
    return [word for word in words(name) if fold(word) not in little and len(word) > 1]


@cache
def _little_words(lang: str) -> frozenset[str]:
    rules = grammar(lang)
    return common_words(lang).union(rules["placeholders"]).difference(rules["meaningful"])


@cache
def edition(lang: str) -> str:
    """A fingerprint of the lexicon, so that an edit to it outdates what was compiled from it."""
    files = [*DATA.parent.glob("*.py"), *(DATA / lang).rglob("*.*")]
    return fingerprint(files)


def fingerprint(files: list[Path]) -> str:
    return sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()[:16]

"""The words that tell who is who, from `data/LANG.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class CastWords(NamedTuple):
    pronouns: dict[str, str]
    words: dict[str, frozenset[str]]


@cache
def cast_words(lang: str) -> CastWords:
    data = tomllib.loads((Path(__file__).with_name("data") / f"{lang}.toml").read_text("utf-8"))
    return CastWords(
        {word: kind for kind, text in data["pronouns"].items() for word in text.split()},
        {name: frozenset(text.split()) for name, text in data["words"].items()},
    )

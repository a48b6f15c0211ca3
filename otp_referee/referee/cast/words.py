"""The words that tell who is who, from `data/LANG.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class CastWords(NamedTuple):
    """`pronouns` and `determiners` give each word's kind."""

    pronouns: dict[str, str]
    determiners: dict[str, str]
    words: dict[str, frozenset[str]]
    links: dict[str, str]


@cache
def cast_words(lang: str) -> CastWords:
    data = tomllib.loads((Path(__file__).with_name("data") / f"{lang}.toml").read_text("utf-8"))
    pronouns, determiners = (
        {word: kind for kind, text in data[table].items() for word in text.split()}
        for table in ("pronouns", "determiners")
    )
    words = {name: frozenset(text.split()) for name, text in data["words"].items()}
    return CastWords(pronouns, determiners, words, data["links"])

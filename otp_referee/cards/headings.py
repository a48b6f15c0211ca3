"""What a deck file may call its columns and categories, in any language."""

import re
from functools import cache, lru_cache

from otp_referee.base import messages
from otp_referee.base.languages import LANGUAGES
from otp_referee.base.text import fold

ENDING, INTERRUPT = "ending", "interrupt"


@lru_cache(maxsize=1024)
def category_named(text: str) -> str | None:
    """A category, or `ENDING`: "Lieux", "## Character cards (25):"."""
    return _aliases("categories").get(_key(text)) or _aliases("categories").get(_gist(text))


@lru_cache(maxsize=1024)
def names_interrupt(text: str) -> bool:
    return INTERRUPT in (_aliases("columns").get(key(text)) for key in (_key, _gist))


def yes_or_no(text: str) -> bool | None:
    """What a cell of the Interrupt column says, if it is clear. An empty one says no."""
    for answer in ("yes", "no"):
        if any(text.lower() in messages.area(lang, "language")[answer] for lang in LANGUAGES):
            return answer == "yes"
    return (names_interrupt(text) or None) if text else False


def columns_named(cells: list[str]) -> list[str]:
    """What each cell of a header means. A looser name gives way: "text" beside "name" is a note."""
    keys = [_key(re.sub(r"\(.*\)", "", cell[:100])) for cell in cells]
    meanings = [_aliases("columns").get(key, "") for key in keys]
    if not any(meanings):
        return meanings
    best = {
        _aliases("columns")[key]: key for key in reversed(_aliases("columns")) if key in set(keys)
    }
    return [m if best.get(m) == key else "" for key, m in zip(keys, meanings, strict=True)]


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    return " ".join(word.removesuffix("s") for word in fold(text).split())


def _gist(text: str) -> str:
    """A heading without its count, its article and the word for cards."""
    words = _key(text[:100]).split()
    return " ".join(w for w in words if not w.isdigit() and w not in _aliases("headings"))


@cache
def _aliases(table: str) -> dict[str, str]:
    """The meaning of each word that a file may use, first choices first."""
    ranked = [
        (rank, _key(alias), meaning)
        for lang in LANGUAGES
        for meaning, aliases in messages.area(lang, "deck")[table].items()
        for rank, alias in enumerate(aliases)
    ]
    return {key: meaning for _, key, meaning in sorted(ranked)}

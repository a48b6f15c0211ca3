"""What speech needs to know of a language, from `words/LANG.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from otp_referee.base.imports import needing
from otp_referee.base.languages import LANGUAGES
from otp_referee.transcript.boundaries import dangles

# A whole number that stands alone, and is no part of "10 000", "3D" or "6:30".
_NUMBER = re.compile(r"(?<![^\s'])(?<!\d )([1-9]\d{0,3})(?![\w/]|[.,: -]\d)( ?%)?")


@cache
def _words(lang: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("words") / f"{lang}.toml").read_text("utf-8"))


def _listed(key: str, lang: str | None) -> list[str]:
    return [entry for code in ([lang] if lang else LANGUAGES) for entry in _words(code)[key]]


def letters(lang: str | None) -> set[str]:
    """Those beyond ASCII. With no `lang`, here as below, all our languages count."""
    return set(_listed("letters", lang))


def is_hesitation(text: str, lang: str | None) -> bool:
    return set(re.findall(r"[\w-]+", text.lower())) <= set(_listed("hesitations", lang))


def leads_on(text: str, lang: str | None) -> bool:
    """Whether more has to come, whatever full stop the recogniser has put there."""
    bare = text.lower().rstrip(".")
    endings = tuple(
        f" {end}" for key in ("leading_on", "hesitations") for end in _listed(key, lang)
    )
    return text.endswith("...") or dangles(bare) or f" {bare}".endswith(endings)


def in_words(text: str, lang: str) -> str:
    """With its numbers as a tale writes them: the lexicon knows three wishes, and not 3."""

    def spelt(found: re.Match[str]) -> str:
        number: str = _speller(lang).format_number(int(found[1])).text
        return f"{number} {_words(lang)['percent']}" if found[2] else number

    return _NUMBER.sub(spelt, text)


@cache
def _speller(lang: str) -> Any:
    return needing("unicode_rbnf", "speech").RbnfEngine.for_language(lang)

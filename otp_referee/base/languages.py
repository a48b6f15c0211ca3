"""Which language a text is in, and which one the user reads."""

import locale
import os
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.text import fold

LANGUAGES = tuple(sorted(path.parent.name for path in messages.FOLDER.glob("*/language.toml")))
_DEFAULT = "en"
_TELLING_WORDS = 3
_LONG_TEXT = 40  # words: a text of ours has many little ones by then
_chosen: str | None = None
_visitor: ContextVar[str | None] = ContextVar("visitor", default=None)


def check_language(lang: str) -> str:
    """`lang` as one of `LANGUAGES`: "FR", "fr-CA", "fra" and "français" are all French."""
    typed = fold(str(lang)).partition(" ")[0]
    code = next((c for c in LANGUAGES if typed in messages.area(c, "language")["called"]), typed)
    if code not in LANGUAGES:
        raise RefereeError(tell("errors.language", lang=lang, known=", ".join(LANGUAGES)))
    return code


@cache
def common_words(lang: str) -> frozenset[str]:
    """The little words of a language, folded."""
    return frozenset(fold(messages.area(lang, "language")["common_words"]).split())


def detect_language(text: str) -> str | None:
    """The language whose little words and letters the text uses most, if one stands out."""
    sample = text[:4000].lower()
    said = fold(sample).split()
    counts = {
        lang: sum(word in common_words(lang) for word in said)
        + sum(letter in sample for letter in messages.area(lang, "language")["letters"])
        for lang in LANGUAGES
    }
    best, second = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
    return best if counts[best] > counts[second] else None


def check_known_language(text: str, name: str) -> None:
    """Refuse a text that is plainly in a third language. `name` is for the error."""
    if other := _other_language(text[:4000]):
        names = messages.area(user_language(), "language")["other"]
        raise RefereeError(tell("input.language", name=name, other=names.get(other, names["any"])))


def _other_language(text: str) -> str | None:
    letters = Counter(filter(str.isalpha, text))
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        scripts[unicodedata.name(letter, "").partition(" ")[0].lower()] += count
    if 2 * scripts["latin"] < letters.total():
        return max(scripts, key=scripts.__getitem__)
    said = fold(text).split()
    others = {code: [w for w in said if w in little] for code, little in _other_words().items()}
    ours = max(sum(word in common_words(lang) for word in said) for lang in LANGUAGES)
    best = max(others, key=lambda code: len(others[code]))
    telling = set(others[best]).difference(*map(common_words, LANGUAGES))
    if len(telling) >= _TELLING_WORDS and len(others[best]) > ours:
        return best
    return "any" if len(set(said)) >= _LONG_TEXT and 20 * ours < len(said) else None


@cache
def _other_words() -> dict[str, frozenset[str]]:
    lists = tomllib.loads(Path(__file__).with_name("other_languages.toml").read_text("utf-8"))
    return {code: frozenset(little.split()) for code, little in lists.items()}


def user_language() -> str:
    """The language that the user chose, else that of the locale, else English."""
    if chosen := _visitor.get() or _chosen:
        return chosen
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows has no such variables, and names its locales "French_France".
    code = (next(filter(None, settings), None) or locale.getlocale()[0] or "")[:2].lower()
    return code if code in LANGUAGES else _DEFAULT


def is_language_chosen() -> bool:
    """Whether the user named a language, as against a deck or the locale."""
    return _chosen is not None


def choose_user_language(lang: str | None) -> None:
    """Have errors and notices told in `lang` from now on; None goes back to the locale."""
    global _chosen
    _chosen = lang


@contextmanager
def told_in(lang: str) -> Iterator[None]:
    """The same for one task only, as when a server has tables in several languages."""
    token = _visitor.set(lang)
    try:
        yield
    finally:
        _visitor.reset(token)


def tell(key: str, /, **fields: object) -> str:
    """A message in the user's language, for when the tale's own is not known."""
    return messages.say(user_language(), key, **fields)

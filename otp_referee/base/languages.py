"""Which language a text is in, and which one the user reads."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.text import fold

LANGUAGES = tuple(sorted(path.parent.name for path in messages.FOLDER.glob("*/language.toml")))
_DEFAULT = "en"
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


def user_language() -> str:
    """The language that the user chose, else that of the locale, else English."""
    if chosen := _visitor.get() or _chosen:
        return chosen
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows has no such variables, and names its locales "French_France".
    code = (next(filter(None, settings), None) or locale.getlocale()[0] or "")[:2].lower()
    return code if code in LANGUAGES else _DEFAULT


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

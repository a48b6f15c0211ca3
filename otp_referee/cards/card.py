"""Story cards (R1, R2), Endings (R3) and the deck that holds them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from typing import TypeVar

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, check_language, tell
from otp_referee.base.text import excerpt, fold

LONGEST_NAME = 120
_TWO_SLIPS_FROM = 6  # letters

Item = TypeVar("Item")


class Category(StrEnum):
    CHARACTER = "character"
    THING = "thing"
    PLACE = "place"
    ASPECT = "aspect"
    EVENT = "event"

    @property
    def colour(self) -> str:
        """Its colour (R1), in a shade that reads on light and dark backgrounds."""
        return _COLOURS[self]


_COLOURS = dict(zip(Category, ("#c99700", "#2e9e4f", "#e8701a", "#2f86d6", "#a25fd0"), strict=True))


@dataclass(frozen=True)
class Card:
    """A Story card. `synonyms` always count for it, and `excluded` words never do."""

    name: str
    category: Category
    interrupt: bool = False
    synonyms: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or len(self.name) > LONGEST_NAME or not fold(self.name):
            name = excerpt(str(self.name))
            raise RefereeError(tell("deck.bad_name", name=name, limit=LONGEST_NAME))
        if self.category not in list(Category):
            value = excerpt(str(self.category))
            raise RefereeError(tell("deck.choose_category", value=value, known=", ".join(Category)))
        if self.interrupt not in (True, False):
            raise _wrong_type("interrupt", self.interrupt, bool)
        # Callers may give plain strings and lists; a card has to stay hashable.
        object.__setattr__(self, "category", Category(self.category))
        object.__setattr__(self, "interrupt", bool(self.interrupt))
        for key in ("synonyms", "excluded"):
            given = getattr(self, key)
            listed = word_list(given) if isinstance(given, str) else _several(key, given, str)
            object.__setattr__(self, key, listed)


@dataclass(frozen=True)
class Deck:
    """Story cards and Endings. `lang` is None when the deck does not show its language."""

    cards: tuple[Card, ...]
    endings: tuple[str, ...] = ()
    lang: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", _several("cards", self.cards, Card))
        object.__setattr__(self, "endings", _several("endings", self.endings, str))
        object.__setattr__(self, "lang", check_language(self.lang) if self.lang else None)

    def get(self, name: str) -> Card | None:
        """The card called `name`, whatever its case, accents or article."""
        if not isinstance(name, str):
            raise _wrong_type("name", name, str)
        typed = " ".join(name.casefold().split())
        return next(filter(None, map(self._names.get, (typed, fold(name), bare_name(name)))), None)

    def find(self, name: str) -> Card:
        """As `get`, but an unknown name is an error that suggests the nearest one."""
        if card := self.get(name):
            return card
        from rapidfuzz import fuzz, process

        names = [bare_name(card.name) for card in self.cards]
        near = process.extractOne(bare_name(name), names, scorer=fuzz.ratio, score_cutoff=60)
        if near:
            guess = self.cards[near[2]].name
            raise RefereeError(tell("deck.did_you_mean", name=excerpt(name), guess=guess))
        raise RefereeError(tell("deck.unknown_card", name=excerpt(name)))

    def near_misses(self, name: str) -> list[Card]:
        """The cards whose names are a slip or two away from `name`, the nearest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typed, names = bare_name(name), [bare_name(card.name) for card in self.cards]
        slips = 1 + (len(typed) >= _TWO_SLIPS_FROM)
        near = process.extract(typed, names, scorer=OSA.distance, score_cutoff=slips)
        return [self.cards[index] for _, _, index in near]

    @cached_property
    def _names(self) -> dict[str, Card]:
        # Later keys win, so that Pêcheur and Pécheur each keep their exact name.
        keys = (bare_name, fold, str.casefold)
        return {key(card.name): card for key in keys for card in reversed(self.cards)}


def word_list(text: str) -> tuple[str, ...]:
    """The words or phrases of one cell: "axe|hatchet", "axe, hatchet", or one a line."""
    return tuple(word.strip() for word in re.split("[|,;\n]", text) if fold(word))


def category_names(*others: str) -> str:
    """The five categories and any others, in the user's language."""
    return ", ".join(tell(f"language.category.{name}") for name in (*Category, *others))


def _several(key: str, given: object, kind: type[Item]) -> tuple[Item, ...]:
    """One item stands for a list of one, and None for an empty list."""
    if given is None:
        return ()
    items = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    for item in items:
        if not isinstance(item, kind):
            raise _wrong_type(key, item, kind)
    return items


def _wrong_type(key: str, value: object, kind: type) -> RefereeError:
    shown = excerpt(repr(value))
    return RefereeError(tell("deck.wrong_type", key=key, value=shown, kind=kind.__name__))


def bare_name(name: str) -> str:
    """A card's name, folded and without its article: the key for look-ups and for R5."""
    first, _, rest = fold(name).partition(" ")
    return rest if rest and first in _articles() else fold(name)


@cache
def _articles() -> frozenset[str]:
    return frozenset(a for lang in LANGUAGES for a in messages.area(lang, "language")["articles"])

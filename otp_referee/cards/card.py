"""Story cards (R1, R2), Endings (R3) and the deck that holds them."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, tell
from otp_referee.base.text import excerpt, fold

LONGEST_NAME = 120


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
        if len(self.name) > LONGEST_NAME or not fold(self.name):
            raise RefereeError(tell("deck.bad_name", name=excerpt(self.name), limit=LONGEST_NAME))
        # Callers may give a plain string and lists; a card has to stay hashable.
        object.__setattr__(self, "category", Category(self.category))
        object.__setattr__(self, "synonyms", tuple(self.synonyms))
        object.__setattr__(self, "excluded", tuple(self.excluded))


@dataclass(frozen=True)
class Deck:
    """Story cards and Endings. `lang` is None when the deck does not show its language."""

    cards: tuple[Card, ...]
    endings: tuple[str, ...] = ()
    lang: str | None = None

    def get(self, name: str) -> Card | None:
        """The card called `name`, whatever its case, accents or article."""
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

    @cached_property
    def _names(self) -> dict[str, Card]:
        # Later keys win, so that Pêcheur and Pécheur each keep their exact name.
        keys = (bare_name, fold, str.casefold)
        return {key(card.name): card for key in keys for card in reversed(self.cards)}


def bare_name(name: str) -> str:
    """A card's name, folded and without its article: the key for look-ups and for R5."""
    first, _, rest = fold(name).partition(" ")
    return rest if rest and first in _articles() else fold(name)


@cache
def _articles() -> frozenset[str]:
    return frozenset(a for lang in LANGUAGES for a in messages.area(lang, "language")["articles"])

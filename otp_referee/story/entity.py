"""The tale's characters, things and places, and what is established about each."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from otp_referee.cards.card import Category


class Facet(StrEnum):
    """One question about an entity. A newer answer replaces the older."""

    LIFE = "life"
    WHOLENESS = "wholeness"
    HOLDING = "holding"
    FREEDOM = "freedom"
    SHAPE = "shape"
    SLEEP = "sleep"
    PLACE = "place"
    NAME = "name"
    NUMBER = "number"
    COLOUR = "colour"
    MATERIAL = "material"
    # These may have several answers at once.
    TRAIT = "trait"
    KIN = "kin"
    INABILITY = "inability"


# Each facet's pair of states: the one that holds an entity back, and the one that lifts it.
STATES = {
    Facet.LIFE: ("dead", "alive"),
    Facet.WHOLENESS: ("destroyed", "whole"),
    Facet.HOLDING: ("lost", "held"),
    Facet.FREEDOM: ("locked", "free"),
    Facet.SHAPE: ("transformed", "restored"),
    Facet.SLEEP: ("asleep", "awake"),
}
_MANY = (Facet.TRAIT, Facet.KIN, Facet.INABILITY)
_MOST_FACTS = 24


class Fact(NamedTuple):
    """`detail` completes a state: who holds the thing, or what the shape is."""

    facet: Facet
    value: str
    sentence: int
    detail: str = ""

    @property
    def hinders(self) -> bool:
        return self.facet in STATES and self.value == STATES[self.facet][0]


@dataclass(eq=False)
class Entity:
    """`category` is None for what the lexicon does not know."""

    label: str
    category: Category | None
    first_sentence: int
    gender: str | None = None
    plural: bool = False
    mentions: int = 0
    facts: dict[tuple[Facet, str], Fact] = field(default_factory=dict)

    @property
    def is_being(self) -> bool:
        return self.category is Category.CHARACTER

    def fact(self, facet: Facet) -> Fact | None:
        return self.facts.get((facet, ""))

    def learn(self, fact: Fact) -> None:
        key = fact.facet, fact.value if fact.facet in _MANY else ""
        known = self.facts.get(key)
        is_news = known is None or (known.value, known.detail) != (fact.value, fact.detail)
        if is_news and (fact.facet not in _MANY or len(self.facts) < _MOST_FACTS):
            self.facts[key] = fact

"""A face-down pile with its discards, and shuffles that can be replayed but not foreseen."""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Pile(Generic[T]):
    seed: str
    cards: tuple[T, ...] = ()
    discards: tuple[T, ...] = ()
    shuffles: int = 0

    def shuffled(self) -> "Pile[T]":
        """The discards, as a new pile."""

        # `random.shuffle` may change between Python releases, and saved games must not.
        def rank(place: int) -> bytes:
            return sha256(f"{self.seed}/{self.shuffles}/{place}".encode()).digest()

        order = sorted(range(len(self.discards)), key=rank)
        return Pile(self.seed, tuple(self.discards[i] for i in order), (), self.shuffles + 1)

    def draw(self, count: int) -> "tuple[tuple[T, ...], Pile[T]]":
        """Up to `count` cards, and what is left. An empty pile is rebuilt from its discards."""
        drawn, rest = self.cards[:count], replace(self, cards=self.cards[count:])
        if len(drawn) < count and rest.discards:
            more, rest = rest.shuffled().draw(count - len(drawn))
            drawn += more
        return drawn, rest

    def discard(self, *cards: T) -> "Pile[T]":
        return replace(self, discards=self.discards + cards)

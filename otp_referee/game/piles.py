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

    def draw(self, count: int, stirred: int = 0) -> "tuple[tuple[T, ...], Pile[T]]":
        """Up to `count` cards, and what is left. An empty pile is rebuilt from its discards.

        Each value of `stirred` but 0 stands for one more shuffle of the pile, which is worked out
        a card at a time.
        """
        drawn: list[T] = []
        pile = self
        while len(drawn) < count and (pile.cards or pile.discards):
            pile = pile if pile.cards else pile.shuffled()
            cards, place = pile.cards, 0
            if stirred:
                lot = sha256(f"{pile.seed}/{pile.shuffles}/{stirred}/{len(cards)}".encode())
                place = int.from_bytes(lot.digest()) % len(cards)
            drawn.append(cards[place])
            pile = replace(pile, cards=cards[:place] + cards[place + 1 :])
        return tuple(drawn), pile

    def discard(self, *cards: T) -> "Pile[T]":
        return replace(self, discards=self.discards + cards)

"""All that is settled before the deal: who plays, with which cards, under which variants."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, fold, printable
from otp_referee.cards.card import Deck

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
LONGEST_NAME = 30
LARGEST_HAND = 20


@dataclass(frozen=True)
class Options:
    """The variants that a table may choose. The defaults are the rulebook's game."""

    hand_size: int | None = None
    interruptions: bool = True
    endings: Literal["one", "two", "shared"] = "one"
    # An interruption by element needs a mention that matters, as a played card does.
    importance: bool = False
    # These players get a reminder where others get a penalty (R19).
    gentle: tuple[str, ...] = ()
    # Which of the referee's rulings go to a vote unasked. An appeal is always open.
    votes: Literal["close", "always", "never"] = "close"

    @property
    def endings_each(self) -> int:
        return {"shared": 0, "one": 1, "two": 2}[self.endings]

    def hand_for(self, seats: int) -> int:
        """R4, unless the table chose otherwise."""
        return max(5, 11 - seats) if self.hand_size is None else self.hand_size

    def needs(self, seats: int) -> tuple[int, int]:
        """The Story cards and the Endings that a deal takes."""
        # One more card each, for the draw that picks the first Storyteller (R5).
        return seats * (self.hand_for(seats) + 1), max(1, seats * self.endings_each)


def most_players(deck: Deck, options: Options | None = None) -> int:
    """How many players the deck can deal to: 0 if not even two."""
    for seats in range(MOST_PLAYERS, FEWEST_PLAYERS - 1, -1):
        cards, endings = (options or Options()).needs(seats)
        if len(deck.cards) >= cards and len(deck.endings) >= endings:
            return seats
    return 0


def name_fault(name: str, others: Iterable[str]) -> Literal["bad_name", "same_name"] | None:
    if not fold(name) or len(name) > LONGEST_NAME or printable(name) != name:
        return "bad_name"
    return "same_name" if fold(name) in map(fold, others) else None


def check_name(name: str, others: Iterable[str], lang: str) -> None:
    if fault := name_fault(name, others):
        shown = excerpt(printable(name))
        raise RefereeError(say(lang, f"game.setup.{fault}", name=shown, most=LONGEST_NAME))


@dataclass(frozen=True)
class Setup:
    """`players` sit in order, each with the next on their left.

    With no `deck` they hold the cards of their own box, and the game only counts their hands.
    `starters` are those who may tell first; all of them, if it is empty.
    """

    lang: str
    players: tuple[str, ...]
    deck: Deck | None = field(default=None, repr=False)
    options: Options = Options()
    seed: int = field(default_factory=lambda: secrets.randbits(128), repr=False)
    starters: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self._check_players()
        if not 1 <= self.hand_size <= LARGEST_HAND:
            raise self._error("hand_size", most=LARGEST_HAND)
        if self.deck:
            self._check_deck(self.deck)

    @property
    def hand_size(self) -> int:
        return self.options.hand_for(len(self.players))

    def drawn_by_lot(self) -> "Setup":
        """With one starter, where the game has no cards to cut with (R5)."""
        if self.deck:
            return self
        starters = self.starters or self.players
        lot = int.from_bytes(sha256(f"{self.seed}/lot".encode()).digest())
        return replace(self, starters=(starters[lot % len(starters)],))

    def _check_players(self) -> None:
        if not FEWEST_PLAYERS <= len(self.players) <= MOST_PLAYERS:
            raise self._error("players", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
        for seat, name in enumerate(self.players):
            check_name(name, self.players[:seat], self.lang)
        for name in (*self.options.gentle, *self.starters):
            if name not in self.players:
                raise self._error("stranger", name=excerpt(name))

    def _check_deck(self, deck: Deck) -> None:
        seats = len(self.players)
        if seats > most_players(deck, self.options):
            cards, endings = self.options.needs(seats)
            held = {"has_cards": len(deck.cards), "has_endings": len(deck.endings)}
            raise self._error("small_deck", players=seats, cards=cards, endings=endings, **held)

    def _error(self, key: str, **fields: object) -> RefereeError:
        return RefereeError(say(self.lang, f"game.setup.{key}", **fields))

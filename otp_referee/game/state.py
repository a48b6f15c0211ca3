"""A game at one moment. It holds every secret: players get a `View` instead."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from otp_referee.cards.card import Card
from otp_referee.game.moves import Claim, Rule
from otp_referee.game.piles import Pile
from otp_referee.game.setup import Setup


@dataclass(frozen=True)
class Sentence:
    teller: str
    text: str
    start: float | None = None
    end: float | None = None
    struck: bool = False


@dataclass(frozen=True)
class Laid:
    """A card in the line (R7), with the sentence and the words that it was laid on, if any."""

    card: Card
    player: str
    interrupting: bool = False
    sentence: int | None = None
    span: tuple[int, int] | None = None


@dataclass(frozen=True)
class Dispute:
    """A claim that waits for the referee's `ruling`, and then for the `voters`, if there are any.

    `sentences` are those that it may rest on, and `against` is the other player involved.
    """

    claim: Claim
    sentences: tuple[int, ...] = ()
    against: str | None = None
    ruling: Rule | None = None
    voters: tuple[str, ...] = ()
    votes: tuple[tuple[str, bool], ...] = ()

    @property
    def awaited(self) -> tuple[str, ...]:
        cast = dict(self.votes)
        return tuple(voter for voter in self.voters if voter not in cast)


@dataclass(frozen=True)
class State:
    """In a hand, None is a card of the players' own box, which the game has not seen."""

    setup: Setup
    teller: str
    hands: Mapping[str, tuple[Card | None, ...]]
    endings: Mapping[str, tuple[str | None, ...]]
    story_pile: Pile[Card]
    ending_pile: Pile[str]
    shared_ending: str | None = None
    tale: tuple[Sentence, ...] = ()
    line: tuple[Laid, ...] = ()
    # The first sentence that is still open to cards and challenges (R20).
    open_from: int = 0
    # The card that the Storyteller has just played (R12).
    just_played: Laid | None = None
    # The card that an upheld challenge has called into question (R17).
    questioned: Laid | None = None
    may_discard: str | None = None
    dispute: Dispute | None = None
    # What an appeal goes back to: the game just before the referee's last ruling took effect.
    before_ruling: "State | None" = field(default=None, repr=False)
    winner: str | None = None
    closing: str | None = None

    @property
    def open_sentences(self) -> tuple[int, ...]:
        """What the Storyteller said that others may still interrupt or challenge."""
        return tuple(
            index
            for index, sentence in enumerate(self.tale[self.open_from :], self.open_from)
            if sentence.teller == self.teller and not sentence.struck
        )

    @property
    def unpaid_sentences(self) -> tuple[int, ...]:
        """The open sentences that have not paid for a card (R8)."""
        paid = self.just_played.sentence if self.just_played else None
        return tuple(index for index in self.open_sentences if index != paid)

    def opens_category(self, card: Card) -> bool:
        """Whether `card` may interrupt whatever its element (R12)."""
        played = self.just_played
        return card.interrupt and played is not None and played.card.category == card.category

    @property
    def next_starters(self) -> tuple[str, ...]:
        """Those who hold most cards (R6)."""
        most = max(map(len, self.hands.values()))
        return tuple(player for player in self.setup.players if len(self.hands[player]) == most)

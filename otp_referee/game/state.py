"""A game at one moment. It holds every secret: players get a `View` instead."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from otp_referee.cards.card import Card
from otp_referee.game.events import Event
from otp_referee.game.moves import Challenge, Claim, Interrupt, Play, Rule
from otp_referee.game.piles import Pile
from otp_referee.game.setup import Setup

# A ruling can be appealed until more sentences than this have been told after it.
APPEAL_SENTENCES = 2


@dataclass(frozen=True)
class Sentence:
    """One that is `struck` is out of the tale, and so is all that was set `aside` as table talk."""

    teller: str
    text: str
    start: float | None = None
    end: float | None = None
    struck: bool = False
    aside: bool = False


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

    `event` announced it. `sentences` are those that it may rest on, and `against` is the other
    player involved.
    """

    claim: Claim
    event: Event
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
class Appealable:
    """A ruling of the referee's, with the game just `before` it took effect.

    It is `followed` once a card has moved since.
    """

    number: int
    before: "State" = field(repr=False)
    followed: bool = False

    @property
    def dispute(self) -> Dispute:
        assert self.before.dispute
        return self.before.dispute


@dataclass(frozen=True)
class State:
    """In a hand, None is a card of the players' own box, which the game has not seen.

    `setup` is the deal. People come and go, so `hands` says who sits here now, and in what order.
    """

    setup: Setup
    teller: str
    hands: Mapping[str, tuple[Card | None, ...]]
    endings: Mapping[str, tuple[str | None, ...]]
    story_pile: Pile[Card]
    ending_pile: Pile[str]
    shared_ending: str | None = None
    gentle: tuple[str, ...] = ()
    tale: tuple[Sentence, ...] = ()
    line: tuple[Laid, ...] = ()
    # The first sentence that is still open to cards and challenges (R20).
    open_from: int = 0
    # The card that the Storyteller has just played (R12).
    just_played: Laid | None = None
    # The card that an upheld challenge has called into question (R17).
    questioned: Laid | None = None
    # The sentence that the challenge was about.
    faulted: int | None = None
    may_discard: str | None = None
    dispute: Dispute | None = None
    rulings: int = 0
    appealable: tuple[Appealable, ...] = ()
    # The ruling that the table is voting on, if it was appealed.
    appealed: Appealable | None = None
    # For a card or a ground that the table voted down, the first sentence that it did not vote on.
    voted_down: Mapping[tuple[str, str], int] = field(default_factory=dict)
    # Whether the appeal put cards back that a player has seen.
    exposed: bool = False
    # How often such cards were shuffled in (`Pile.draw`). The position is the same for it.
    stirred: int = field(default=0, compare=False)
    winner: str | None = None
    closing: str | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.hands)

    def left_of(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    @property
    def hears_tale(self) -> bool:
        """Whether what is said aloud is the tale. A Storyteller talks on over their own card."""
        dispute = self.dispute
        own_card = dispute and isinstance(dispute.claim, Play) and not dispute.voters
        return not self.winner and bool(own_card or not dispute)

    @property
    def late_hand(self) -> int:
        """How many cards a latecomer gets: they start level with whoever is furthest behind."""
        return max(1, min(self.setup.hand_size, max(map(len, self.hands.values()))))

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

    def sentences_for(self, claim: Play | Interrupt | Challenge) -> tuple[int, ...]:
        """Those that a claim may rest on. The table's vote is final (R21)."""
        sentences = self.unpaid_sentences if isinstance(claim, Play) else self.open_sentences
        first = self.voted_down.get(subject(claim), 0)
        return tuple(index for index in sentences if index >= first)

    @property
    def open_appeals(self) -> tuple[Appealable, ...]:
        """The rulings that can be put to a vote now, the latest last."""
        recent = (each for each in self.appealable if self.is_recent(len(each.before.tale)))
        return () if self.dispute else tuple(recent)

    def is_recent(self, length: int) -> bool:
        """Whether the tale has hardly moved on since it had that length. Table talk is no move."""
        return sum(not each.aside for each in self.tale[length:]) <= APPEAL_SENTENCES

    def has_same_piles(self, other: "State") -> bool:
        return self.story_pile is other.story_pile and self.ending_pile is other.ending_pile

    def opens_category(self, card: Card) -> bool:
        """Whether `card` may interrupt whatever its element (R12)."""
        played = self.just_played
        return card.interrupt and played is not None and played.card.category == card.category

    @property
    def next_starters(self) -> tuple[str, ...]:
        """Those who hold most cards (R6)."""
        most = max(map(len, self.hands.values()))
        return tuple(player for player in self.players if len(self.hands[player]) == most)


def subject(claim: Play | Interrupt | Challenge) -> tuple[str, str]:
    """What a vote on the claim settles, whoever made it."""
    return claim.kind, claim.ground if isinstance(claim, Challenge) else claim.card.name.casefold()

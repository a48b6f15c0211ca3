"""What can be done in a game. `kind` names each move in a saved game and on the wire."""

from dataclasses import dataclass, field
from typing import Literal

from otp_referee.cards.card import Card


@dataclass(frozen=True)
class Tell:
    """One sentence of the tale (R7). `start` and `end` are seconds, if it was spoken.

    With `aside` it is table talk, which is kept in sight, and out of the tale until restored.
    """

    player: str
    text: str = ""
    start: float | None = None
    end: float | None = None
    aside: bool = False
    kind: Literal["tell"] = field(default="tell", repr=False)


@dataclass(frozen=True)
class Play:
    """The Storyteller lays down a card (R7 to R9)."""

    player: str
    card: Card
    kind: Literal["play"] = field(default="play", repr=False)


@dataclass(frozen=True)
class Interrupt:
    """By element (R11) or by category (R12). With no `by`, the category if it is open."""

    player: str
    card: Card
    by: Literal["element", "category"] | None = None
    kind: Literal["interrupt"] = field(default="interrupt", repr=False)


@dataclass(frozen=True)
class Challenge:
    """On a `Ground` (R16). `pause` is the length of a silence, if someone timed it.

    For a contradiction, `against` is the earlier sentence that the challenger has in mind.
    """

    player: str
    ground: str
    pause: float | None = None
    against: int | None = None
    kind: Literal["challenge"] = field(default="challenge", repr=False)


@dataclass(frozen=True)
class SendBack:
    """After an upheld challenge: the last card played had no place in the tale (R17)."""

    player: str
    kind: Literal["send_back"] = field(default="send_back", repr=False)


@dataclass(frozen=True)
class End:
    """The Storyteller plays an Ending (R22)."""

    player: str
    ending: str
    kind: Literal["end"] = field(default="end", repr=False)


@dataclass(frozen=True)
class Pass:
    """R10. The turn moves on at once, and `Discard` stays open until the next card is down."""

    player: str
    kind: Literal["pass"] = field(default="pass", repr=False)


@dataclass(frozen=True)
class Discard:
    """After a pass (R10). Players who hold their own box's cards name none."""

    player: str
    card: Card | None = None
    kind: Literal["discard"] = field(default="discard", repr=False)


@dataclass(frozen=True)
class Vote:
    """For or against the claim in dispute (R21)."""

    player: str
    upheld: bool
    kind: Literal["vote"] = field(default="vote", repr=False)


@dataclass(frozen=True)
class CloseVote:
    """Count the votes cast so far, without waiting for the others."""

    kind: Literal["close_vote"] = field(default="close_vote", repr=False)


@dataclass(frozen=True)
class Appeal:
    """Put a ruling to a vote: the last one, unless `ruling` gives the number of another.

    Should cards go back to a pile, it is shuffled. Games of format 1 were played without that.
    """

    ruling: int | None = None
    shuffle: bool = True
    kind: Literal["appeal"] = field(default="appeal", repr=False)


@dataclass(frozen=True)
class Strike:
    """Take a sentence out of the tale. It keeps its index."""

    sentence: int
    kind: Literal["strike"] = field(default="strike", repr=False)


@dataclass(frozen=True)
class Restore:
    """Bring a struck sentence back."""

    sentence: int
    kind: Literal["restore"] = field(default="restore", repr=False)


@dataclass(frozen=True)
class Correct:
    """Give a sentence other words. Rulings already made on it stand."""

    sentence: int
    text: str
    kind: Literal["correct"] = field(default="correct", repr=False)


@dataclass(frozen=True)
class Join:
    """Deal a latecomer in, in the last seat, with as many cards as the largest hand."""

    player: str
    kind: Literal["join"] = field(default="join", repr=False)


@dataclass(frozen=True)
class Leave:
    """Deal a player out. Their cards are discarded, and what they told stays."""

    player: str
    kind: Literal["leave"] = field(default="leave", repr=False)


@dataclass(frozen=True)
class Rename:
    player: str
    name: str
    kind: Literal["rename"] = field(default="rename", repr=False)


@dataclass(frozen=True)
class Recount:
    """With the players' own box: say how many Story cards a hand really holds."""

    player: str
    cards: int
    kind: Literal["recount"] = field(default="recount", repr=False)


@dataclass(frozen=True)
class HandOver:
    """With the players' own box: say who is really telling. Nobody draws."""

    player: str
    kind: Literal["hand_over"] = field(default="hand_over", repr=False)


@dataclass(frozen=True)
class Rule:
    """The referee's ruling on the claim in dispute. `upheld` is the likelier side even if `close`.

    `sentence` is the one that it rests on, and `span` the words in it. `teachable` says that a
    vote the other way may be a lesson about words. `against` is the earlier sentence that a
    contradiction most likely goes against.
    """

    upheld: bool
    reason: str = ""
    close: bool = False
    confidence: float | None = None
    sentence: int | None = None
    span: tuple[int, int] | None = None
    teachable: bool = False
    against: int | None = None
    kind: Literal["rule"] = field(default="rule", repr=False)


# A claim opens a dispute, which a ruling or a vote settles.
Claim = Play | Interrupt | Challenge | SendBack | End
PlayerMove = Claim | Tell | Pass | Discard | Vote
TaleChange = Strike | Restore | Correct
SeatChange = Join | Leave | Rename | Recount | HandOver
TableMove = CloseVote | Appeal | TaleChange | SeatChange
Move = PlayerMove | TableMove | Rule

"""What a table writes down: the game's moves, and two entries of its own."""

from dataclasses import dataclass, field
from typing import Literal

from otp_referee.game.moves import Move
from otp_referee.rulings.challenges.challenge import Challenge
from otp_referee.verdict import Mention


@dataclass(frozen=True)
class Heard:
    """What the referee noticed in a sentence. It looks for the whole deck, so no hand shows."""

    sentence: int
    mentions: tuple[Mention, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    kind: Literal["heard"] = field(default="heard", repr=False)


@dataclass(frozen=True)
class Undo:
    """Take back the last thing that a player did, and the ruling on it."""

    kind: Literal["undo"] = field(default="undo", repr=False)


Entry = Move | Heard | Undo

"""What a table writes down: the game's moves, and entries of its own."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator

from otp_referee.game.moves import Move
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.referee.verdict import Mention


def _with_against(fields: object) -> object:
    """A saved game leaves out what is null."""
    return {"against": None} | fields if isinstance(fields, dict) else fields


@dataclass(frozen=True)
class Heard:
    """What the referee noticed in a sentence. It looks for the whole deck, so no hand shows."""

    sentence: int
    mentions: tuple[Mention, ...] = ()
    challenges: tuple[Annotated[Challenge, BeforeValidator(_with_against)], ...] = ()
    kind: Literal["heard"] = field(default="heard", repr=False)


@dataclass(frozen=True)
class Undo:
    """Take back the last thing that a player did, and the ruling on it. See `Appeal.shuffle`."""

    shuffle: bool = True
    kind: Literal["undo"] = field(default="undo", repr=False)


@dataclass(frozen=True)
class Redo:
    """Put back what the last undo took."""

    kind: Literal["redo"] = field(default="redo", repr=False)


@dataclass(frozen=True)
class Title:
    text: str
    kind: Literal["title"] = field(default="title", repr=False)


Entry = Move | Heard | Undo | Redo | Title

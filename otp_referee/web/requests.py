"""What a page may ask over its socket. `do` names the request, and the answer bears its `id`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from otp_referee.cards.card import LONGEST_NAME, Category
from otp_referee.game.grounds import Ground
from otp_referee.referee.options import Strictness
from otp_referee.web.plan import Cards, HandSize, Language, Votes

CardName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")
    id: int | None = None


class Hello(_Request):
    """The first message of a socket. `rate` is a microphone's, in samples a second."""

    token: str
    rate: int = 16_000


class _ByPlayer(_Request):
    """The table screen names the `player` for whom it acts. A phone acts for its own."""

    player: str | None = None


class Tell(_ByPlayer):
    do: Literal["tell"]
    text: str


class Lay(_ByPlayer):
    """`category` and `interrupt` describe a card of the players' own box."""

    do: Literal["play", "interrupt"]
    card: CardName
    category: Category | None = None
    interrupt: bool | None = None


class Discard(_ByPlayer):
    do: Literal["discard"]
    card: CardName | None = None


class Challenge(_ByPlayer):
    do: Literal["challenge"]
    ground: Ground


class End(_ByPlayer):
    do: Literal["end"]
    ending: str


class Vote(_ByPlayer):
    do: Literal["vote"]
    upheld: bool


class Plain(_ByPlayer):
    do: Literal["pass", "send_back", "appeal"]


class Typing(_Request):
    do: Literal["typing"]


class Ask(_Request):
    """Does that count? For a table with its own box."""

    do: Literal["ask"]
    card: CardName


class KnownCards(_Request):
    do: Literal["known_cards"]


class Choose(_Request):
    """Only the fields that are given change."""

    do: Literal["choose"]
    lang: Language = "en"
    cards: Cards = "ours"
    strictness: Strictness = Strictness.NORMAL
    hints: bool = True
    votes: Votes = "close"
    hand_size: HandSize | None = None
    first: str | None = None


class Seating(_Request):
    do: Literal["add_seat", "remove_seat", "move_up", "gentle", "not_gentle", "free_seat"]
    name: str


class Strike(_Request):
    do: Literal["strike"]
    sentence: int


class Hosting(_Request):
    do: Literal["deal", "undo", "close_vote", "retry", "lobby", "close"]


Move = Tell | Lay | Discard | Challenge | End | Vote | Plain
HostRequest = Choose | Seating | Strike | Hosting
Request = Move | Typing | Ask | KnownCards | HostRequest
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])

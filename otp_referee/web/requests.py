"""What a page may ask over its socket. `do` names the request, and the answer bears its `id`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from otp_referee.cards.card import LONGEST_NAME, Category
from otp_referee.game.grounds import Ground
from otp_referee.referee.options import Strictness
from otp_referee.web.room_setup import Cards, Choices, HandSize, Language, Votes

CardName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")
    id: int | None = None
    # The `name` and the `moment` of the game in the picture that the request was made on.
    game: str | None = None
    seen: int | None = None


class Hello(_Request):
    """The first message of a socket. `rate` is a microphone's, in samples a second.

    To `look` in without playing takes the server's own computer, or its host's key as the token.
    """

    token: str
    rate: int = 16_000
    look: bool = False


class _ByPlayer(_Request):
    """The table screen names the `player` for whom it acts. A phone acts for its own."""

    player: str | None = None


class Tell(_ByPlayer):
    do: Literal["tell"]
    text: str


class BoxCard(_Request):
    """`category` and `interrupt` describe a card of the players' own box."""

    card: CardName
    category: Category | None = None
    interrupt: bool | None = None


class Lay(_ByPlayer, BoxCard):
    do: Literal["play", "interrupt"]


class Discard(_ByPlayer):
    do: Literal["discard"]
    card: CardName | None = None


class Challenge(_ByPlayer):
    do: Literal["challenge"]
    ground: Ground
    against: int | None = None


class End(_ByPlayer):
    do: Literal["end"]
    ending: str


class Vote(_ByPlayer):
    do: Literal["vote"]
    upheld: bool


class Appeal(_ByPlayer):
    do: Literal["appeal"]
    ruling: int | None = None


class Plain(_ByPlayer):
    do: Literal["pass", "send_back"]


class Mend(_Request):
    """The table screen mends any sentence, and a phone its player's own."""

    do: Literal["strike", "restore", "correct"]
    sentence: int
    text: str = ""


class Signal(_Request):
    """What a page's user is doing."""

    do: Literal["typing", "asking", "done_asking"]


class Ask(BoxCard):
    """Does that count? For a table with its own box."""

    do: Literal["ask"]


class Look(_Request):
    """For what is too large to be in every picture."""

    do: Literal["tale", "contradiction", "known_cards", "deck", "box"]


class Choose(_Request):
    """Only the fields that are given change."""

    do: Literal["choose"]
    lang: Language = "en"
    cards: Cards = "ours"
    strictness: Strictness = Choices.strictness
    hints: bool = Choices.hints
    votes: Votes = Choices.votes
    hand_size: HandSize | None = None
    first: str | None = None


class Seating(_Request):
    """During a game, to add or remove a seat deals its player in or out."""

    do: Literal[
        "add_seat",
        "remove_seat",
        "deal_in",
        "hand_over",
        "free_seat",
        "move_up",
        "gentle",
        "not_gentle",
    ]
    name: str


class Rename(_Request):
    do: Literal["rename"]
    name: str
    to: str


class Recount(_Request):
    do: Literal["recount"]
    name: str
    cards: int


class Title(_Request):
    do: Literal["title"]
    title: str


class Teach(_Request):
    """With no `counts`, the lesson is forgotten."""

    do: Literal["teach"]
    card: CardName
    words: str
    counts: bool | None = None


class Keep(_Request):
    """Correct a `card` of the box."""

    do: Literal["keep"]
    card: CardName
    name: CardName
    category: Category
    interrupt: bool


class Forget(_Request):
    do: Literal["forget"]
    card: CardName


class Hosting(_Request):
    do: Literal["deal", "undo", "redo", "close_vote", "retry", "lobby", "close"]


Move = Tell | Lay | Discard | Challenge | End | Vote | Appeal | Plain
Query = Ask | Look
HostRequest = Choose | Seating | Rename | Recount | Title | Teach | Keep | Forget | Hosting
Request = Move | Mend | Signal | Query | HostRequest
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])

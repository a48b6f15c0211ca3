"""Who sits at a table and what its host chose: all that is not in the game's own log."""

import json
import secrets
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from otp_referee.base.decoding import unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, tell
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, fold, printable
from otp_referee.cards.card import Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game.setup import LARGEST_HAND, LONGEST_NAME, MOST_PLAYERS, Options, Setup
from otp_referee.referee.options import Strictness
from otp_referee.table.saved import write_whole

VERSION = 1

Language = Annotated[str, AfterValidator(check_language)]
Cards = Literal["ours", "file", "box"]
Votes = Literal["close", "always", "never"]
HandSize = Annotated[int, Field(ge=1, le=LARGEST_HAND)]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    """What is kept of a token, so that a table's file opens no seat."""
    return sha256(token.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Seat:
    """With no `digest`, the seat waits for a phone."""

    name: str
    digest: str | None = None
    gentle: bool = False


@dataclass(frozen=True)
class Choices:
    lang: Language
    cards: Cards = "ours"
    strictness: Strictness = Strictness.NORMAL
    hints: bool = True
    votes: Votes = "close"
    hand_size: HandSize | None = None
    first: str | None = None


@dataclass(frozen=True)
class Plan:
    """`game` names a file in the folder of games. `book` is the secret in a storybook's link."""

    code: str
    host: str
    choices: Choices
    seats: tuple[Seat, ...] = ()
    upload: Deck | None = None
    upload_name: str = ""
    game: str | None = None
    book: str = field(default_factory=new_token)
    version: int = VERSION

    @property
    def deck(self) -> Deck | None:
        ours = built_in_deck(self.choices.lang)
        return {"ours": ours, "file": self.upload, "box": None}[self.choices.cards]

    def setup(self) -> Setup:
        choices, names = self.choices, tuple(seat.name for seat in self.seats)
        if choices.cards == "file" and not self.upload:
            raise self.error("no_upload")
        gentle = tuple(seat.name for seat in self.seats if seat.gentle)
        options = Options(choices.hand_size, gentle=gentle, votes=choices.votes)
        starters = tuple(name for name in names if name == choices.first)
        return Setup(choices.lang, names, self.deck, options, starters=starters)

    def seat(self, name: str) -> Seat:
        if seat := self._find(name):
            return seat
        raise RefereeError(say(self.choices.lang, "game.setup.stranger", name=excerpt(name)))

    def seating(self, name: str, held_by: str | None) -> tuple["Plan", Seat]:
        """With one more player or, if a seat of that name waits for a phone, with it taken."""
        lang, name = self.choices.lang, " ".join(printable(name).split())
        if not fold(name) or len(name) > LONGEST_NAME:
            cause = say(lang, "game.setup.bad_name", name=excerpt(name), most=LONGEST_NAME)
            raise RefereeError(cause)
        if seat := self._find(name):
            if seat.digest or not held_by:
                raise self.error("name_taken", name=seat.name)
            seat = replace(seat, digest=held_by)
            return self.with_seat(seat), seat
        if self.game:
            raise self.error("begun")
        if len(self.seats) >= MOST_PLAYERS:
            raise self.error("full", most=MOST_PLAYERS)
        seat = Seat(name, held_by)
        return replace(self, seats=(*self.seats, seat)), seat

    def with_seat(self, seat: Seat) -> "Plan":
        return replace(self, seats=tuple(seat if s.name == seat.name else s for s in self.seats))

    def error(self, key: str, **fields: object) -> RefereeError:
        return RefereeError(say(self.choices.lang, f"web.error.{key}", **fields))

    def _find(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats if fold(seat.name) == fold(name)), None)


_PLAN = TypeAdapter(Plan)


def write_plan(plan: Plan, path: Path) -> None:
    write_whole(path, _PLAN.dump_json(plan) + b"\n")


def read_plan(path: Path) -> Plan:
    try:
        content = path.read_bytes()
        if (version := json.loads(content)["version"]) != VERSION:
            raise RefereeError(tell("web.server.newer", name=path, version=excerpt(str(version))))
        return _PLAN.validate_json(content)
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, TypeError, KeyError):
        raise RefereeError(tell("web.server.damaged", name=path)) from None

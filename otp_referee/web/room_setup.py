"""Who sits at a table and what its host chose: all that is not in the game's own log."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from otp_referee.base.decoding import unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.files import write_whole
from otp_referee.base.languages import check_language, tell
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, fold, printable
from otp_referee.cards.card import Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game.setup import LARGEST_HAND, MOST_PLAYERS, Options, Setup, check_name
from otp_referee.referee.options import Strictness
from otp_referee.table.saved.folder import games_folder
from otp_referee.table.settings import Settings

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
    strictness: Strictness = Settings.strictness
    hints: bool = Settings.hints
    votes: Votes = Options.votes
    hand_size: HandSize | None = None
    first: str | None = None


@dataclass(frozen=True)
class RoomSetup:
    """`host` and `screens` are the digests of the table screens' tokens.

    `game` names a file in the folder of games. A seat that is not in that game waits to be dealt
    in. Only older files have `book`, the secret in the link that was given out for `book_game`.
    """

    code: str
    host: str
    choices: Choices
    seats: tuple[Seat, ...] = ()
    upload: Deck | None = None
    upload_name: str = ""
    game: str | None = None
    screens: tuple[str, ...] = ()
    upload_notes: tuple[str, ...] = ()
    book: str | None = None
    book_game: str | None = None
    version: int = VERSION

    @property
    def deck(self) -> Deck | None:
        ours = built_in_deck(self.choices.lang)
        return {"ours": ours, "file": self.upload, "box": None}[self.choices.cards]

    def is_screen(self, held: str) -> bool:
        return held in (self.host, *self.screens)

    def first_book(self, secret: str) -> list[Path]:
        if not (self.book and self.book_game and digest(secret) == digest(self.book)):
            return []
        return [path for path in [games_folder() / self.book_game] if path.exists()]

    def game_setup(self) -> Setup:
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

    def seating(self, name: str, held_by: str | None) -> tuple["RoomSetup", Seat]:
        """With one more player or, if a seat of that name waits for a phone, with it taken."""
        lang, name = self.choices.lang, " ".join(printable(name).split())
        check_name(name, (), lang)
        if seat := self._find(name):
            if seat.digest or not held_by:
                raise self.error("name_taken", name=seat.name)
            seat = replace(seat, digest=held_by)
            return self.with_seat(seat), seat
        if len(self.seats) >= MOST_PLAYERS:
            raise self.error("full", most=MOST_PLAYERS)
        seat = Seat(name, held_by)
        return replace(self, seats=(*self.seats, seat)), seat

    def with_seat(self, seat: Seat) -> "RoomSetup":
        return replace(self, seats=tuple(seat if s.name == seat.name else s for s in self.seats))

    def without(self, name: str) -> "RoomSetup":
        return replace(self, seats=tuple(seat for seat in self.seats if seat.name != name))

    def with_players(self, players: Iterable[str]) -> "RoomSetup":
        """With a seat for each of them. A new one waits for a phone."""
        missing = (Seat(name) for name in players if not self._find(name))
        return replace(self, seats=(*self.seats, *missing))

    def freeing(self, name: str, but: str) -> "RoomSetup":
        """Without any seat of that name, other than `but`."""
        seat = self._find(name)
        return self.without(seat.name) if seat and seat.name != but else self

    def renaming(self, old: str, new: str) -> "RoomSetup":
        choices = self.choices
        check_name(new, (seat.name for seat in self.without(old).seats), choices.lang)
        seats = tuple(replace(s, name=new) if s.name == old else s for s in self.seats)
        first = new if choices.first == old else choices.first
        return replace(self, seats=seats, choices=replace(choices, first=first))

    def error(self, key: str, **fields: object) -> RefereeError:
        return RefereeError(say(self.choices.lang, f"web.error.{key}", **fields))

    def _find(self, name: str) -> Seat | None:
        return next((seat for seat in self.seats if fold(seat.name) == fold(name)), None)


_SETUP = TypeAdapter(RoomSetup)


def write_setup(setup: RoomSetup, path: Path) -> None:
    write_whole(path, _SETUP.dump_json(setup) + b"\n", overwrite=True)


def read_setup(path: Path) -> RoomSetup:
    try:
        content = path.read_bytes()
        if (version := json.loads(content)["version"]) != VERSION:
            raise RefereeError(tell("web.server.newer", name=path, version=excerpt(str(version))))
        setup = _SETUP.validate_json(content)
        return replace(setup, book_game=setup.book_game or (setup.book and setup.game))
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, TypeError, KeyError):
        raise RefereeError(tell("web.server.damaged", name=path)) from None

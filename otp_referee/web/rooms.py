"""All the tables of a server, by their codes."""

import asyncio
import secrets
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.messages import say
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.table.saved.folder import data_folder, games_folder
from otp_referee.table.table import Table
from otp_referee.web import limits
from otp_referee.web.room import Room
from otp_referee.web.room_setup import Choices, RoomSetup, Seat, digest, new_token, read_setup

# No vowel, so that a code spells no word.
_LETTERS = "BCDFGHJKLMNPRSTVXZ"
_CODE_LENGTH, _TICKET_LENGTH = 4, 6


class Rooms:
    def __init__(self, seed: int | None = None) -> None:
        self._folder = data_folder() / "tables"
        self._seed = seed
        self._rooms: dict[str, Room] = {}
        # Each ticket's table, and when it lapses.
        self._tickets: dict[str, tuple[str, float]] = {}
        # Held while a saved game is taken off the shelf, so that it gets one table and not two.
        self.shelving = asyncio.Lock()

    @property
    def open_rooms(self) -> list[Room]:
        return [room for room in self._rooms.values() if not room.closed]

    def find(self, code: str) -> Room | None:
        room = self._rooms.get(code.upper())
        return room if room and not room.closed else None

    def playing(self, name: str) -> Room | None:
        """The room that has this saved game on its table."""
        return next((room for room in self.open_rooms if room.game_name == name), None)

    def ticket(self, room: Room) -> str:
        """Letters that make one other browser this table's screen."""
        now, ticket = time.monotonic(), _letters(_TICKET_LENGTH)
        self._tickets = {key: held for key, held in self._tickets.items() if held[1] > now}
        self._tickets[ticket] = room.setup.code, now + limits.TICKET_SECONDS
        return ticket

    def redeem(self, ticket: str) -> str:
        """The code of the ticket's table, or an empty one."""
        code, lapses = self._tickets.pop(ticket.upper(), ("", 0.0))
        return code if time.monotonic() < lapses else ""

    def resume(self) -> Iterator[str]:
        """Bring back the tables of the last run, and yield a line for each mishap."""
        for path in sorted(self._folder.glob("*.json")):
            try:
                room = self._read(path)
            except RefereeError as error:
                yield tell("web.server.not_resumed", code=path.stem, cause=error)
                continue
            if time.time() - room.last_seen > limits.KEPT_SECONDS:
                room.close()
                continue
            self._rooms[room.setup.code] = room
            if room.table and room.table.torn_line:
                yield tell("table.saved.torn", name=room.table.path, line=room.table.torn_line)

    async def open(self, choices: Choices) -> tuple[Room, str]:
        """A new table, and its host's token."""
        self._make_room(choices.lang)
        while True:
            code = _letters(_CODE_LENGTH)
            path = self._folder / f"{code}.json"
            if code not in self._rooms and not path.exists():
                break
        token = new_token()
        room = self._rooms[code] = Room(
            RoomSetup(code, digest(token), choices), path, None, self._seed
        )
        try:
            await room.adopt(room.setup, None)
        except RefereeError:
            del self._rooms[code]
            raise
        return room, token

    async def reopen(self, path: Path) -> tuple[Room, str]:
        """As `open`, for a saved game. Its seats wait for their players' phones."""
        table = await asyncio.to_thread(Table.resume, path, user_box=True)
        deck, options, state = table.setup.deck, table.setup.options, table.state
        upload = None if deck == built_in_deck(table.lang) else deck
        room, token = await self.open(
            Choices(
                table.lang,
                "file" if upload else "ours" if deck else "box",
                table.settings.strictness,
                table.settings.hints,
                options.votes,
                options.hand_size,
            )
        )
        seats = tuple(Seat(name, gentle=name in state.gentle) for name in state.players)
        setup = replace(
            room.setup, seats=seats, upload=upload, upload_name=path.stem, game=path.name
        )
        await room.adopt(setup, table)
        return room, token

    def _read(self, path: Path) -> Room:
        setup, table = read_setup(path), None
        if setup.game:
            table = Table.resume(games_folder() / setup.game, user_box=True)
            setup = setup.with_players(table.state.players)
        room = Room(setup, path, table, self._seed)
        room.last_seen = max(p.stat().st_mtime for p in (path, table.path if table else None) if p)
        return room

    def _make_room(self, lang: str) -> None:
        self._rooms = {room.setup.code: room for room in self.open_rooms}
        if len(self._rooms) < limits.MOST_TABLES:
            return
        idle = time.time() - limits.IDLE_SECONDS
        empty = [room for room in self.open_rooms if not room.guests and room.last_seen < idle]
        if not empty:
            raise RefereeError(say(lang, "web.error.many_tables", most=limits.MOST_TABLES))
        min(empty, key=lambda room: room.last_seen).close()


def _letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))

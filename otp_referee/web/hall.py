"""All the tables of a server, by their codes."""

import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.messages import say
from otp_referee.table.settings import data_folder
from otp_referee.table.table import Table
from otp_referee.web import limits
from otp_referee.web.plan import Choices, Plan, digest, new_token, read_plan
from otp_referee.web.room import Room

# No vowel, so that a code spells no word.
_LETTERS = "BCDFGHJKLMNPRSTVXZ"
_CODE_LENGTH = 4


class Hall:
    def __init__(self, seed: int | None = None) -> None:
        self._folder = data_folder() / "tables"
        self._seed = seed
        self._rooms: dict[str, Room] = {}

    @property
    def rooms(self) -> list[Room]:
        return [room for room in self._rooms.values() if not room.closed]

    def find(self, code: str) -> Room | None:
        room = self._rooms.get(code.upper())
        return room if room and not room.closed else None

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
            self._rooms[room.plan.code] = room
            if room.table and room.table.torn_line:
                yield tell("table.saved.torn", name=room.table.path, line=room.table.torn_line)

    async def open(self, choices: Choices) -> tuple[Room, str]:
        """A new table, and its host's token."""
        self._make_room(choices.lang)
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
            path = self._folder / f"{code}.json"
            if code not in self._rooms and not path.exists():
                break
        token = new_token()
        room = self._rooms[code] = Room(Plan(code, digest(token), choices), path, None, self._seed)
        try:
            await room.adopt(room.plan, None)
        except RefereeError:
            del self._rooms[code]
            raise
        return room, token

    def _read(self, path: Path) -> Room:
        plan, table = read_plan(path), None
        if plan.game:
            table = Table.resume(data_folder() / "games" / plan.game, user_box=True)
        room = Room(plan, path, table, self._seed)
        room.last_seen = max(p.stat().st_mtime for p in (path, table.path if table else None) if p)
        return room

    def _make_room(self, lang: str) -> None:
        self._rooms = {room.plan.code: room for room in self.rooms}
        if len(self._rooms) < limits.MOST_TABLES:
            return
        idle = time.time() - limits.IDLE_SECONDS
        empty = [room for room in self.rooms if not room.guests and room.last_seen < idle]
        if not empty:
            raise RefereeError(say(lang, "web.error.many_tables", most=limits.MOST_TABLES))
        min(empty, key=lambda room: room.last_seen).close()

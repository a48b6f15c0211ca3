"""A saved game is JSON Lines: a header, then one entry a line. docs/saved-games.md lists them."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from pydantic import Field, TypeAdapter

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, tell
from otp_referee.base.text import excerpt
from otp_referee.game.moves import Appeal
from otp_referee.game.setup import Setup
from otp_referee.table.entries import Entry, Undo
from otp_referee.table.settings import Settings

FORMAT = "otp-referee game"
VERSION = 2
MOST_BYTES = 50_000_000


@dataclass(frozen=True)
class Header:
    format: str
    version: int
    setup: Setup
    settings: Settings
    started: datetime | None = None


_HEADER = TypeAdapter(Header)
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])


def header_line(setup: Setup, settings: Settings) -> bytes:
    now = datetime.now().astimezone().replace(microsecond=0)
    return _HEADER.dump_json(Header(FORMAT, VERSION, setup, settings, now)) + b"\n"


def entry_line(entry: Entry) -> bytes:
    return _ENTRY.dump_json(entry, exclude_none=True) + b"\n"


def read_header(line: bytes) -> Header:
    fields = json.loads(line) if is_json(line) else None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise RefereeError(tell("table.saved.not_a_game"))
    if fields.get("version") not in range(1, VERSION + 1):
        raise RefereeError(tell("table.saved.newer", version=excerpt(str(fields.get("version")))))
    # Without its seed, a game would be dealt afresh on every reading.
    setup = fields.get("setup")
    if not isinstance(setup, dict) or "seed" not in setup:
        raise RefereeError(tell("table.saved.damaged", cause="setup.seed"))
    if check_language(setup.get("lang", "")) != setup["lang"]:
        raise RefereeError(tell("table.saved.damaged", cause="setup.lang"))
    return _HEADER.validate_json(line)


def read_entry(line: bytes) -> Entry:
    entry = _ENTRY.validate_json(line)
    # Format 1 had no such field, and put cards back on top of their pile.
    if isinstance(entry, Appeal | Undo) and "shuffle" not in json.loads(line):
        return replace(entry, shuffle=False)
    return entry


def is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True

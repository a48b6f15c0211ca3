"""Saved games: JSON Lines, a header and then one entry a line, each on disk before it counts."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from otp_referee.base.decoding import unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, tell
from otp_referee.base.text import excerpt
from otp_referee.game.setup import Setup
from otp_referee.table.entries import Entry
from otp_referee.table.record import Record
from otp_referee.table.settings import Settings, data_folder

FORMAT = "otp-referee game"
VERSION = 1
MOST_BYTES = 50_000_000


@dataclass(frozen=True)
class _Header:
    format: str
    version: int
    setup: Setup
    settings: Settings


_HEADER = TypeAdapter(_Header)
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])


class Log:
    """The file of a game in progress. It is open only while a line is written."""

    def __init__(self, path: Path, content: bytes, torn_bytes: int = 0) -> None:
        self.path = path
        self._end = len(content)
        self._size = len(content) + torn_bytes
        self._lead = b"" if content.endswith(b"\n") else b"\n"

    @classmethod
    def create(cls, path: Path, setup: Setup, settings: Settings) -> "Log":
        if path.exists():
            raise RefereeError(tell("table.saved.exists", name=path))
        header = _HEADER.dump_json(_Header(FORMAT, VERSION, setup, settings)) + b"\n"
        write_whole(path, header)
        return cls(path, header)

    def append(self, entry: Entry) -> None:
        line = self._lead + _ENTRY.dump_json(entry, exclude_none=True) + b"\n"
        with _writing(self.path), self.path.open("r+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise RefereeError(tell("table.saved.changed", name=self.path))
            try:
                if self._size != self._end:
                    file.truncate(self._end)
                file.seek(self._end)
                written = 0
                while written < len(line):
                    written += file.write(line[written:])
                os.fsync(file.fileno())
            except BaseException:
                # A move that is refused for a full disk must not come back on resuming.
                with suppress(OSError):
                    file.truncate(self._end)
                self._size = file.seek(0, os.SEEK_END)
                raise
        self._end = self._size = self._end + len(line)
        self._lead = b""


@dataclass(frozen=True)
class Saved:
    """A game read back. `torn_line` is the number of a last line that was cut short, if any."""

    record: Record
    settings: Settings
    log: Log
    torn_line: int | None


def load(path: Path) -> Saved:
    """Replay a saved game. It needs no model, and changes nothing on disk."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    return parse(content, path)


def parse(content: bytes, path: Path) -> Saved:
    """As `load`, for what was read from `path`."""
    if len(content) > MOST_BYTES:
        raise RefereeError(tell("errors.too_big", name=path, megabytes=MOST_BYTES // 1_000_000))
    lines = content.split(b"\n")
    with _reading(path, 1):
        header = _header(lines[0].removeprefix(b"\xef\xbb\xbf"))
        record = Record(header.setup)
    torn = lines.pop() if lines[-1].strip() and not _is_json(lines[-1]) and lines[1:] else b""
    for number, line in enumerate(lines[1:], 2):
        if line.strip():
            with _reading(path, number):
                record.add(_ENTRY.validate_json(line))
    log = Log(path, content[: len(content) - len(torn)], len(torn))
    return Saved(record, header.settings, log, len(lines) + 1 if torn else None)


def new_game_path() -> Path:
    """A free name in the user's folder of games, from the date and time."""
    return free_path(data_folder() / "games" / f"{datetime.now():%Y-%m-%d-%H%M%S}.jsonl")


def free_path(path: Path) -> Path:
    """`path`, or the first of NAME-2, NAME-3… that is not taken."""
    free, number = path, 1
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def last_game_path() -> Path:
    games = list((data_folder() / "games").glob("*.jsonl"))
    if not games:
        raise RefereeError(tell("table.saved.none", folder=data_folder() / "games"))
    return max(games, key=lambda game: game.stat().st_mtime_ns)


def write_whole(path: Path, content: bytes) -> None:
    """Whatever happens, the file is the old one or the new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _header(line: bytes) -> _Header:
    fields = json.loads(line) if _is_json(line) else None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise RefereeError(tell("table.saved.not_a_game"))
    if fields.get("version") != VERSION:
        raise RefereeError(tell("table.saved.newer", version=excerpt(str(fields.get("version")))))
    # Without its seed, a game would be dealt afresh on every reading.
    setup = fields.get("setup")
    if not isinstance(setup, dict) or "seed" not in setup:
        raise RefereeError(tell("table.saved.damaged", cause="setup.seed"))
    if check_language(setup.get("lang", "")) != setup["lang"]:
        raise RefereeError(tell("table.saved.damaged", cause="setup.lang"))
    return _HEADER.validate_json(line)


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


@contextmanager
def _reading(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = tell("table.saved.damaged", cause=excerpt(f"{place} {first['msg']}"))
        raise RefereeError(tell("deck.at_line", name=path, line=line, cause=cause)) from None
    except RefereeError as error:
        raise RefereeError(tell("deck.at_line", name=path, line=line, cause=error)) from None


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise RefereeError(tell("table.saved.unwritable", name=path, cause=cause)) from error

"""Writing a game as it is played: each entry is on disk before it counts."""

import os
from contextlib import suppress
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import write_errors, write_whole
from otp_referee.base.languages import tell
from otp_referee.game.setup import Setup
from otp_referee.table.entries import Entry
from otp_referee.table.saved.format import MOST_BYTES, entry_line, header_line
from otp_referee.table.settings import Settings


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
        header = header_line(setup, settings)
        write_whole(path, header, overwrite=False)
        return cls(path, header)

    def append(self, entry: Entry) -> None:
        line = self._lead + entry_line(entry)
        if self._end + len(line) > MOST_BYTES:
            raise RefereeError(
                tell("errors.too_big", name=self.path, megabytes=MOST_BYTES // 10**6)
            )
        with write_errors(self.path), self.path.open("r+b", buffering=0) as file:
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

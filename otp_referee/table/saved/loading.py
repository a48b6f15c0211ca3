"""Reading a saved game back, by playing it again. It needs no model."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from otp_referee.base.decoding import unreadable
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt
from otp_referee.table.record import Record
from otp_referee.table.saved.format import MOST_BYTES, Header, is_json, read_entry, read_header
from otp_referee.table.saved.log import Log


@dataclass(frozen=True)
class Saved:
    """A game read back. `torn_line` is the number of a last line that was cut short, if any."""

    record: Record
    header: Header
    log: Log
    torn_line: int | None


def load(path: Path) -> Saved:
    """It changes nothing on disk."""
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
        header = read_header(lines[0].removeprefix(b"\xef\xbb\xbf"))
        record = Record(header.setup)
    torn = lines.pop() if lines[-1].strip() and not is_json(lines[-1]) and lines[1:] else b""
    for number, line in enumerate(lines[1:], 2):
        if line.strip():
            with _reading(path, number):
                record.add(read_entry(line), saved=True)
    log = Log(path, content[: len(content) - len(torn)], len(torn))
    return Saved(record, header, log, len(lines) + 1 if torn else None)


@contextmanager
def _reading(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "JSON"
        cause = tell("table.saved.damaged", cause=excerpt(place))
        raise RefereeError(tell("errors.at_line", name=path, line=line, cause=cause)) from None
    except RefereeError as error:
        raise RefereeError(tell("errors.at_line", name=path, line=line, cause=error)) from None

"""Bytes to text, however an editor or a spreadsheet saved them."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell

# The bytes from which a longer file's encoding is told.
HEAD = 4_000_000
LIVE_ENCODING = "utf-8-sig"


def encoding_of(data: bytes, name: str) -> str:
    """The encoding of a whole text, or of one that goes on past `HEAD`. `name` is for errors."""
    from charset_normalizer import from_bytes

    # A longer text is cut between two characters.
    ends = (end for end in range(HEAD - 2, 0, -2) if data[end] < 0x80)
    sample = data[: next(ends, HEAD)] if len(data) >= HEAD else data
    best = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None or 10 * str(best).count("\0") > len(str(best)):
        raise not_text(name)
    return LIVE_ENCODING if best.encoding == "utf_8" else best.encoding


def decode(data: bytes, name: str) -> str:
    """The text in `data`. Anything but text is refused."""
    try:
        return data.decode(encoding_of(data, name))
    except UnicodeError:
        raise not_text(name) from None


def read_lines(file: IO[bytes], name: str, longest: int) -> Iterator[str]:
    """The lines of an open file with their ends, in constant memory. A pipe is UTF-8."""
    encoding = LIVE_ENCODING
    if file.seekable():
        start = file.tell()
        encoding = encoding_of(file.read(HEAD), name)
        file.seek(start)
    text = io.TextIOWrapper(file, encoding)
    try:
        while line := text.readline(longest + 1):
            if len(line) > longest:
                raise RefereeError(tell("input.long_line", name=name, limit=longest))
            yield line
    except UnicodeError:
        raise not_text(name) from None
    finally:
        if not file.closed:
            text.detach()  # The file is the caller's to close.


def not_text(name: str) -> RefereeError:
    return RefereeError(tell("input.not_text", name=name))


def unreadable(path: Path | str, error: OSError) -> RefereeError:
    """The line to show when a file cannot be opened."""
    if isinstance(error, FileNotFoundError):
        return RefereeError(tell("errors.missing", name=path))
    if Path(path).is_dir():
        return RefereeError(tell("errors.folder", name=path))
    return RefereeError(tell("errors.unreadable", name=path, cause=error.strerror))


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise RefereeError(tell("errors.too_big", name=path, megabytes=limit // 1_000_000))
    return data


def read_text(path: Path, limit: int) -> str:
    """The whole text of a plain file of at most `limit` bytes."""
    return decode(read_bytes(path, limit), str(path))

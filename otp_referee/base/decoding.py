"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import re
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_CONTROLS = re.compile(rb"[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_USUAL_LETTERS = re.compile("[àâçéèêëîïôùûœÉ«»’]")


def guess_encoding(head: bytes, name: str) -> str:
    """The encoding of a text that starts with `head`. Anything but text is refused."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        high, low = head[offset::2], head[1 - offset :: 2]
        if high.count(0) > 0.7 * len(high) > 1 and len(_CONTROLS.findall(low)) < 0.05 * len(low):
            return encoding
    if head.startswith(_SIGNATURES) or len(_CONTROLS.findall(head)) > 3 + 0.04 * len(head):
        raise RefereeError(tell("errors.binary", name=name))
    # The head may stop inside a character, and one damaged byte does not unmake UTF-8.
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    damaged = as_utf8.count("\ufffd")
    if damaged <= sum(char > "\x7f" for char in as_utf8) - damaged:
        return "utf-8"
    return max(
        _OLD_ENCODINGS, key=lambda old: len(_USUAL_LETTERS.findall(head.decode(old, "replace")))
    )


def decode(data: bytes, name: str) -> str:
    """The text in `data`. `name` is for the error."""
    # The final line break settles a last byte that could have begun a UTF-8 character.
    return data.decode(guess_encoding(data + b"\n", name), "replace")


def unreadable(path: Path | str, error: OSError) -> RefereeError:
    """The line to show when a file cannot be opened."""
    if isinstance(error, FileNotFoundError):
        return RefereeError(tell("errors.missing", name=path))
    if Path(path).is_dir():
        return RefereeError(tell("errors.folder", name=path))
    return RefereeError(tell("errors.unreadable", name=path, cause=error.strerror))


def read_text(path: Path, limit: int) -> str:
    """The whole text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise RefereeError(tell("errors.too_big", name=path, megabytes=limit // 1_000_000))
    return decode(data, str(path))

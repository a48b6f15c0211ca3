"""Text as the automaton reads it: one byte a character, so that offsets need no map."""

import re
from collections.abc import Sequence

from otp_referee.base.text import fold, unaccent


def _byte(code: int) -> int:
    plain = unaccent(chr(code))
    return ord(plain) if len(plain) == 1 and plain.isascii() and plain.isalnum() else ord(" ")


TABLE = bytes(map(_byte, range(256)))
# What one byte cannot stand for: ligatures, loose accents, letters beyond Latin-1, wide gaps.
_UNUSUAL = re.compile("[æÆß\xad\u0100-\u2009\u200b-\u200f\u2060-\uffff]|\\s\\s")
_SPACE = re.compile(r"\s+|.", re.S)


def fold_bytes(text: str) -> tuple[bytes, Sequence[int] | None]:
    """The text folded, between two spaces, and each byte's place in it unless that is plain."""
    raw = f" {text} ".encode("latin-1", "replace")
    # Looking for single bytes is ten times faster than the pattern. "?" stands for any lost letter.
    suspect = (
        0x3F in raw or 0xE6 in raw or 0xC6 in raw or 0xDF in raw or 0xAD in raw or "  " in text
    )
    if not (suspect and _UNUSUAL.search(text)):
        return raw.translate(TABLE), None
    letters: list[str] = []
    places: list[int] = []
    for piece in _SPACE.finditer(text):
        plain = " " if piece[0].isspace() else unaccent(piece[0])
        letters.append(plain)
        places += [piece.start()] * len(plain)
    folded = f" {''.join(letters)} ".encode("ascii", "replace").translate(TABLE)
    return folded, [*places, len(text)]


def fold_word(word: str) -> str:
    """A spelling as it stands in folded text."""
    return fold(word).encode("ascii", "replace").translate(TABLE).decode()

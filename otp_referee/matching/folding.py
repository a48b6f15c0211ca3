"""Text as the automaton reads it: one byte a character, so that offsets need no map."""

import re
from collections.abc import Sequence

from otp_referee.base.text import fold, unaccent


def _byte(code: int) -> int:
    plain = unaccent(chr(code))
    return ord(plain) if len(plain) == 1 and plain.isascii() and plain.isalnum() else ord(" ")


TABLE = bytes(map(_byte, range(256)))
# What one byte cannot stand for: ligatures, loose accents, letters beyond Latin-1.
_UNUSUAL = re.compile("[æÆß\xad\u0100-\u2009\u200b-\u200f\u2060-\uffff]")
_RESIZED = re.compile(rf"\s{{2,}}|{_UNUSUAL.pattern}")
# One search for a zero then finds them all. "?" stands for any character beyond Latin-1.
_FLAGGING = bytes(0 if chr(code) in "?æÆß\xad" else byte for code, byte in enumerate(TABLE))


def fold_bytes(text: str) -> tuple[bytes, Sequence[int] | None]:
    """The text folded, between two spaces, and each byte's place in it unless that is plain."""
    raw = f" {text} ".encode("latin-1", "replace")
    if "  " not in text:
        if 0 not in (folded := raw.translate(_FLAGGING)):
            return folded, None
        if not _UNUSUAL.search(text):
            return raw.translate(TABLE), None
    pieces: list[str] = []
    places: list[int] = []
    done = 0
    for found in _RESIZED.finditer(text):
        plain = " " if found[0].isspace() else unaccent(found[0])
        pieces += text[done : found.start()], plain
        places += range(done, found.start())
        places += [found.start()] * len(plain)
        done = found.end()
    places += range(done, len(text) + 1)
    return f" {''.join(pieces)}{text[done:]} ".encode("latin-1", "replace").translate(TABLE), places


def fold_word(word: str) -> str:
    """A spelling as it stands in folded text."""
    return fold(word).encode("ascii", "replace").translate(TABLE).decode()

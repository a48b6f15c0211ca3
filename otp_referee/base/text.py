"""Folding and quoting of text."""

import re
import unicodedata

Span = tuple[int, int]

LONGEST_SENTENCE = 5_000  # characters

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "\xad": None, "\u200b": None})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Terminal controls, marks that reorder what is shown, and halves of characters.
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = re.compile("[\t-\r\u2028\u2029]+")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def unaccent(text: str) -> str:
    """Lower case, with no accent or ligature."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES))


def fold(text: str) -> str:
    """The bare words of a text, one space apart: "L'Épée !" gives "l epee"."""
    return " ".join(_WORD.findall(unaccent(text)))


def words(text: str) -> list[str]:
    """The words of a text in lower case, accents kept."""
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub("", _BREAKS.sub(" ", text))


def excerpt(text: str, limit: int = 90) -> str:
    """The text, cut at a word if it is too long to quote."""
    text = " ".join(text.split())
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def as_cell(text: str) -> str:
    """The text as a spreadsheet cell that is never read as a formula."""
    return "'" + text if text.lstrip("'").startswith(_FORMULA_STARTS) else text


def from_cell(cell: str) -> str:
    """The reverse of `as_cell`."""
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell

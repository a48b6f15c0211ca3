"""A user's deck, from a file in any ordinary shape. The lexicon gives the missing categories."""

import io
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from otp_referee.base.decoding import read_bytes
from otp_referee.base.documents import foreign
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell, user_language
from otp_referee.base.markup import foreign_format
from otp_referee.base.sheets import read_sheets
from otp_referee.base.text import excerpt
from otp_referee.cards.card import Category, Deck
from otp_referee.cards.deck_file import MOST_BYTES, build_deck
from otp_referee.cards.listing import Entry, Listing, is_header, list_cards
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.deck_language import names_language

_JSON = re.compile(r'\{\s*"|\[\s*[{"\[]')


@dataclass(frozen=True)
class DeckReading:
    """`notes` are lines for the user, on what was understood where the file left a doubt."""

    deck: Deck
    notes: tuple[str, ...]


def read_deck(
    path: str | os.PathLike[str],
    *,
    report: Callable[[str], None] | None = None,
    allow_empty: bool = False,
) -> Deck:
    """The deck in a file. `report` is given each note; a broken deck raises `RefereeError`."""
    if not isinstance(path, str | os.PathLike):
        raise RefereeError(tell("deck.not_a_path", value=excerpt(repr(path))))
    data = read_bytes(Path(path), MOST_BYTES)
    reading = understand_deck(data, str(path), allow_empty=allow_empty)
    for note in reading.notes if report else ():
        report(f"{path}, {note}")  # type: ignore[misc]
    return reading.deck


def understand_deck(
    data: bytes, name: str, *, lang: str | None = None, allow_empty: bool = False
) -> DeckReading:
    """The deck in a spreadsheet, a document or a list. `lang` serves if its names show none."""
    opening = data[:2000].decode("ascii", "ignore").replace("\r", "").lstrip()
    if kind := "JSON" if _JSON.match(opening) else foreign_format(opening):
        raise foreign(name, kind)
    listing = list_cards(read_sheets(io.BytesIO(data), name, is_header), name)
    if lacking := [entry for entry in listing.entries if entry.category is None]:
        names = [entry.name for entry in listing.entries]
        lang = listing.lang or names_language(names) or lang or user_language()
        _complete(listing, lacking, lang)
    deck = build_deck(listing, name, allow_empty=allow_empty)
    if not deck.cards and len(listing.notes) >= len(deck.endings) > 0:
        raise RefereeError(tell("deck.only_sentences", name=name))
    return DeckReading(deck, tuple(listing.notes))


def _complete(listing: Listing, lacking: list[Entry], lang: str) -> None:
    known = {entry.name: lexicon(lang).category(entry.name) for entry in lacking}
    # Merged cells leave a category on their first row alone, and the lexicon mostly agrees.
    written = [entry.category for entry in listing.entries if entry.category]
    votes = [known[e.name] == e.above for e in lacking if e.above and known[e.name]]
    merged = len(set(written)) == len(written) and 2 * sum(votes) >= len(votes)
    groups: dict[tuple[str, str], list[str]] = {}
    for entry in lacking:
        source = (
            "above" if merged and entry.above else "lexicon" if known[entry.name] else "unknown"
        )
        entry.category = (merged and entry.above) or known[entry.name] or Category.THING
        groups.setdefault((source, entry.category), []).append(excerpt(entry.name))
    for (source, category), names in groups.items():
        named = tell(f"language.category.{category}")
        listing.notes.append(tell(f"deck.note.{source}", category=named, cards=", ".join(names)))

"""Changing one card of a deck file, and nothing else of what its user wrote there."""

import csv
import io

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.sheets import split_rows
from otp_referee.base.text import as_cell
from otp_referee.cards.card import Card, Deck
from otp_referee.cards.deck_file import format_deck, survey_deck
from otp_referee.cards.listing import VERSION, Listing


def survey(text: str, name: str) -> tuple[str, Listing, int, list[str]]:
    """The separator, the cards, the header's line and the meaning of its columns."""
    separator, listing = survey_deck(text, name)
    if not listing.header:
        raise RefereeError(tell("table.error.box_header", name=name))
    return separator, listing, *listing.header


def with_change(text: str, name: str, lang: str, old: Card | None, new: Card | None) -> str:
    """With `new` in the place of `old`: a card is added, changed or taken out."""
    if not text.strip():
        text = format_deck(Deck((), lang=lang))
    separator, listing, header, columns = survey(text, name)
    lines = list(io.StringIO(text, newline=""))
    line_end = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    lines[-1] = lines[-1].rstrip("\r\n") + line_end

    before = _cells(old) if old else {}
    changes = {k: v for k, v in _cells(new).items() if v != before.get(k, "")} if new else {}
    for column in changes:
        if column not in columns:
            columns.append(column)
            lines[header - 1] = lines[header - 1].rstrip("\r\n") + separator + column + line_end

    def row(cells: list[str], values: dict[str, str]) -> str:
        cells = cells + [""] * (len(columns) - len(cells))
        for place, column in enumerate(columns):
            cells[place] = as_cell(values.get(column, cells[place]))
        written = io.StringIO()
        csv.writer(written, delimiter=separator, lineterminator=line_end).writerow(cells)
        return written.getvalue()

    if not old:
        return "".join(lines) + row([], changes | {"lang": lang, "version": VERSION})
    for entry in reversed(listing.entries):
        if entry.name.casefold() == old.name.casefold():
            place = slice(entry.lines[0] - 1, entry.lines[1])
            (written,) = split_rows(lines[place], separator)
            lines[place] = [row(written.cells, changes)] if new else []
    return "".join(lines)


def _cells(card: Card) -> dict[str, str]:
    return {
        "name": card.name,
        "category": card.category,
        "interrupt": "yes" * card.interrupt,
        "synonyms": "|".join(card.synonyms),
        "excluded": "|".join(card.excluded),
    }

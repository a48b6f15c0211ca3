"""Decks from what a file lists, and back to CSV."""

import csv
import io
from functools import cache
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, detect_language, tell
from otp_referee.base.sheets import text_sheet
from otp_referee.base.text import LONGEST_SENTENCE, as_cell, excerpt, fold
from otp_referee.cards.card import Card, Category, Deck, category_names
from otp_referee.cards.headings import ENDING, category_named
from otp_referee.cards.listing import VERSION, Entry, Listing, is_header, list_cards

MOST_BYTES = 2_000_000
_COLUMNS = ("name", "category", "interrupt", "synonyms", "excluded", "lang", "version")


class DeckError(RefereeError):
    """A deck with faulty lines. `faults` has one message for each, and then any advice."""

    def __init__(self, name: str, faults: list[str]) -> None:
        super().__init__(name, faults)
        self.faults = faults

    def __str__(self) -> str:
        return f"{self.args[0]}, {tell('deck.between_faults').join(self.faults)}"


@cache
def built_in_deck(lang: str) -> Deck:
    path = Path(__file__).with_name("decks") / f"{check_language(lang)}.csv"
    return parse_deck(path.read_text("utf-8"), path.name)


def parse_deck(text: str, name: str) -> Deck:
    """The deck in a text that gives every card its category. `name` is for errors."""
    return build_deck(survey_deck(text, name)[1], name)


def survey_deck(text: str, name: str) -> tuple[str, Listing]:
    """The separator of a deck's text, and where its header and its cards are."""
    sheet = text_sheet(io.StringIO(text, newline=None), is_header)
    return sheet.separator, list_cards([sheet], name)


def build_deck(listing: Listing, name: str, *, allow_empty: bool = False) -> Deck:
    """Raises `DeckError` with every faulty line."""
    cards: list[Card] = []
    endings: list[str] = []
    faults = list(listing.faults)
    first_seen: dict[str, Entry] = {}
    for entry in listing.entries:
        try:
            if entry.category == ENDING:
                endings.append(_ending(entry.name))
            else:
                cards.append(_card(entry, first_seen.setdefault(entry.name.casefold(), entry)))
        except RefereeError as error:
            faults.append((entry.place, str(error)))
    if faults:
        order = {place: rank for rank, place in enumerate(listing.places)}
        faults.sort(key=lambda fault: order[fault[0]])
        lines = [tell("deck.fault", place=place, cause=cause) for place, cause in faults]
        unknown = tell("deck.bad_category", value="\0").partition("\0")[0]
        if any(cause.startswith(unknown) for _, cause in faults):
            lines.append(tell("deck.known_categories", known=category_names(ENDING)))
        raise DeckError(name, lines)
    if not cards and not endings and not allow_empty:
        raise RefereeError(tell("deck.no_cards", name=name))
    return Deck(tuple(cards), tuple(endings), listing.lang or detect_language(" ".join(endings)))


def _ending(sentence: str) -> str:
    if len(sentence) > LONGEST_SENTENCE or not fold(sentence):
        raise RefereeError(tell("deck.bad_ending", limit=LONGEST_SENTENCE))
    return sentence


def _card(entry: Entry, first: Entry) -> Card:
    if entry.category is None:
        raise RefereeError(tell("deck.no_category", card=excerpt(entry.name)))
    card = Card(
        entry.name, Category(entry.category), entry.interrupt, entry.synonyms, entry.excluded
    )
    if first.category != entry.category:
        raise RefereeError(tell("deck.twice", card=card.name, first=first.place))
    return card


def format_deck(deck: Deck) -> str:
    """The deck as CSV that reads back the same."""
    rows = [
        [c.name, c.category, "yes" * c.interrupt, "|".join(c.synonyms), "|".join(c.excluded)]
        for c in deck.cards
    ] + [[ending, ENDING, "", "", ""] for ending in deck.endings]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows([*map(as_cell, row), deck.lang or "", VERSION] for row in rows)
    return out.getvalue()


def parse_category(value: str) -> Category:
    """The category of a Story card that `value` names, in any language."""
    category = category_named(value)
    if category is None or category == ENDING:
        raise RefereeError(
            tell("deck.choose_category", value=excerpt(value), known=category_names())
        )
    return Category(category)

"""Deck files: a table with a header, however a spreadsheet saved it."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from otp_referee.base import messages
from otp_referee.base.decoding import read_text
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES, check_language, detect_language, tell
from otp_referee.base.text import as_cell, excerpt, fold, from_cell, printable
from otp_referee.cards.card import Card, Category, Deck

VERSION = "1"
MOST_BYTES = 2_000_000
MOST_CARDS = 5_000
_SEPARATORS = (",", ";", "\t", "|")
_LINES_BEFORE_HEADER = 20
_COLUMNS = ("name", "category", "interrupt", "synonyms", "excluded", "lang", "version")


def read_deck(path: str | os.PathLike[str]) -> Deck:
    """The deck in a file. A broken one raises `RefereeError`, with its line."""
    return parse_deck(read_text(Path(path), MOST_BYTES), str(path))


@cache
def built_in_deck(lang: str) -> Deck:
    return read_deck(Path(__file__).with_name("decks") / f"{check_language(lang)}.csv")


def parse_deck(text: str, name: str) -> Deck:
    """The deck in `text`. `name` is for errors."""
    cards: list[Card] = []
    endings: list[str] = []
    first_seen: dict[str, tuple[int, Category]] = {}
    lang = None
    for line, row in _rows(text, name):
        try:
            if row["version"].removesuffix(".0") not in ("", VERSION):
                raise RefereeError(tell("deck.newer", version=excerpt(row["version"])))
            lang = check_language(row["lang"]) if row["lang"] else lang
            card = _card(row)
            if isinstance(card, str):
                endings.append(card)
                continue
            first, category = first_seen.setdefault(card.name.casefold(), (line, card.category))
            if category != card.category:
                raise RefereeError(tell("deck.twice", card=card.name, first=first))
        except RefereeError as error:
            raise RefereeError(tell("deck.at_line", name=name, line=line, cause=error)) from None
        cards.append(card)
        if len(cards) > MOST_CARDS:
            raise RefereeError(tell("deck.too_many", name=name, limit=MOST_CARDS))
    if not cards and not endings:
        raise RefereeError(tell("deck.no_cards", name=name))
    return Deck(tuple(cards), tuple(endings), lang or detect_language(" ".join(endings)))


def format_deck(deck: Deck) -> str:
    """The deck as CSV that `parse_deck` reads back."""
    rows = [
        [c.name, c.category, "yes" * c.interrupt, "|".join(c.synonyms), "|".join(c.excluded)]
        for c in deck.cards
    ] + [[ending, "ending", "", "", ""] for ending in deck.endings]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows([*map(as_cell, row), deck.lang or "", VERSION] for row in rows)
    return out.getvalue()


def parse_category(value: str) -> Category:
    """The category that `value` names, in any language."""
    category = _aliases("categories").get(_key(value))
    if category is None or category == "ending":
        known = ", ".join(tell(f"language.category.{category}") for category in Category)
        raise RefereeError(tell("deck.bad_category", value=excerpt(value), known=known))
    return Category(category)


def _card(row: dict[str, str]) -> Card | str:
    """A Story card, or the sentence of an Ending."""
    if not row["name"]:
        raise RefereeError(tell("deck.no_name"))
    if _aliases("categories").get(_key(row["category"])) == "ending":
        return row["name"]
    synonyms, excluded = (
        tuple(word.strip() for word in re.split("[|,;]", row[column]) if fold(word))
        for column in ("synonyms", "excluded")
    )
    category = parse_category(row["category"])
    return Card(row["name"], category, _is_marked(row["interrupt"]), synonyms, excluded)


def _is_marked(value: str) -> bool:
    def among(answer: str) -> bool:
        return any(value.lower() in messages.area(lang, "language")[answer] for lang in LANGUAGES)

    if among("yes") or _aliases("columns").get(_key(value)) == "interrupt":
        return True
    if not value or among("no"):
        return False
    raise RefereeError(tell("deck.bad_mark", value=excerpt(value)))


def _rows(text: str, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header that holds something, with its line number."""
    lines = list(io.StringIO(unicodedata.normalize("NFC", text).replace("\0", ""), newline=None))
    start, separator, header = _header(lines, name)
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
    line = start + 1

    def broken(key: str) -> RefereeError:
        cause = tell(key, separator=separator)
        return RefereeError(tell("deck.at_line", name=name, line=line, cause=cause))

    try:
        for raw in reader:
            if any(cell.count(separator) > 1 and "\n" in cell for cell in raw):
                raise broken("deck.open_quote")
            cells = [from_cell(" ".join(printable(cell).split())) for cell in raw]
            if any(cells[len(header) :]):
                raise broken("deck.bad_row")
            row = dict.fromkeys(_COLUMNS, "") | dict(zip(header, cells, strict=False))
            is_note = row["name"].startswith("#") and not row["category"]
            repeats_header = _columns(cells) == header
            if (row["name"] or row["category"]) and not is_note and not repeats_header:
                yield line, row
            line = start + reader.line_num + 1
    except csv.Error:
        raise broken("deck.open_quote") from None


def _header(lines: list[str], name: str) -> tuple[int, str, list[str]]:
    """The header's line number, the separator and the columns. A title may stand above it."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if fold(line[:200])]
    if not filled:
        raise RefereeError(tell("deck.no_cards", name=name))
    for number, line in filled[:_LINES_BEFORE_HEADER]:
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:2000]], delimiter=separator, skipinitialspace=True))
            header = _columns(cells)
            if "name" in header and "category" in header:
                if twice := [column for column in _COLUMNS if header.count(column) > 1]:
                    cause = tell("deck.column_twice", column=twice[0])
                    raise RefereeError(tell("deck.at_line", name=name, line=number, cause=cause))
                return number, separator, header
    raise RefereeError(tell("deck.no_header", name=name, line=filled[0][0]))


def _columns(cells: list[str]) -> list[str]:
    """What each cell of a header means. A looser name gives way: "text" beside "name" is a note."""
    keys = [_key(cell) for cell in cells]
    meanings = [_aliases("columns").get(key, "") for key in keys]
    order = list(_aliases("columns"))
    best = {
        meaning: min(
            (k for k, m in zip(keys, meanings, strict=True) if m == meaning), key=order.index
        )
        for meaning in filter(None, meanings)
    }
    return [m if best.get(m) == key else "" for key, m in zip(keys, meanings, strict=True)]


def _key(word: str) -> str:
    return fold(word).removesuffix("s")


@cache
def _aliases(table: str) -> dict[str, str]:
    """The meaning of each word that a file may use, first choices first."""
    ranked = [
        (rank, _key(alias), meaning)
        for lang in LANGUAGES
        for meaning, aliases in messages.area(lang, "deck")[table].items()
        for rank, alias in enumerate(aliases)
    ]
    return {key: meaning for _, key, meaning in sorted(ranked)}

"""The cards that a file lists, in whichever shape: a table, columns, headings or a bare list."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, tell
from otp_referee.base.sheets import TITLE_ROWS, Row, Sheet
from otp_referee.base.text import excerpt, fold, printable
from otp_referee.cards.card import word_list
from otp_referee.cards.headings import (
    ENDING,
    category_named,
    columns_named,
    names_interrupt,
    yes_or_no,
)

VERSION = "1"
MOST_CARDS = 5_000
_UNSEEN = re.compile(r"\u200b|\x1b\[[\d;]*m")  # a space of no width, a terminal's colours
_BULLET = re.compile(r"^(?:[-*•–—·▪☐] +(?:\[.\] )?|[•·]|\d{1,4}(?:[.)]| [-–]) +)")
_EMPHASIS = re.compile(r"^(\*\*|__|`)(.+)\1$")
# "Wolf (Interrupt)", "Queen - character", "Queen: character"
_LABEL = re.compile(r"(.*\S)(?: ?[(\[]([^()\[\]]{1,40})[)\]]|(?: [-–—=]| ?[:,;]) ([^,;:]{1,40}))")
_SENTENCE = re.compile(r"(?:\S+ ){3}.*[.!?…][ \"”»]*|(?:\S+ ){8}.*")


@dataclass
class Entry:
    """A card as it was written. With no `category`, `above` is the last one in its column."""

    place: str
    name: str
    category: str | None
    interrupt: bool = False
    synonyms: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    above: str | None = None
    lines: tuple[int, int] = (0, 0)  # its first and its last


@dataclass
class Listing:
    """`notes` say what was understood, where the file left room for doubt."""

    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[tuple[str, str]] = field(default_factory=list)
    lang: str | None = None
    # Each place in the order of the file.
    places: list[str] = field(default_factory=list)
    # The first header's line, and the meaning of each of its columns: "" for the user's own.
    header: tuple[int, list[str]] | None = None


def list_cards(sheets: list[Sheet], name: str) -> Listing:
    listing = Listing()
    readers = [_SheetReader(sheet, listing, alone=len(sheets) == 1) for sheet in sheets]
    for reader in readers:
        if reader.is_labelled or not any(other.is_labelled for other in readers):
            reader.read()
        else:
            listing.notes.append(tell("deck.note.sheet", sheet=reader.title))
        if len(listing.entries) > MOST_CARDS or reader.is_cut:
            raise RefereeError(tell("deck.too_many", name=name, limit=MOST_CARDS))
    return listing


def is_header(cells: list[str]) -> bool:
    """Whether the row names two columns or more. "Carte;Objet" is a card."""
    meanings = set(columns_named(cells)) - {""}
    return (len(meanings) > 1 and not meanings.isdisjoint(("name", "category"))) and not (
        "category" not in meanings and any(map(category_named, cells))
    )


class _SheetReader:
    def __init__(self, sheet: Sheet, listing: Listing, *, alone: bool) -> None:
        self.title, self._separator, self._listing = sheet.title, sheet.separator, listing
        self._alone = alone
        self._rows = [_tidied(row) for row in islice(sheet.rows, 2 * MOST_CARDS)]
        self.is_cut = len(self._rows) == 2 * MOST_CARDS
        self._place, self._lines = "", (0, 0)
        self._columns: list[str] = []
        self._across: list[str] = []  # the heading of each column, when each holds a category
        self._heading = sheet.title if _is_heading(sheet.title) else ""
        self._above: str | None = None
        self._start = self._first_label()
        # With no header, the column in which most rows have their category.
        headed = self._start is not None and is_header(self._rows[self._start].cells)
        wide = (row for row in self._rows if not headed and _filled(row)[1:])
        named = Counter(column for row in wide for column in _category_cells(row.cells))
        self._category_column = max(named, key=named.__getitem__, default=None)
        self.is_labelled = bool(self._heading or named or self._start is not None)

    def _first_label(self) -> int | None:
        """Where the header or the first heading is, if only a title stands above it."""
        for index, row in enumerate(self._rows[:TITLE_ROWS]):
            if is_header(row.cells) or self._is_across(row, first=True):
                return index
        firsts = (re.split("[:\n]", _filled(row)[0])[0] for row in self._rows[:3])
        labelled = (n for n, first in enumerate(firsts) if _is_heading(first))
        start = next(labelled, None)
        return None if any(_filled(row)[1:] for row in self._rows[: start or 0]) else start

    def read(self) -> None:
        start = self._start or self._has_title()
        for index, row in enumerate(self._rows):
            key = "deck.line" if self._alone else "deck.sheet_line"
            self._place = tell(key, sheet=self.title, line=row.line)
            self._lines = row.line, row.line + row.text.count("\n")
            self._listing.places.append(self._place)
            filled = _filled(row)
            try:
                if index < start and not (len(filled) == 1 and _is_heading(filled[0])):
                    if not self._rows[start].cells[1:]:
                        self._note("title", text=excerpt(filled[0]))
                elif row.fault:
                    raise RefereeError(row.fault)
                else:
                    self._read(row, self._rows[index + 1 : index + 2], first=index == start)
            except RefereeError as error:
                self._listing.faults.append((self._place, str(error)))

    def _has_title(self) -> bool:
        """A lone first cell, above a gap in a list that has no other, or above wider rows."""
        if len(self._rows) < 3 or _filled(self._rows[0])[1:] or self._start is not None:
            return False
        first, second, third = self._rows[:3]
        gap = second.line - first.line > third.line - second.line
        wider = self._category_column is not None and bool(_filled(second)[1:])
        return gap or wider or _filled(first)[0].endswith(":")

    def _read(self, row: Row, below: list[Row], *, first: bool) -> None:
        filled, meanings = _filled(row), columns_named(row.cells)
        opens = first and any(meanings) and not _category_cells(row.cells)
        if (any(meanings) and is_header(row.cells)) or (
            opens and {"name", "category"} & set(meanings)
        ):
            self._read_header(row, meanings)
        elif not self._columns and self._is_across(row, first=first):
            self._across = row.cells
        elif len(filled) == 1 and not self._across and self._heads(row, below):
            self._heading = filled[0]
        elif filled[0].startswith("#") and not _category_cells(row.cells[1:]):
            return  # a comment
        elif self._columns:
            self._read_record(row.cells)
        elif self._across:
            for index, cell in enumerate(row.cells):
                heading = "".join(self._across[index : index + 1])
                if fold(cell) and not cell.isdigit():
                    self._add(cell, heading=heading)
        else:
            self._read_bare(row)

    def _read_header(self, row: Row, meanings: list[str]) -> None:
        if twice := [column for column in meanings if column and meanings.count(column) > 1]:
            raise RefereeError(tell("deck.column_twice", column=twice[0]))
        if "name" not in meanings:
            others = (n for n, cell in enumerate(row.cells) if len(cell) > 2 and not meanings[n])
            if (column := next(others, None)) is None:
                raise RefereeError(tell("deck.no_name_column"))
            meanings[column] = "name"
            self._note("names", text=excerpt(row.cells[column]))
        elif not _filled(row)[1:]:
            self._note("title", text=excerpt(_filled(row)[0]))
            return
        self._columns, self._across = meanings, []
        self._listing.header = self._listing.header or (row.line, meanings)

    def _is_across(self, row: Row, *, first: bool) -> bool:
        """ "End,event" is a card, unless it opens the file."""
        headings = [cell for cell in _filled(row) if _is_heading(cell)]
        kinds = set(map(category_named, headings))
        plain = len(kinds) == len(headings) >= len(_filled(row)) - (len(kinds) > 2)
        return plain and len(kinds) >= (2 if first or self._across else 3)

    def _heads(self, row: Row, below: list[Row]) -> bool:
        """In a column of categories, a heading has names with none below it."""
        if not _is_heading(_filled(row)[0]):
            return False
        if "category" not in self._columns:
            return True
        column = self._columns.index("category")
        own, *next_one = ("".join(each.cells[column : column + 1]) for each in (row, *below))
        return not own or next_one == [""]

    def _read_record(self, cells: list[str]) -> None:
        if any(cells[len(self._columns) :]):
            raise RefereeError(tell("deck.bad_row", separator=self._separator or "|"))
        record = dict(zip(self._columns, cells, strict=False))
        name, category, mark, version, lang = (
            " ".join(record.get(key, "").split())
            for key in ("name", "category", "interrupt", "version", "lang")
        )
        if not name and not category:
            return
        if re.sub("[.,]0+$", "", version) not in ("", VERSION):
            raise RefereeError(tell("deck.newer", version=excerpt(version)))
        self._listing.lang = check_language(lang) if lang else self._listing.lang
        # What the referee wrote itself has a version, and its names are taken as they stand.
        entry = self._add(name, category, verbatim=bool(version))
        if (marked := yes_or_no(mark)) is None and entry.category != ENDING:
            raise RefereeError(tell("deck.bad_mark", value=excerpt(mark)))
        entry.interrupt |= bool(marked)
        entry.synonyms = word_list(record.get("synonyms", ""))
        entry.excluded = word_list(record.get("excluded", ""))

    def _read_bare(self, row: Row) -> None:
        """A row with no header: a name and its category, or names under a heading."""
        filled = _filled(row)
        whole = row.text.strip() if self._separator == "," and ", " in row.text else None
        heading, colon, rest = (whole or ",".join(filled)).partition(":")
        if colon and _is_heading(heading):
            self._heading, filled, whole = heading, [rest.strip()], None
        elif (
            self._category_column is not None
            and (filled[1:] or row.cells[1:])
            and (_category_cells(row.cells) or not (whole and _SENTENCE.fullmatch(whole)))
        ):
            self._read_pair(row.cells)
            return
        if whole and not whole.startswith('"'):
            filled = [" ".join(whole.split())]
        for cell in filled:
            is_whole = category_named(self._heading) == ENDING or bool(_label(cell))
            is_whole = is_whole or (not self._heading and _is_sentence(cell))
            for name in [cell] if is_whole else re.split(r"[,;\n](?![^(]*\))", cell):
                if fold(name) and not name.strip().isdigit():
                    self._add(name)

    def _read_pair(self, cells: list[str]) -> None:
        found = _category_cells(cells)
        column = (
            found[-1] if found and self._category_column not in found else self._category_column
        )
        category = "".join(cells[column or 0 :][:1])
        others = [cell for n, cell in enumerate(cells) if n != column and cell]
        marks = [cell for cell in others[1:] if yes_or_no(cell) is not None]
        names = [cell for cell in others if not cell.isdigit() and cell not in marks]
        if category_named(category) == ENDING and column:
            names = [", ".join(name for name in cells[:column] if name in names)]
        # After its category, a row may hold several cards. Before it, one.
        for name in (names[:1] if column else names) or [""]:
            self._add(name, category).interrupt |= any(map(yes_or_no, marks))
        if column and names[1:]:
            self._note("ignored", text=excerpt(", ".join(names[1:])))

    def _add(
        self, name: str, category: str = "", *, heading: str | None = None, verbatim: bool = False
    ) -> Entry:
        name, labels = " ".join(name.split()), [self._heading if heading is None else heading]
        if category:
            labels.append(category)
            if not _is_heading(category):
                raise RefereeError(tell("deck.bad_category", value=excerpt(category)))
        if not verbatim:
            name = _EMPHASIS.sub(r"\2", _BULLET.sub("", name))
            while (labelled := _label(name)) and ENDING not in map(_category, labels):
                name = _EMPHASIS.sub(r"\2", labelled[0])
                labels.insert(1, labelled[1])
        if not name:
            raise RefereeError(tell("deck.no_name"))
        kinds = [kind for kind in map(_category, labels) if kind]
        entry = Entry(
            self._place, name, kinds[-1] if kinds else None, above=self._above, lines=self._lines
        )
        entry.interrupt = any(names_interrupt(part) for each in labels for part in _parts(each))
        if not verbatim and re.fullmatch(r"[^*]+\*", name) and entry.category != ENDING:
            entry.name, entry.interrupt = name.rstrip("* "), True
            self._note("star", text=excerpt(name))
        if entry.category is None and _is_sentence(name):
            entry.category = ENDING
            self._note("ending", text=excerpt(name, 40))
        self._above = _category(category) or self._above
        self._listing.entries.append(entry)
        return entry

    def _note(self, key: str, text: str) -> None:
        self._listing.notes.append(tell(f"deck.note.{key}", place=self._place, text=text))


def _tidied(row: Row) -> Row:
    def tidy(text: str) -> str:
        lines = _UNSEEN.sub("", unicodedata.normalize("NFC", text)).split("\n")
        return "\n".join(" ".join(printable(line).split()) for line in lines).strip("\ufeff\n")

    cells = list(map(tidy, row.cells))
    return row._replace(cells=cells if any(cells) else ["#"], text=tidy(row.text))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


@lru_cache(maxsize=1024)
def _parts(label: str) -> list[str]:
    """ "Character (Interrupt)" says two things."""
    if category_named(label) or names_interrupt(label) or len(label) > 60:
        return [label]
    parts = [part for part in re.split(r"[(),/+–—-]", label) if fold(part)]
    return parts if parts[1:] else label.split()


@lru_cache(maxsize=1024)
def _category(label: str) -> str | None:
    return next(filter(None, map(category_named, _parts(label))), None)


@lru_cache(maxsize=1024)
def _is_heading(text: str) -> bool:
    """Whether it names one category, Interrupt cards, or both."""
    parts = _parts(text)
    kinds = [kind for kind in map(category_named, parts) if kind]
    return (
        bool(parts)
        and len(kinds) < 2
        and len(kinds) + sum(map(names_interrupt, parts)) == len(parts)
    )


def _category_cells(cells: Iterable[str]) -> list[int]:
    return [n for n, cell in enumerate(cells) if _is_heading(cell) and _category(cell)]


def _label(name: str) -> tuple[str, str] | None:
    """The name, and the category or the Interrupt mark that was written after it."""
    found = _LABEL.fullmatch(name) if len(name) < 300 else None
    return (found[1], found[2] or found[3]) if found and _is_heading(found[2] or found[3]) else None


def _is_sentence(text: str) -> bool:
    """An Ending, as against a long name or a row of names."""
    longest = max(len(part.split()) for part in re.split("[,;\n]", text))
    return longest > 2 and bool(_SENTENCE.fullmatch(text))

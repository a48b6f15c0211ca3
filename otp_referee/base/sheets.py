"""The rows of a table: delimited text, a spreadsheet, or a table in a document."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, NamedTuple

from otp_referee.base.decoding import read_lines
from otp_referee.base.documents import document_text, is_document, spreadsheet, whole_document
from otp_referee.base.languages import tell
from otp_referee.base.text import from_cell

LONGEST_ROW = 5_000_000  # characters
TITLE_ROWS = 20  # how many rows may stand above a header
SEPARATORS = "\t;,|"
_HEAD_LINES = 100
_CELL_LINES = 2_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
# An empty row, the rule under a Markdown header, or a code fence.
_NO_ROW = re.compile(r'[\s;,|"]*$|[\s|:]*--[\s|:-]*$|\s*```\w*\s*$')

HeaderTest = Callable[[list[str]], bool]


class Row(NamedTuple):
    """`line` counts from 1. A row with a `fault` is never merged with the next one."""

    line: int
    cells: list[str]
    # The row as it was written, for a last cell that holds the separator and has no quotes.
    text: str = ""
    fault: str | None = None


class Sheet(NamedTuple):
    """Only a spreadsheet has titles, and only delimited text has a separator."""

    title: str
    separator: str
    rows: Iterator[Row]


class RowSplitter:
    """Takes lines one at a time, and gives each row that holds something once it is whole."""

    def __init__(self, separator: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_ROW))
        self._separator = separator
        self._padding = re.compile(rf'(?<=") +(?={re.escape(separator)}|$)')
        self._like_a_row = re.compile(rf"{re.escape(separator)}[^\s\d]")
        self._held: list[tuple[int, str]] = []
        self._size = 0

    def add(self, number: int, line: str) -> Iterator[Row]:
        return self._rows(deque([(number, line.rstrip("\r\n"))]))

    def close(self) -> Iterator[Row]:
        while self._held:
            waiting: deque[tuple[int, str]] = deque()
            yield self._open_quote(waiting)
            yield from self._rows(waiting)

    def _rows(self, waiting: deque[tuple[int, str]]) -> Iterator[Row]:
        while waiting:
            number, line = waiting.popleft()
            if not self._held and (_NO_ROW.match(line) or _EXCEL_HINT.match(line)):
                continue
            self._size = len(line) + self._size * bool(self._held)
            self._held.append((number, line))
            if len(self._held) > _CELL_LINES or (self._held[1:] and self._size > LONGEST_ROW):
                yield self._open_quote(waiting)
            elif len(self._held) == 1 or '"' in line.replace('""', ""):
                yield from self._whole(waiting)

    def _whole(self, waiting: deque[tuple[int, str]]) -> Iterator[Row]:
        text = "\n".join(line for _, line in self._held)
        try:
            cells = self._cells(text)
        except csv.Error as error:
            if "end of data" in str(error):
                return
            # The quotes are the tale's own: "Stop," she said.
            cells = None if self._held[1:] else text.split(self._separator)
        if cells is None or any(map(self._swallows_rows, cells)):
            yield self._open_quote(waiting)
        else:
            number, self._held = self._held[0][0], []
            yield Row(number, [from_cell(cell.strip()) for cell in cells], text)

    def _cells(self, text: str) -> list[str] | None:
        def split(row: str) -> list[str]:
            options = {"delimiter": self._separator, "skipinitialspace": True, "strict": True}
            return next(csv.reader([row], **options), [])  # type: ignore[arg-type]

        try:
            return split(text)
        except csv.Error:
            return split(self._padding.sub("", text))

    def _swallows_rows(self, cell: str) -> bool:
        """Two stray quotes make one valid cell of all the rows between them."""
        below = [line for line in cell.split("\n")[1:] if line.strip()]
        return bool(below) and all(self._like_a_row.search(line.strip()) for line in below)

    def _open_quote(self, waiting: deque[tuple[int, str]]) -> Row:
        """Give up on the first held line, and put the others back to be read."""
        (number, line), *rest = self._held
        self._held = []
        waiting.extendleft(reversed(rest))
        cells = [cell.strip() for cell in line.split(self._separator)]
        return Row(number, cells, line, tell("input.open_quote"))


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    splitter = RowSplitter(separator)
    for number, line in enumerate(lines, 1):
        yield from splitter.add(number, line)
    yield from splitter.close()


def find_separator(head: Sequence[str], is_header: HeaderTest | None = None) -> str:
    """The one under which a header shows; else the one that gives most rows the same width.

    A table of one column gets the tab, so that its commas stay in its cells.
    """
    if head and (hint := _EXCEL_HINT.match(head[0])) and hint[1] in SEPARATORS:
        return hint[1]
    tables = {mark: list(split_rows(head[:_HEAD_LINES], mark)) for mark in SEPARATORS}
    headers = [
        (row.line, -len(row.cells), SEPARATORS.index(mark))
        for mark, rows in tables.items()
        for row in rows[:TITLE_ROWS]
        if is_header and is_header(row.cells)
    ]
    if headers:
        return SEPARATORS[min(headers)[-1]]

    def evenness(mark: str) -> int:
        widths = Counter(len(row.cells) for row in tables[mark] if row.cells[1:])
        return max(widths.values(), default=0) * (2 * widths.total() >= len(tables[mark]))

    return max(SEPARATORS, key=evenness)


def text_sheet(lines: Iterable[str], is_header: HeaderTest | None = None) -> Sheet:
    lines = iter(lines)
    head = list(islice(lines, _HEAD_LINES))
    separator = find_separator(head, is_header)
    return Sheet("", separator, split_rows(chain(head, lines), separator))


def read_sheets(file: IO[bytes], name: str, is_header: HeaderTest | None = None) -> list[Sheet]:
    """The tables of an open file, whatever its name. Delimited text is read as it is iterated."""
    if file.seekable():
        head = file.read(1000)
        file.seek(-len(head), io.SEEK_CUR)
        if is_document(head, name):
            data = whole_document(iter(lambda: file.read(1 << 20), b""), name)
            if (grids := spreadsheet(data, name)) is None:
                return [text_sheet(document_text(data, name).split("\n"), is_header)]
            return [Sheet(title, "", _grid_rows(grid)) for title, grid in grids.items()]
    return [text_sheet(read_lines(file, name, LONGEST_ROW), is_header)]


def _grid_rows(grid: list[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(grid, 1):
        if any(map(str.strip, cells)):
            yield Row(number, [from_cell(cell.strip()) for cell in cells])

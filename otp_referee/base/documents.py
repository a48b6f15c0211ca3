"""The text of documents: Word, OpenDocument, spreadsheets, web pages and a chat's zip."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from otp_referee.base.decoding import decode
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt

# Bytes: of a document as it is saved, and of the text in it once unpacked.
_LARGEST_DOCUMENT = 200_000_000
_LARGEST_TEXT = 50_000_000
_MOST_CELLS = 20_000_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WEB_PAGE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|p|div|h1)[\s>]",
    re.IGNORECASE,
)
_UNREAD = {
    "PDF": rb"%PDF-",
    "RTF": rb"\{\\rtf",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "gzip": rb"\x1f\x8b",
    "7-Zip": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a",
    "SQLite": rb"SQLite format",
    "Parquet": rb"PAR1\x15",
}
_BLOCKS = ("p", "div", "li", "tr", "blockquote", "pre", "section", "article", "dd", "dt")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

Grid = list[list[str]]


def is_document(head: bytes, name: str) -> bool:
    """Whether a file that starts so is for `document_text`. A kind that is not read is refused."""
    for kind, signature in _UNREAD.items():
        if re.match(signature, head):
            raise foreign(name, kind)
    return head.startswith((_ZIP, _OLD_OFFICE)) or bool(_WEB_PAGE.match(head))


def whole_document(chunks: Iterable[bytes], name: str) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > _LARGEST_DOCUMENT:
            raise _too_big(name, _LARGEST_DOCUMENT)
    return bytes(data)


def _too_big(name: str, limit: int) -> RefereeError:
    return RefereeError(tell("errors.too_big", name=name, megabytes=limit // 1_000_000))


def foreign(name: str, kind: str) -> RefereeError:
    """The refusal of a format that is known and not read."""
    return RefereeError(tell("input.foreign", name=name, kind=kind))


def document_text(data: bytes, name: str) -> str:
    """The text of a document or of a plain file.

    A blank line follows each paragraph, a heading starts with "# ", and tabs part a table's cells.
    """
    if not is_document(data, name):
        return decode(data, name)
    if (sheets := spreadsheet(data, name)) is not None:
        return "\n".join(map(_tabbed, sheets.values()))
    with _damage_named(name):
        if not data.startswith(_ZIP):
            return "\n\n".join(_web_page(decode(data, name)))
        archive = _archive(data)
        readers: dict[str, Callable[[io.BytesIO], Iterator[str]]] = {
            "word/document.xml": _word,
            "content.xml": _open_document,
        }
        for part, read in readers.items():
            if part in archive.namelist():
                return "\n\n".join(read(io.BytesIO(data))) + "\n"
        texts = [
            n for n in archive.namelist() if n.lower().endswith(".txt") and "__MACOSX" not in n
        ]
        # Beside a chat, a zip holds whatever was attached to it.
        chats = (
            texts if len(texts) == 1 else [n for n in texts if re.search("(?i)chat|whatsapp", n)]
        )
        if len(chats) != 1:
            raise RefereeError(tell("input.archive", name=name))
        return decode(archive.read(chats[0]), name)


def spreadsheet(data: bytes, name: str) -> dict[str, Grid] | None:
    """The cells of each visible sheet that has any, by its title. None for another document."""
    with _damage_named(name):
        if data.startswith(_ZIP):
            archive = _archive(data)
            parts = {part.filename: part.file_size for part in archive.infolist()}
            texts = (size for part, size in parts.items() if part.endswith((".xml", ".txt")))
            if sum(texts) > _LARGEST_TEXT or sum(parts.values()) > 2 * _LARGEST_DOCUMENT:
                raise _too_big(name, _LARGEST_TEXT)
            kind = archive.read("mimetype") if "mimetype" in parts else b""
            if b"spreadsheet" not in kind and not any(p.startswith("xl/") for p in parts):
                return None
        elif not data.startswith(_OLD_OFFICE):
            return None
        elif "Workbook".encode("utf-16-le") not in data:
            raise RefereeError(tell("input.old_office", name=name))
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {}
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end and about.visible == SheetVisibleEnum.Visible:
                if (sheet.end[0] + 1) * (sheet.end[1] + 1) > _MOST_CELLS:
                    raise RefereeError(tell("input.many_cells", name=name, limit=_MOST_CELLS))
                rows = sheet.to_python(skip_empty_area=False)
                grids[about.name] = [[_cell(value) for value in row] for row in rows]
        return grids


def _archive(data: bytes) -> Any:
    from zipfile import ZipFile

    return ZipFile(io.BytesIO(data))


@contextmanager
def _damage_named(name: str) -> Iterator[None]:
    try:
        yield
    except RefereeError:
        raise
    except Exception as error:  # Each library has errors of its own for a broken file.
        raise RefereeError(tell("input.damaged", name=name, cause=excerpt(str(error)))) from None


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _tabbed(grid: Grid) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(grid)
    return out.getvalue()


def _table(grid: Grid) -> str:
    """A table of one column is only a frame round some text."""
    return _tabbed(grid) if any(row[1:] for row in grid) else "\n\n".join(map("".join, grid))


def _word(file: io.BytesIO) -> Iterator[str]:
    import docx
    from docx.table import Table

    for block in docx.Document(file).iter_inner_content():
        if isinstance(block, Table):
            yield _table([[cell.text for cell in row.cells] for row in block.rows])
        else:
            style = (block.style and block.style.name) or ""
            # `block.text` would miss the words that were added with changes tracked.
            runs = block._p.xpath("./w:r | ./*[not(self::w:del or self::w:moveFrom)]/w:r")
            heading = style.startswith(("Heading", "Title", "Subtitle"))
            yield "# " * heading + "".join(run.text for run in runs)


def _open_document(file: io.BytesIO) -> Iterator[str]:
    from odfdo import Document

    body: Any = Document(file).body
    for aside in body.get_elements(".//office:annotation | .//text:note | .//text:tracked-changes"):
        aside.delete()
    outer = "[not(ancestor::table:table or ancestor::text:p or ancestor::text:index-body)]"
    for block in body.get_elements(f"(.//text:p | .//text:h | .//table:table){outer}"):
        if block.tag == "table:table":
            yield _table([[cell.inner_text.strip() for cell in row.cells] for row in block.rows])
        else:
            heading = block.tag == "text:h" or block.style in ("Title", "Subtitle")
            yield "# " * heading + block.inner_text


def _web_page(markup: str) -> Iterator[str]:
    from lxml import html

    page = html.document_fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", " ".join(markup.split())))
    for unseen in page.xpath("//head | //script | //style | //nav | //footer | //template"):
        unseen.drop_tree()
    for node in page.iter("br", "td", "th", *_BLOCKS, *_HEADINGS):
        after = {"br": "\n", "td": "\t", "th": "\t"}.get(node.tag, "\n\n")
        before = "\n\n# " if node.tag in _HEADINGS else "\n\n" * (node.tag in _BLOCKS)
        node.text, node.tail = before + (node.text or ""), after + (node.tail or "")
    yield from filter(None, map(str.strip, page.text_content().split("\n\n")))

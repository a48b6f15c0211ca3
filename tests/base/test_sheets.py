import io
import zipfile

import docx
import odfdo
import pytest

from otp_referee.base.documents import document_text
from otp_referee.base.errors import RefereeError
from otp_referee.base.sheets import read_sheets


def rows(text, encoding="utf-8"):
    (sheet,) = read_sheets(io.BytesIO(text.encode(encoding)), "table")
    return list(sheet.rows)


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name.replace("_", "."), text)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("mark", ",;\t|")
def test_a_table_however_it_was_saved(mark, encoding):
    text = 'id,"Ton récit\r\n(court)"\r\n,\r\na, "Il dit ""non""." \r\n'.replace(",", mark)
    assert [(row.line, row.cells) for row in rows(text, encoding)] == [
        (1, ["id", "Ton récit\n(court)"]),
        (4, ["a", 'Il dit "non".']),
    ]


@pytest.mark.parametrize("last", ["He ran.", 'He said "no".', 'He said no."'])
def test_a_stray_quote_swallows_no_row(last):
    found = rows(f'id\ttext\na\t"Stop, he said.\nb\tShe left.\nc\t{last}\n')
    assert [(row.cells[0], bool(row.fault)) for row in found[1:]] == [
        ("a", True),
        ("b", False),
        ("c", False),
    ]


def test_word_text_with_its_headings_and_tables():
    document = docx.Document()
    document.add_heading("The goose")
    document.add_paragraph("She flew.")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Ann", "Far."), strict=True):
        cell.text = text
    assert document_text(saved(document), "tale").split("\n\n")[:3] == [
        "# The goose",
        "She flew.",
        "Ann\tFar.",
    ]


def test_open_document_text_without_its_comments():
    document = odfdo.Document("text")
    document.body.clear()
    document.body.append(odfdo.Header(1, "The goose"))
    document.body.append(paragraph := odfdo.Paragraph("She flew."))
    paragraph.insert_annotation(after="She", body="Who?", creator="Teacher")
    assert document_text(saved(document), "tale") == "# The goose\n\nShe flew.\n"


def test_a_web_page_and_a_zipped_chat():
    page = b"<html><style>p{}</style><h1>Oie</h1><p>Une f&eacute;e\n<b>dort</b>.</p>"
    assert document_text(page, "tale") == "# Oie\n\nUne fée dort."
    assert document_text(zipped(chat_txt="Ann: Go.", notes_txt="", a_jpg=""), "tale") == "Ann: Go."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "looks like PDF"),
        (b"{\\rtf1 tale}", "looks like RTF"),
        (b"\xd0\xcf\x11\xe0 old", "old Word file"),
        (b"PK\x03\x04 cut short", "damaged"),
        (zipped(a_txt="", b_txt=""), "unzip it"),
        ("“Stop,” said the king.".encode("utf-16-le"), "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(data, cause):
    with pytest.raises(RefereeError, match=cause):
        document_text(data, "tale")

import io

import pytest
from odfdo import Document, Table


@pytest.fixture
def workbook():
    """The bytes of an OpenDocument spreadsheet with these rows under each title."""

    def build(sheets):
        document, saved = Document("spreadsheet"), io.BytesIO()
        document.body.clear()
        for title, rows in sheets.items():
            table = Table(title)
            table.set_values(rows)
            document.body.append(table)
        document.save(saved)
        return saved.getvalue()

    return build

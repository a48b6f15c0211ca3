from html.parser import HTMLParser
from pathlib import Path

import nbclient
import nbformat
import pytest

from otp_referee import score_story

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def test_a_page_links_faults_to_evidence_and_keeps_text_as_text(command, table, faulty, tmp_path):
    markup = '"><script>alert(1)</script>'
    rows = [
        {"id": markup, "class": markup, "sentences": [*faulty, f"He read {markup} on a wall."]},
        {"id": "blank", "class": "b", "text": ""},
    ]
    output = tmp_path / "page.html"
    command("report", table(rows), "--group", "class", "--strictness", "strict", "-o", output)
    page = Page(output.read_text("utf-8"))
    assert not {"script", "link", "img"} & set(page.tags)
    assert markup in page.text
    assert "the story is empty" in page.text
    assert page.tags.count("svg") == 2
    assert {"#s1-1", "#s1-4"} <= set(page.values("href")) <= {f"#{i}" for i in page.values("id")}


def test_a_french_tale_gets_a_french_page(command, table, tales):
    page = Page(command("report", table([{"sentences": tales["fr"][:2]}]), "-o", "-").out)
    assert "Rapport de cohérence" in page.text


def test_a_score_shows_in_a_notebook(tales):
    assert tales["en"][1] in Page(score_story(tales["en"][:2])._repr_html_()).text


@pytest.mark.parametrize("file", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda file: file.stem)
def test_the_notebooks_run(file):
    notebook = nbformat.read(file, 4)
    nbclient.execute(notebook, cwd=NOTEBOOKS, timeout=900)
    assert [cell for cell in notebook.cells if cell.cell_type == "code"][-1].outputs

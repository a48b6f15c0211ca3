"""Corpora as people bring them: no row is merged, dropped or invented in silence."""

import json

import docx
import pandas
import pytest
from odfdo import Document, Table

from otp_referee import RefereeError
from otp_referee.research.io.corpus import Corpus
from otp_referee.research.score.admission import Unscorable, admit

FOX, HEN = "The fox stole a hen.", "The hen, who was cross, pecked him."
ROWS = [{"id": "a", "text": FOX}, {"id": "b", "text": HEN}]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
SHAPES = {
    "array.json": json.dumps(ROWS, indent=1),
    "array.jsonl": json.dumps(ROWS, indent=1),
    "lines.json": LINES,
    "lines.txt": LINES,
    "excel-unicode.txt": f"id\ttext\na\t{FOX}\nb\t{HEN}\n",
    "titled.csv": f"Class 4B;\n;\nID;Text\na;{FOX}\n;\nb;{HEN}\n;\n",
    "french.csv": f"id;Texte\na;{FOX}\nb;{HEN}\n",
    "joined.csv": f"id;text\na;{FOX}\nid;text\nb;{HEN}\n",
    "tall-heading.csv": f'"Your age\n(in years)";text;id\n9;{FOX};a\n9;{HEN};b\n',
    "counted.csv": f"id;sentences;text\na;1;{FOX}\nb;1;{HEN}\n",
}


def read(*paths):
    notices = []
    return list(Corpus(paths, notify=notices.append)), notices


def told(stories):
    return [{"id": story.id, "text": story.telling} for story in stories]


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_gives_the_same_two_stories(tmp_path, name):
    (tmp_path / name).write_text(SHAPES[name], "utf-8")
    assert told(read(tmp_path / name)[0]) == ROWS


@pytest.mark.parametrize("name", ["array.json", "excel-unicode.txt"])
def test_a_piped_table_is_not_taken_for_one_story(referee, name):
    done = referee("perturb", "--damage", "bare", stdin=SHAPES[name])
    assert {json.loads(line)["source"] for line in done.stdout.splitlines()} == {"a", "b"}


def test_every_sheet_of_stories_is_read_and_the_others_are_named(tmp_path):
    book = Document("spreadsheet")
    book.body.clear()
    sheets = {"Notes": [["Marked in May"]], "4A": [["id", "text"], ["a", FOX]]}
    for title, values in (sheets | {"4B": [["text", "id"], [HEN, "b"]]}).items():
        book.body.append(sheet := Table(title))
        sheet.set_values(values)
    book.save(tmp_path / "class.ods")
    stories, (notice,) = read(tmp_path / "class.ods")
    assert told(stories) == ROWS
    assert "Notes" in notice


def test_a_folder_reads_documents_and_names_what_it_skips(tmp_path):
    work = docx.Document()
    work.add_heading("My story")
    work.add_paragraph(FOX)
    work.save(tmp_path / "zoe.docx")
    for name in ("~$zoe.docx", "ali.pdf"):
        (tmp_path / name).write_bytes(b"%PDF-1.4")
    (story,), (notice,) = read(tmp_path)
    assert [each.text for each in admit(story.telling, "en")[0]] == [FOX]
    assert "ali.pdf" in notice


def test_a_table_of_marks_beside_the_stories_is_named_and_skipped(tmp_path):
    (tmp_path / "marks.csv").write_text("pupil,mark\nZoé,12\n")
    with pytest.raises(RefereeError, match="no column"):
        read(tmp_path)
    (tmp_path / "zoe.txt").write_text(FOX)
    (story,), (notice,) = read(tmp_path)
    assert (story.telling, "marks.csv" in notice) == (FOX, True)


def test_piped_subtitles_are_one_story_without_their_stamps(referee):
    done = referee(
        "perturb", "--damage", "bare", stdin=f"1\n00:00:01,000 --> 00:00:03,000\n{FOX}\n"
    )
    assert json.loads(done.stdout.splitlines()[0])["sentences"] == [FOX]


def test_an_open_quote_swallows_no_row(tmp_path):
    (file := tmp_path / "a.tsv").write_text(f'id\ttext\nq\t"Stop, she said.\na\t{FOX}\nb\t{HEN}\n')
    first, *others = read(file)[0]
    assert "line 2: a quote" in first.fault
    assert told(others) == ROWS


def test_no_column_hides_another(tmp_path):
    (file := tmp_path / "a.csv").write_text(f"text,mark,mark,\n{FOX},1,2,\n")
    assert read(file)[0][0].columns == {"mark": "1", "mark_2": "2"}


def test_a_list_of_sentences_survives_pandas(tmp_path):
    pandas.DataFrame({"sentences": [[FOX, HEN]]}).to_csv(tmp_path / "a.csv")
    assert read(tmp_path / "a.csv")[0][0].telling == [FOX, HEN]


def test_nested_stories_are_not_run_together(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"stories": ROWS}))
    with pytest.raises(RefereeError, match=r"a\.json"):
        read(tmp_path / "a.json")


@pytest.mark.parametrize("cell", ["N/A", "nan", "#N/A", "NULL"])
def test_a_missing_value_is_no_story(cell):
    with pytest.raises(Unscorable, match="empty"):
        admit(cell, "en")

import csv
import datetime
import shutil
from pathlib import Path

import pandas
import pytest

from otp_referee.research.io.columns import Columns
from otp_referee.research.io.corpus import Corpus

FOX, HEN = "The fox stole a hen from the old farmer.", "La poule était très fâchée."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheet_is_read_however_it_was_saved(tmp_path, encoding, separator):
    file = tmp_path / "class.csv"
    with file.open("w", encoding=encoding, newline="") as out:
        csv.writer(out, delimiter=separator).writerows(
            [["élève", "récit", "âge"], ["Zoé", f"{HEN}\n{HEN}", "9"]]
        )
    [story] = Corpus([file], Columns("récit", "élève"))
    assert (story.id, story.telling, story.columns) == ("Zoé", f"{HEN}\n{HEN}", {"âge": "9"})


def test_a_folder_gives_its_stories_in_order_and_cleans_nothing(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("b/two.txt", "a.txt", ".hidden.txt", "picture.png"):
        (tmp_path / name).write_text(f"{FOX}\n" * 5)
    found = [(Path(story.id).name, story.telling) for story in Corpus([tmp_path])]
    assert found == [("a.txt", f"{FOX}\n" * 5), ("two.txt", f"{FOX}\n" * 5)]


def test_a_bad_row_is_reported_and_the_rest_go_on(command, table):
    rows = ["{oops", {"text": 5}, {"title": "x"}, {"text": f"{FOX} He ran home."}]
    done = command("score", table(rows), "--json")
    assert [record["coherence"] is None for record in done.records] == [True, True, True, False]
    assert all(f"line {number}:" in done.err for number in (1, 2, 3))
    assert done.status == 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"title,body\nx,y\n", "no column “text”"),
        ("a.parquet", b"not parquet", "cannot be read as Parquet"),
        ("a.txt", b"%PDF-1.4", "not a text file"),
        ("a.jsonl", None, "no such file"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(command, tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    done = command("score", tmp_path / name)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_cells_stay_text_and_columns_are_carried(command, table, tmp_path):
    rows = [{"id": "=1+1", "text": FOX, "coherence": 4}, {"text": "", "@late": "-2+3"}]
    assert command("score", table(rows), "-o", tmp_path / "out.csv").status == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        first, second = csv.DictReader(file)
    assert (first["id"], first["input_coherence"], second["'@late"]) == ("'=1+1", "4", "'-2+3")
    assert (second["coherence"], second["reason"]) == ("", "the story is empty")
    assert {file.name for file in tmp_path.iterdir()} == {"out.csv", "stories.jsonl"}


def test_parquet_in_and_out_by_sentence(command, tmp_path):
    stories = {"sentences": [[FOX, "He ran home."]], "day": [datetime.date(2024, 5, 1)], "n": [3]}
    pandas.DataFrame(stories).to_parquet(tmp_path / "in.parquet")
    command("score", tmp_path / "in.parquet", "--sentences", "-o", tmp_path / "out.parquet")
    frame = pandas.read_parquet(tmp_path / "out.parquet")
    assert frame["sentence_text"].tolist() == [FOX, "He ran home."]
    assert frame["sentence_foreign"].isna().tolist() == [True, False]
    assert (frame["day"][0], frame["n"][0]) == ("2024-05-01", 3)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_run_resumes_after_a_kill_within_a_line(command, table, tmp_path, name):
    stories, output = table([{"text": FOX}, {"text": HEN}, {"text": ""}]), tmp_path / name
    command("score", stories, "-o", output)
    whole = output.read_bytes()
    first, second, _ = command("score", stories, "--json").out.encode().splitlines(keepends=True)
    output.unlink()
    (tmp_path / name.replace(".csv", ".csv.partial")).write_bytes(first + second[:40])
    assert "already holds 1 " in command("score", stories, "-o", output).err
    assert output.read_bytes() == whole


def test_a_run_does_not_resume_on_anything_else(command, table, tmp_path):
    stories, output = table([{"text": ""}]), tmp_path / "out.jsonl"
    command("score", stories, "-o", output)
    before, other = output.read_bytes(), table([{"text": " "}], "other.jsonl")
    refusals = {
        "has the signature": [stories, "--genre", "tale", "-o", output],
        "another --sentences": [stories, "--sentences", "-o", output],
        "another story": [other, "-o", output],
        "is not a score": [stories, "-o", other],
        "among the stories": [output, "-o", output, "--overwrite"],
        "already exists": [stories, "-o", table(["mine"], "mine.csv")],
    }
    for cause, arguments in refusals.items():
        done = command("score", *arguments)
        assert (done.status, cause in done.err) == (2, True), cause
    assert output.read_bytes() == before
    assert command("score", other, "-o", output, "--overwrite").status == 0
    assert output.read_bytes() != before


def test_scores_saved_in_format_1_are_still_read(command, tmp_path):
    saved = shutil.copy(Path(__file__).with_name("scores-1.jsonl"), tmp_path)
    assert "saddled his horse" in command("report", "--scores", saved, "-o", "-").out

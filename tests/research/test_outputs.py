"""`score`, `perturb` and `report` under the one rule for writing."""

import subprocess
import sys

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import locked
from otp_referee.research.io.rows import read_rows
from otp_referee.research.score import workers

OUTPUTS = [
    ("score", "out.jsonl"),
    ("score", "out.csv"),
    ("perturb", "out.jsonl"),
    ("report", "out.html"),
]


@pytest.fixture
def stories(table, tales):
    return table([{"sentences": tales["en"][:2]}, {"text": ""}])


@pytest.mark.parametrize(("name", "output"), OUTPUTS)
def test_a_file_is_replaced_only_when_asked_and_only_by_a_result(
    command, table, stories, name, output
):
    kept = table(["mine"], output)
    assert "--overwrite" in command(name, stories, "-o", kept).err
    failing = kept.with_name("absent.csv"), table(["a,b", "1,2"], "b.csv"), table([], "none.jsonl")
    for source in failing:
        assert command(name, source, "-o", kept, "--overwrite").err
    assert kept.read_text() == "mine\n"
    (link := kept.with_stem("link")).symlink_to(kept)
    assert command(name, stories, "-o", link, "--overwrite").status == 0
    assert link.is_symlink()
    assert kept.read_text("utf-8") != "mine\n"
    assert not [path for path in kept.parent.iterdir() if path.suffix in (".partial", ".lock")]


@pytest.mark.parametrize("name", ["score", "perturb"])
def test_standard_input_is_not_replaced(stories, name):
    before = stories.read_bytes()
    with stories.open() as piped:
        arguments = sys.executable, "-m", "otp_referee", name, "-o", stories, "--overwrite"
        done = subprocess.run(arguments, stdin=piped, capture_output=True, text=True)
    assert (done.returncode, "is being read" in done.stderr) == (2, True)
    assert stories.read_bytes() == before


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_half_a_character_in_a_column_loses_no_run(command, table, suffix):
    stories = table([{"text": "", "note\ud83d": "cut \ud83d"}])
    assert command("score", stories, "-o", out := stories.with_name(f"out{suffix}")).status == 0
    assert next(read_rows(out, ["id"], print)).fields["note?"] == "cut ?"


def test_a_second_run_on_one_file_is_refused(command, stories):
    with locked(output := stories.with_name("out.jsonl")):
        assert "another run" in command("score", stories, "-o", output).err
    assert not output.exists()


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_replacement_that_stops_keeps_the_old_file_and_goes_on_later(
    command, table, monkeypatch, name
):
    stories, kept = table([{"text": ""}, {"text": " "}]), table(["mine"], name)
    record_of = workers.record_of

    def first_only(story, *others):
        if story.id == 2:
            raise RefereeError("stopped")
        return record_of(story, *others)

    with monkeypatch.context() as patch:
        patch.setattr(workers, "record_of", first_only)
        assert command("score", stories, "-o", kept, "--overwrite").status == 2
    assert command("score", stories, "-o", kept).status == 2
    assert kept.read_text() == "mine\n"
    assert "already holds 1 " in command("score", stories, "-o", kept, "--overwrite").err
    assert kept.read_text("utf-8").count("the story is empty") == 2

"""Saved games. No test here loads a model."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.game.grounds import Ground
from otp_referee.game.moves import Discard, Pass, Play, Strike, Tell
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.table import saved
from otp_referee.table.entries import Heard
from otp_referee.table.table import Table

VERSION_1 = Path(__file__).with_name("game-v1.jsonl")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def table(start, path):
    table = start(path=path)
    table.push(Tell("Ada", "Un roi\u2028régnait."))
    table.push(Pass("Ada"))
    table.push(Discard("Ada", table.card("king")))
    return table


def test_a_game_resumes_where_it_stood(table, path):
    table.push(Strike(0))
    table.undo()
    table.push(Tell("Ben", "A wolf came."))
    table.push(Play("Ben", table.card("wolf")))
    resumed = Table.resume(path)
    assert (resumed.state, resumed.events) == (table.state, table.events)
    assert resumed.view().deliberating


@pytest.mark.parametrize("against", [None, 0])
def test_a_game_with_a_challenge_opens_again(table, path, against):
    heard = Heard(0, challenges=(Challenge(Ground.LISTING, 0.9, against, "A list."),))
    saved.load(path).log.append(heard)
    assert saved.load(path).record.heard[0] == heard


def test_a_last_line_cut_at_any_byte_is_reported_and_survived(table, path):
    before = path.read_bytes()
    table.push(Tell("Ben", "Une fée parut."))
    whole = path.read_bytes()
    for size in range(len(before) + 1, len(whole) - 1):
        path.write_bytes(whole[:size])
        resumed = Table.resume(path)
        assert (resumed.torn_line, len(resumed.state.tale)) == (5, 1)
        resumed.push(Tell("Ben", "Une fée parut."))
        assert path.read_bytes() == whole


def test_a_file_that_an_editor_saved_again_still_resumes(table, path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().strip().replace(b"\n", b"\r\n"))
    resumed = Table.resume(path)
    resumed.push(Pass("Ben"))
    assert (resumed.torn_line, Table.resume(path).state) == (None, resumed.state)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        (b'"version":1', b'"version":2', "line 1: saved game format 2"),
        (b'{"format"', b'name,category{"format"', "line 1: this is not a saved game"),
        (b'"seed":1,', b"", "line 1: damaged"),
        (b'"lang":"en","players"', b'"lang":"xx","players"', "line 1: unknown language"),
        (b'"kind":"pass"', b'"kind":"cheat"', "line 3: damaged"),
        (b'"kind":"pass"}', b'"kind":"pa', "line 3: damaged"),
        (b'"Ada","kind":"pass"', b'"Ben","kind":"pass"', r"line 3: .*\(R10\)"),
    ],
)
def test_damage_is_refused_with_its_line(table, path, old, new, error):
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(RefereeError, match=error):
        Table.resume(path)


def test_a_move_that_cannot_be_saved_is_not_made(table, path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = table.state
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(RefereeError, match="No space left"):
            table.push(Pass("Ben"))
    assert table.state == before == Table.resume(path).state
    table.push(Pass("Ben"))
    assert Table.resume(path).state.teller == "Cleo"


def test_two_programs_cannot_both_write_a_game(table, path):
    Table.resume(path).push(Pass("Ben"))
    with pytest.raises(RefereeError, match="another program"):
        table.push(Pass("Ben"))


def test_a_new_game_never_overwrites_a_file(start, table, path):
    with pytest.raises(RefereeError, match="already exists"):
        start(path=path)
    assert saved.free_path(path).name == "game-2.jsonl"


def test_format_1_replays_to_the_same_end_without_a_model():
    script = (
        "import sys, pathlib; from otp_referee.table.table import Table;"
        "state = Table.resume(pathlib.Path(sys.argv[1])).state;"
        "print(state.winner, len(state.line), *map(len, state.hands.values()),"
        "{'onnxruntime', 'spacy', 'torch'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, VERSION_1], capture_output=True, text=True)
    assert done.stdout.strip() == "Ben 14 6 0 7 set()", done.stderr

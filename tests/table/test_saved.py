"""Saved games. No test here loads a model."""

import json
import os
import shutil
import subprocess
import sys
import tracemalloc
from dataclasses import asdict
from pathlib import Path

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.game.grounds import Ground
from otp_referee.game.moves import Correct, Discard, Join, Pass, Play, Rename, Strike, Tell
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.table.entries import Heard
from otp_referee.table.saved.folder import free_path
from otp_referee.table.saved.loading import load, parse
from otp_referee.table.table import Table

VERSION_1 = Path(__file__).with_name("game-v1.jsonl")
RELEASE = Path(__file__).with_name("release-0.1")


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
    load(path).log.append(heard)
    assert load(path).record.heard[0] == heard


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
        (b'"version":2', b'"version":3', "line 1: saved game format 3"),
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
    assert free_path(path).name == "game-2.jsonl"


def test_format_1_replays_to_the_same_end_without_a_model():
    script = (
        "import sys, pathlib; from otp_referee.table.table import Table;"
        "state = Table.resume(pathlib.Path(sys.argv[1])).state;"
        "print(state.winner, len(state.line), *map(len, state.hands.values()),"
        "{'onnxruntime', 'spacy', 'torch'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, VERSION_1], capture_output=True, text=True)
    assert done.stdout.strip() == "Ben 14 6 0 7 set()", done.stderr


@pytest.mark.parametrize("game", sorted(RELEASE.glob("games/*")), ids=lambda path: path.stem)
def test_a_game_of_the_first_release_replays_as_it_did_and_goes_on(game, path):
    printed = (RELEASE / "expected" / f"{game.stem}.expected.jsonl").read_text("utf-8")
    table = Table.resume(Path(shutil.copyfile(game, path)))
    events = json.loads(json.dumps([asdict(event) for event in table.events]))
    assert events == [json.loads(line) for line in printed.splitlines()]
    before = table.state
    table.undo()
    table.redo()
    assert Table.resume(path).state == before


def test_format_2_replays_to_the_same_cards():
    table = Table.resume(Path(__file__).with_name("game-v2.jsonl"))
    hands = {player: [card.name for card in hand] for player, hand in table.state.hands.items()}
    assert (table.title, hands) == (
        "The Road",
        {"Ben": ["Fisherman", "Thief"], "Clea": ["Knight", "Wizard"], "Dev": ["Queen", "Wolf"]},
    )


def test_a_card_that_was_seen_is_not_the_next_one_drawn(start, tmp_path):
    table = start(path=tmp_path / "game.jsonl")
    table.push(Tell("Ada", "It rained."))
    drawn = []
    for _ in range(12):
        table.push(Pass("Ada"))
        drawn.append(table.state.hands["Ada"][-1])
        assert Table.resume(table.path).state.hands == table.state.hands
        # Going back past the draw must not bring back the pile as it was.
        table.undo()
        table.undo()
        table.redo()
    assert len(set(drawn)) > 3


def test_redo_gives_the_same_cards_and_a_new_move_ends_it(table, path):
    before = table.state
    for step in (table.undo, table.undo, table.redo, table.redo):
        step()
    assert table.state == before == Table.resume(path).state
    table.undo()
    for move in (Correct(0, "A king ruled."), Join("Dev"), Rename("Ben", "Benji")):
        table.push(move)
    with pytest.raises(RefereeError, match="nothing to redo"):
        table.redo()
    assert Table.resume(path).state == table.state


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        ([{"kind": "tell", "player": "A", "text": "Hi."}] * 2_001, "line 2002: .*2000 sentences"),
        ([{"kind": "tell", "player": "A", "text": "a" * 5_001}], "line 2: .*limit of 5000"),
        ([{"kind": "pass", "player": "A"}, {"kind": "undo"}] * 10_001, "line 20002: .*20000 moves"),
    ],
)
def test_a_file_past_a_limit_is_refused_at_that_line(path, lines, error):
    write_game(path, lines)
    with pytest.raises(RefereeError, match=error):
        load(path)


def test_a_long_game_is_not_kept_once_for_each_move(path):
    write_game(path, [{"kind": "pass", "player": player} for player in "AB"] * 3_000)
    tracemalloc.start()
    try:
        assert len(parse(path.read_bytes(), path).record.game.history) == 6_000
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


def write_game(path, lines):
    setup = {"lang": "en", "players": ["A", "B"], "seed": 1}
    header = {"format": "otp-referee game", "version": 1, "setup": setup, "settings": {}}
    path.write_text("\n".join(map(json.dumps, [header, *lines])))

"""`referee play`, `replay` and `rules`, through the real command and the real models."""

import json
import shlex
from pathlib import Path

import pytest

from otp_referee.base.languages import LANGUAGES
from otp_referee.cli.play.demo import play_demo

ROOT = Path(__file__).parents[2]
FINISHED = ROOT / "tests" / "table" / "game-v1.jsonl"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OTP_REFEREE_DATA", str(tmp_path))


@pytest.mark.parametrize(("lang", "winner"), [("fr", "Bruno"), ("en", "Ben")])
def test_a_whole_game_is_played_to_a_win_and_replayed(referee, monkeypatch, lang, winner):
    monkeypatch.chdir(ROOT)
    script = Path("corpora", lang, "play-script.txt").read_text("utf-8")
    # The command that the script's own header gives.
    command = shlex.split(script.splitlines()[1].lstrip("# ").split(" --no-save")[0])
    played = referee(*command[1:], stdin=script)
    assert (played.returncode, played.stderr) == (0, "")

    events = [json.loads(line) for line in referee("replay", "last", "--json").stdout.splitlines()]
    assert {event["kind"] for event in events} >= {
        *("interrupted", "interrupted_by_category", "passed", "discarded"),
        *("voted", "challenge_upheld"),
    }
    assert (events[-1]["kind"], events[-1]["player"]) == ("won", winner)
    shown = iter(played.stdout.splitlines())
    assert all(line in shown for line in referee("replay", "last").stdout.splitlines())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_demo_ends_in_a_win_and_saves_nothing(lang, capsys, tmp_path):
    play_demo(lang)
    shown = capsys.readouterr().out
    assert shown.rstrip().endswith(("Cleo wins!", "Chloé gagne !"))
    assert "King joins the line" in shown or "Roi rejoint la ligne" in shown
    assert list(tmp_path.iterdir()) == []


def test_with_their_own_box_a_new_card_is_asked_about_once(referee, tmp_path):
    told = "Le vieux roi pleurait, car il avait perdu [bold]sa\x1b[2J fille.\n"
    again = "/passer\nAlors le roi monta à cheval et partit la chercher.\n/jouer le roi\n/conte\n"
    played = referee("play", "A", "B", "--own-box", stdin=f"{told}/j roi\n\noui\n{again}")
    assert played.returncode == 0, played.stderr
    assert "Ligne : Roi*, Roi*" in played.stdout
    assert "[bold]sa[2J" in played.stdout
    assert "Roi,character,yes" in (tmp_path / "box-fr.csv").read_text("utf-8")


def test_a_slip_stops_a_script_with_its_line_and_the_game_resumes(referee):
    played = referee("play", "Ada", "Ben", "--first", "ada", stdin="/pass\n\n/end\n/pass\n")
    assert played.returncode == 2
    assert played.stderr == (
        "referee: stdin, line 3: Ben has to play every Story card before the Ending. (R22)\n"
    )
    assert "Ben passes." in referee("play", "--resume", "last", stdin="I pass!\n").stdout


def test_a_command_typed_in_answer_to_a_question_is_obeyed(referee):
    played = referee("play", "Ada", "Ben", "--first", "Ada", stdin="/challenge\n/pass\n")
    assert "Ada passes." in played.stdout


def test_the_next_game_goes_to_whoever_held_most_cards(referee, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(FINISHED.read_bytes() + b'{"player":"Be')
    played = referee("play", "--resume", path, stdin="/next\n/help\n/rules tie\n")
    assert "cut short" in played.stderr
    assert "Cleo is the Storyteller." in played.stdout
    assert "turns up" not in played.stdout
    assert (tmp_path / "game-2.jsonl").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play"], "no players"),
        (["play", "Ada"], "2 to 8 players"),
        (["play", "Ada", "Ben", "--gentle", "Zoe"], "Zoe is not one of the players"),
        (["play", "Ada", "Ben", "--hand-size", "0"], "1 to 20 cards"),
        (["play", "Ada", "Ben", "--own-box", "--deck", "x.csv"], "not both"),
        (["play", "--resume", "last"], "no saved game"),
        (["play", "--resume", "last", "--no-hints"], "goes alone"),
        (["replay", ROOT / "pyproject.toml"], "line 1: this is not a saved game"),
        (["replay", FINISHED, "--book", "tale.pdf"], ".html or .md"),
        (["rules", "zebra"], "zebra"),
    ],
)
def test_bad_input_gets_one_line(referee, arguments, cause):
    done = referee(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_replay_writes_the_storybook(referee, tmp_path):
    assert referee("replay", FINISHED, "--book", tmp_path / "tale.html").returncode == 0
    assert "Ben brought the tale to its end." in (tmp_path / "tale.html").read_text("utf-8")
    piped = referee("replay", "--book", "-", "--title", "Ours", stdin=FINISHED.read_text("utf-8"))
    assert piped.stdout.startswith("# Ours\n")


def test_rules_answers_in_the_language_of_the_question(referee):
    assert "Mélangez" in referee("rules", "et si la pioche est vide ?").stdout


def test_a_storybook_replaces_nothing_unless_told_to_and_never_its_game(referee, tmp_path):
    notes, game = tmp_path / "notes.md", tmp_path / "game.md"
    notes.write_text("mine")
    game.write_bytes(FINISHED.read_bytes())
    assert referee("replay", game, "--book", notes).returncode == 2
    assert referee("replay", game, "--book", game, "--overwrite").returncode == 2
    assert (notes.read_text(), game.read_bytes()) == ("mine", FINISHED.read_bytes())
    assert referee("replay", game, "--book", notes, "--overwrite").returncode == 0
    assert notes.read_text("utf-8").startswith("# Once upon a time")


def test_slips_are_mended_at_the_keyboard_by_the_numbers_that_rulings_use(referee):
    script = """A king ruled the land. He had a dgo. It rained.
/strike 1
/strike
/restore 1
/correct 2 He had a dog.
/undo
/redo
/challenge Ben contradiction 1
no
/join Dev
/rename Ben Benji
/leave Cleo
/holds Benji 2
/teller Dev
/teach Sword = axe
thing
no
/lessons
/forget sword = axe
/lessons
/tale
"""
    played = referee("play", "Ada", "Ben", "Cleo", "--own-box", "--first", "Ada", stdin=script)
    assert played.returncode == 0, played.stderr
    shown = iter(played.stdout.splitlines())
    for expected in (
        "Struck from the tale: “A king ruled the land.”",
        "Struck from the tale: “It rained.”",
        "Undone: Sentence 2 now reads: “He had a dog.”",
        "Against sentence 1, says Ben: “A king ruled the land.”",
        "Benji holds 2 Story cards.",
        "Dev is the Storyteller.",
        "Sword = axe",
        "Nothing has been taught.",
        "2  Ada > He had a dog.",
    ):
        assert expected in map(str.strip, shown)

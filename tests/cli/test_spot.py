import json
import subprocess
import sys
import time

import pytest

SPOT = [sys.executable, "-m", "otp_referee", "spot"]


@pytest.fixture
def spotting():
    """`spot` on a pipe that stays open."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SPOT, "--json"], encoding="utf-8", **pipes) as process:
        yield process
        process.kill()


def test_json_lines(referee):
    done = referee("spot", "--json", stdin="Anne : Le roi prit son épée.\n")
    line = json.loads(done.stdout)
    assert list(line) == ["index", "speaker", "start", "end", "text", "mentions"]
    assert line["speaker"] == "Anne"
    found = [(each["card"], line["text"][slice(*each["span"])]) for each in line["mentions"]]
    assert found == [("Roi", "roi"), ("Épée", "épée")]


def test_an_own_deck_and_no_control_character(referee, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("name,category\nTeapot,thing\n", "utf-8")
    done = referee("spot", "--deck", deck, stdin="The king \x1b[2Jhid the\x07 teapot.")
    assert done.stdout.split() == ["1", "The", "king", "hid", "the", "[teapot].", "Teapot"]


def test_a_pipe_gets_its_line_before_it_closes(spotting):
    for text, card in (("La reine dort dans la tour.", "Reine"), ("un loup arrive", "Loup")):
        print(text, file=spotting.stdin, flush=True)
        assert json.loads(spotting.stdout.readline())["mentions"][0]["card"] == card


def test_empty_input_is_said_to_be(referee):
    done = referee("spot", stdin="\n[Music]\n")
    assert (done.returncode, done.stdout) == (0, "")
    assert "no sentence" in done.stderr


def test_what_precedes_a_bad_line_is_not_lost(referee, tmp_path):
    file = tmp_path / "tale.jsonl"
    file.write_text('{"text": "The king left."}\n{"text": oops}\n', "utf-8")
    done = referee("spot", file)
    assert done.returncode == 2
    assert "[king]" in done.stdout
    assert done.stderr == f"referee: {file}, line 2: this is not valid JSON\n"


@pytest.mark.parametrize(("name", "message"), [("absent", "no such file"), (".", "is a folder")])
def test_a_file_that_cannot_be_read(referee, tmp_path, name, message):
    done = referee("spot", tmp_path / name)
    assert done.returncode == 2
    assert message in done.stderr


def test_nothing_heavy_is_imported(referee):
    referee("spot", stdin="The king left.")  # compiles the deck
    done = referee("spot", stdin="The king left.", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "spacy", "torch", "onnxruntime", "faster_whisper"})


def test_live_input_is_warned_of_a_silence_while_it_lasts():
    script = (
        "from otp_referee.cli.narration import open_narration\n"
        "list(open_narration(None, format=None, lang='en', live=True, silence=1))"
    )
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], encoding="utf-8", **pipes) as process:
        print("The king left.", file=process.stdin, flush=True)
        assert process.stderr.readline().startswith("Silence")


def test_a_first_word_does_not_fix_the_language(spotting):
    print("OK.", file=spotting.stdin, flush=True)
    time.sleep(1.5)
    print("La reine dort dans la tour.", file=spotting.stdin, flush=True)
    _, second = (json.loads(spotting.stdout.readline()) for _ in range(2))
    assert second["mentions"][0]["card"] == "Reine"


def test_a_third_language_is_refused(referee, tmp_path):
    (deck := tmp_path / "deck.csv").write_text("name,category,lang\nWolf,character,en\n")
    tale = "Der Wolf war nicht mit dem König im Wald."
    for options in ([], ["--deck", deck]):
        done = referee("spot", *options, stdin=tale)
        assert (done.returncode, done.stdout) == (2, "")
        assert "German" in done.stderr
    assert "[Wolf]" in referee("spot", "--lang", "en", stdin=tale).stdout


def test_a_deck_is_exported_over_nothing(referee, tmp_path):
    (listed := tmp_path / "list.txt").write_text("Owl\nRing\n")
    (box := tmp_path / "box.csv").write_text("mine")
    assert referee("deck", "export", listed, "-o", box).returncode == 2
    assert referee("deck", "export", listed, "-o", listed, "--overwrite").returncode == 2
    assert (box.read_text(), listed.read_text()) == ("mine", "Owl\nRing\n")
    done = referee("deck", "export", listed, "-o", box, "--overwrite")
    assert "from the lexicon: Owl" in done.stderr
    assert "Owl,character" in box.read_text("utf-8")


def test_check_promises_only_a_deal_that_can_be_made(referee, tmp_path):
    rows = [f"Key {n},thing" for n in range(18)] + ["They slept.,ending", "They woke.,ending"]
    (box := tmp_path / "box.csv").write_text("\n".join(rows))
    assert json.loads(referee("deck", "check", box, "--json").stdout)["players"] == 0

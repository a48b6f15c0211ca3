import json
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "otp_referee"]


def test_a_piped_tale_is_watched(referee):
    tale = "Anne: Le vieux souverain quitta son château.\nAnne: Je passe.\n"
    tale += "Bruno: Il avait une faim de loup.\n"
    done = referee("--hand", "Bruno=Roi,Loup", "--json", stdin=tale)
    first, call, last = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, "")
    assert list(first)[:8] == "index speaker start end text mentions suggestions challenges".split()  # noqa: SIM905
    assert (
        first["mentions"][0].items() >= {"card": "Roi", "span": [9, 18], "via": "synonym"}.items()
    )
    assert [(s["player"], s["move"], s["card"]) for s in first["suggestions"]] == [
        ("Bruno", "interrupt", "Roi")
    ]
    assert (call["aside"], last["suggestions"]) == (True, [])


def test_without_colour_it_stays_readable(referee):
    done = referee("watch", "--recap", stdin="The king died in his \x1b[31mcastle.\n")
    assert "The [king] [died] in his" in done.stdout
    assert "King: from sentence 1" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("ending", ["interrupt", "closed pipe"])
def test_a_verdict_is_out_before_the_next_sentence_and_it_ends_quietly(ending):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "watch", "--json"], **pipes, bufsize=0) as process:
        process.stdin.write(b"The king went out of the door.\n")
        assert json.loads(process.stdout.readline())["index"] == 0
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"The queen followed him.\n")
        assert process.stderr.read() == b""
        assert process.wait() == (130 if ending == "interrupt" else 0)


def test_an_empty_input_says_so(referee):
    done = referee("watch")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (0, "", 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["watch", "absent.txt"], "absent.txt: no such file"),
        (["watch", "noise.txt"], "noise.txt is not a text file"),
        (["watch", "--lang", "en", "--hand", "Ann=Swrod"], "did you mean “Sword”"),
        (["watch", "--lang", "fr", "--hand", "Anne=Rio"], "vouliez-vous dire « Roi »"),
        (["watch", "--hand", "Sword"], "NAME=CARD"),
        (["watch", "--deck", "deck.csv"], "deck.csv, line 2"),
        (["watch", "--silence", "60"], "--silence"),
        (["ask", "King"], "SENTENCE"),
        (["ask", "King", "word " * 2000], "past the limit"),
        (["ask", "--batch", "deck.csv"], "deck.csv, line 1: not a JSON object"),
        (["wacth"], "wacth"),
    ],
)
def test_bad_input_gets_one_line(referee, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "noise.txt").write_bytes(bytes(range(256)))
    (tmp_path / "deck.csv").write_text("name,category\nOwl,bird\n")
    done = referee(*arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr


def test_a_game_ends_with_its_account_and_its_storybook(referee, tmp_path):
    game = "Ada: A wolf stole the queen's crown.\nBen: I interrupt with Wolf!\nBen: He ran away.\n"
    book = tmp_path / "tale.md"
    done = referee("watch", "--hand", "Cleo=Crown", "--book", book, stdin=game)
    assert "* Ben interrupts with Wolf. Yes." in done.stdout
    assert "Cards played\n  Ben: Wolf" in done.stdout
    written = book.read_text("utf-8")
    assert ("**wolf**" in written, "I interrupt" in written) == (True, False)
    again = referee("watch", "--book", book, stdin=game)
    assert (again.returncode, again.stdout, book.read_text("utf-8")) == (2, "", written)

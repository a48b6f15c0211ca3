import json
import os
import shutil
import subprocess
import sys
import termios

import pytest

pytest.importorskip("av")
SAVED_V1 = '{"version": 1, "speaker": null, "start": 0.5, "end": 2.0, "text": "The king left."}\n'


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_a_recording_is_refereed_and_saved(referee, tmp_path):
    sound, saved = tmp_path / "tale.wav", tmp_path / "tale.jsonl"
    tale = 'The old king lived in a castle. <break time="8s"/> The queen went into the forest.'
    subprocess.run(["espeak-ng", "-m", "-v", "en-us", "-s", "145", "-w", sound, tale], check=True)
    done = referee("listen", sound, "--json", "--save", saved)
    assert done.returncode == 0, done.stderr
    first, second = verdicts = lines(done.stdout)
    assert "King" in [mention["card"] for mention in first["mentions"]]
    assert "silence" in [challenge["kind"] for challenge in second["challenges"]]
    again = lines(referee("spot", saved, "--json").stdout)
    for field in ("text", "start", "end"):
        assert [each[field] for each in again] == [each[field] for each in verdicts]


def test_the_first_saved_format_is_still_read(referee):
    (line,) = lines(referee("spot", "--json", stdin=SAVED_V1).stdout)
    assert (line["start"], line["end"], line["text"]) == (0.5, 2.0, "The king left.")


def test_save_never_overwrites(referee, tmp_path):
    (saved := tmp_path / "tale.jsonl").write_text(SAVED_V1)
    done = referee("listen", "--save", saved)
    assert (done.returncode, saved.read_text()) == (2, SAVED_V1)
    assert "already exists" in done.stderr


def test_the_book_and_the_transcript_need_a_file_each(referee, tmp_path):
    done = referee("listen", "--save", tmp_path / "tale.html", "--book", tmp_path / "tale.html")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "its own file" in done.stderr


def test_text_is_not_a_recording(referee, tmp_path):
    (tale := tmp_path / "tale.wav").write_text("The king left.\n")
    done = referee("listen", tale)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "referee watch" in done.stderr


def test_a_missing_microphone_gets_one_line(referee):
    done = referee("listen", "--device", "no microphone has this name")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "microphone" in done.stderr


def test_a_missing_portaudio_says_what_to_install(referee, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    done = referee("listen", env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 2
    assert "libportaudio2" in done.stderr


def test_a_terminal_shows_the_words_and_their_cards_as_they_come(monkeypatch):
    from otp_referee.cli.draft_line import DraftLine

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 40))
    with monkeypatch.context() as patch, os.fdopen(terminal, "w") as errors:
        patch.setattr(sys, "stderr", errors)
        line = DraftLine(None, None)
        line.show("Once upon a time there was a very old king who had a")
        shown = os.read(screen, 1000).decode().removeprefix("\r\x1b[K")
        assert (shown.endswith("[king] who had a"), len(shown)) == (True, 39)
        next(line.giving_way(["a sentence"]))
        assert os.read(screen, 1000).replace(b"\r\x1b[K", b"") == b""
    os.close(screen)

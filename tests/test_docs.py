"""Each example of the docs is run as a user would run it, in a process of its own.

A page gets a folder with the files of `samples/`, and its examples run there in order. The
`referee` and the `python` that they use are those installed beside the running interpreter.
"""

import doctest
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from subprocess import PIPE

import pytest

from otp_referee import read_deck

ROOT = Path(__file__).parents[1]
SAMPLES = Path(__file__).with_name("samples")
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in sorted([*ROOT.glob("[a-z]*/*.md"), ROOT / "README.md"])
}
# Installing is tried by .ci/try-install. Training and benchmarks take minutes or hours.
NOT_RUN = re.compile(r"(pip|make|sudo|npm|git|cd|py|python3? -m) |.* models --fetch")
# These go on until Ctrl-C.
ENDLESS = re.compile(r"referee (serve|listen(?!.* (-|\S+\.m4a)$))|import .*\blisten\b")
SPOKEN = re.compile(r"\blisten\b|\.m4a\b")
TYPED = "Ada, Ben\nOnce there was a king.\n"
PATIENCE = 900  # seconds, with time for a first download


def examples(page):
    """Each example's kind, its text, and what a console shows under it."""
    for kind, block in re.findall(r"^```(sh|console|python|pycon)\n(.*?)^```", page, re.M | re.S):
        if kind == "console":
            commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
        elif kind == "sh":
            lines = block.replace("\\\n", " ").splitlines()
            commands = [(re.sub(r"(^|\s+)# .*", "", line), None) for line in lines]
        else:
            commands = []
            yield kind, block, None
        yield from (("sh", c, shown) for c, shown in commands if c and not NOT_RUN.match(c))


def run(command, folder, endless):
    paths = SAMPLES / "stand-ins", Path(sys.executable).parent, os.environ["PATH"]
    modules = filter(None, [SAMPLES / "stand-ins", os.environ.get("PYTHONPATH")])
    env = os.environ | {
        "PATH": os.pathsep.join(map(str, paths)),
        "PYTHONPATH": os.pathsep.join(map(str, modules)),
        "PYTHONUNBUFFERED": "1",
        "OTP_REFEREE_DATA": str(folder / "data"),
    }
    # A game is typed in. Any other command has a terminal, on which the user presses Ctrl-D.
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\x04")
    typed = TYPED if "referee play" in command else None
    pipes = {"stdin": PIPE if typed else terminal, "stdout": PIPE, "stderr": PIPE}
    shell = ["bash", "-o", "pipefail", "-c", command]
    with subprocess.Popen(
        shell, cwd=folder, env=env, encoding="utf-8", start_new_session=True, **pipes
    ) as process:
        watchdog = threading.Timer(PATIENCE, os.killpg, [process.pid, signal.SIGKILL])
        watchdog.start()
        try:
            if endless and process.stdout.readline():
                os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(typed)
        finally:
            watchdog.cancel()
            os.close(keyboard)
            os.close(terminal)
    assert process.returncode in ((0, 130, -signal.SIGINT) if endless else (0,)), (
        command + out + err
    )
    assert "Traceback" not in err or err.endswith("KeyboardInterrupt\n"), command + err
    return out


def record_voice(folder):
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
    av = pytest.importorskip("av")
    said = "Once upon a time, an old king lived in a castle."
    subprocess.run(["espeak-ng", "-s", "145", "-w", folder / "voice.wav", said], check=True)
    with av.open(folder / "voice.wav") as voice, av.open(folder / "evening.m4a", "w") as recording:
        stream = recording.add_stream("aac", rate=22050)
        for frame in [*voice.decode(), None]:
            recording.mux(stream.encode(frame))


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if any(examples(page))])
def test_examples(name, tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    for folder in ("corpora", "docs"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    found = list(examples(PAGES[name]))
    if any(SPOKEN.search(text) for _, text, _ in found):
        record_voice(tmp_path)
    for kind, text, shown in found:
        (tmp_path / "example").write_text(text, "utf-8")
        command = {
            # A test's server stays on loopback, and takes a free port.
            "sh": re.sub(r"referee serve( --lan\b)?", "referee serve --port 0", text),
            "python": "python example",
            "pycon": "python -m doctest -o ELLIPSIS example",
        }[kind]
        assert not re.search(r"--lan\b", command)
        printed = run(command, tmp_path, endless=bool(ENDLESS.search(text)))
        if shown is not None:
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            wanted = shown.replace("\n...\n", " ...")
            assert doctest.OutputChecker().check_output(wanted, printed, flags), text + printed


def test_the_decks_open(tmp_path):
    blocks = re.findall(r"^```csv\n(.*?)^```", "".join(PAGES.values()), re.M | re.S)
    names = set()
    for block in blocks:
        (tmp_path / "deck.csv").write_text(block, "utf-8")
        names |= {card.name for card in read_deck(tmp_path / "deck.csv").cards}
    assert {"Sword", "Time Passes"} <= names


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[name])
    assert [target for target in targets if not ((ROOT / name).parent / target).exists()] == []

"""Once the models are there, nothing asks for the network: not Python, a library or a child."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from otp_referee.base.cache import VARIABLE, cache_folder

SAMPLES = Path(__file__).with_name("samples")
REFEREE = [sys.executable, "-m", "otp_referee"]
LIBRARY = """
from otp_referee import Referee, score_story
Referee("en").hear("An old king lived in a castle.")
score_story("A fox stole a hen. The farmer chased him to the river.")
"""
USES = {
    "command": [*REFEREE, "watch", SAMPLES / "tale.txt"],
    "children": [*REFEREE, "evaluate", SAMPLES / "rated.jsonl", "--workers", "2"],
    "speech": [*REFEREE, "listen", "voice.wav", "--lang", "en"],
    "library": [sys.executable, "-c", LIBRARY],
}

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")


def attempts(command, folder):
    """The calls that name an internet address. strace refuses every connection unmade."""
    (home := folder / "home").mkdir()
    env = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_", "HF_"))}
    env |= {"HOME": str(home), VARIABLE: str(cache_folder())}
    tracing = ["strace", "-f", "--seccomp-bpf", "-o", folder / "calls", "-s", "0"]
    tracing += ["-e", "trace=connect,sendto,sendmsg", "-e", "inject=connect:error=ENETUNREACH"]
    done = subprocess.run([*tracing, *command], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [call for call in (folder / "calls").read_text().splitlines() if "AF_INET" in call]


@pytest.fixture(scope="module")
def _models(referee):
    assert referee("models", "--fetch").returncode == 0


@pytest.mark.usefixtures("_models")
@pytest.mark.parametrize("use", USES)
def test_nothing_leaves_the_machine(use, tmp_path):
    if use == "speech":
        if not shutil.which("espeak-ng"):
            pytest.skip("espeak-ng is not installed")
        subprocess.run(["espeak-ng", "-w", tmp_path / "voice.wav", "A king slept."], check=True)
    assert attempts(USES[use], tmp_path) == []
    # Telemetry starts by leaving an identifier in the user's folders.
    assert [path for path in (tmp_path / "home").rglob("*") if path.is_file()] == []


def test_an_attempt_would_be_seen(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.socket().connect_ex({server.getsockname()})"
        assert len(attempts([sys.executable, "-c", code], tmp_path)) == 1

import subprocess
import sys

import pytest

from otp_referee.base.cache import VARIABLE, cached
from otp_referee.base.errors import RefereeError
from otp_referee.base.pretrained import Model

SLOW_BUILD = """
import os, sys, time
from otp_referee.base.cache import cached

def build(folder):
    (folder / "first").write_text("half")
    if sys.argv[1:] == ["die"]:
        os._exit(1)
    print("built")
    time.sleep(0.5)
    (folder / "second").write_text("half")

print(*sorted(file.name for file in cached("thing", build).iterdir()))
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "cache"))


def start(*arguments):
    command = [sys.executable, "-c", SLOW_BUILD, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_two_first_runs_build_once():
    outputs = sorted(run.communicate()[0] for run in [start(), start()])
    assert outputs == ["built\nfirst second\n", "first second\n"]


def test_a_killed_build_leaves_nothing_broken():
    assert start("die").communicate()[0] == ""
    assert start().communicate()[0] == "built\nfirst second\n"


def test_a_failed_fetch_says_what_to_do():
    def build(downloads, folder):
        raise ConnectionError("no route")

    model = Model("tiny", "1", "some/model", "MIT", 1, build)
    with pytest.raises(RefereeError, match=r"some/model \(no route\).*referee models --fetch"):
        model.folder()
    assert not model.ready


def test_an_unwritable_cache_names_the_variable(tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    with pytest.raises(RefereeError, match=VARIABLE):
        cached("thing", lambda folder: None)

import os
import subprocess
import sys
from pathlib import Path

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import check_output, drafting, locked, write_whole

COUNT_UP = """
import sys
from pathlib import Path
from otp_referee.base.files import locked, write_whole

path = Path(sys.argv[1])
for _ in range(40):
    with locked(path):
        write_whole(path, b"%d" % (int(path.read_bytes()) + 1), overwrite=True)
"""


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes.md").write_text("mine")
    return tmp_path / "notes.md"


def test_a_file_is_replaced_only_when_asked(notes):
    with pytest.raises(RefereeError, match="--overwrite"):
        check_output(notes, overwrite=False)
    with pytest.raises(RefereeError, match="--overwrite"):
        write_whole(notes, b"new", overwrite=False)
    assert notes.read_text() == "mine"
    write_whole(notes, b"new", overwrite=True)
    assert notes.read_text() == "new"
    assert list(notes.parent.iterdir()) == [notes]


def test_an_input_is_never_replaced_under_any_name(notes, monkeypatch):
    (link := notes.with_name("link")).symlink_to(notes)
    (twin := notes.with_name("twin")).hardlink_to(notes)
    for read in (notes, link, twin):
        with pytest.raises(RefereeError, match="is being read"):
            check_output(notes, overwrite=True, inputs=[None, Path("absent"), read])
    with notes.open() as piped, pytest.raises(RefereeError, match="is being read"):
        monkeypatch.setattr(sys, "stdin", piped)
        check_output(notes, overwrite=True)


def test_a_failure_leaves_the_old_file(notes):
    with pytest.raises(KeyboardInterrupt), drafting(notes, overwrite=True) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert notes.read_text() == "mine"
    assert list(notes.parent.iterdir()) == [notes]


def test_links_and_permissions_are_kept(notes):
    notes.chmod(0o600)
    (link := notes.with_name("link")).symlink_to(notes.name)
    write_whole(link, b"new", overwrite=True)
    assert link.is_symlink()
    assert (notes.read_text(), notes.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, b"new", overwrite=False)
    assert os.read(reader, 10) == b"new"
    os.close(reader)


def test_of_two_runs_the_first_to_finish_keeps_the_name(tmp_path):
    path = tmp_path / ("x" * 250)
    with pytest.raises(RefereeError, match="exists"), drafting(path, overwrite=False) as draft:
        draft.write_text("slow")
        write_whole(path, b"quick", overwrite=False)
    assert path.read_text() == "quick"


def test_changes_from_several_processes_all_count(notes):
    notes.write_text("0")
    runs = [subprocess.Popen([sys.executable, "-c", COUNT_UP, notes]) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert notes.read_text() == "120"
    assert list(notes.parent.iterdir()) == [notes]


def test_a_run_that_will_not_wait_is_told(notes):
    with locked(notes), pytest.raises(RefereeError, match="another run"), locked(notes, wait=False):
        pass

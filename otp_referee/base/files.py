"""The one rule for writing a user's file.

An existing file is replaced only when the user says so, an input never is, and a file is written
whole or not at all.
"""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell


def check_output(path: Path, *, overwrite: bool, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any work, an output that may not be written.

    Standard input always counts among the `inputs`.
    """
    with write_errors(path):
        if path.is_dir():
            raise RefereeError(tell("errors.folder", name=path))
        if not path.parent.is_dir():
            raise RefereeError(tell("errors.write.no_folder", name=path, folder=path.parent))
        if path.is_file():
            if any(os.path.samestat(path.stat(), read) for read in _identities(inputs)):
                raise RefereeError(tell("errors.write.input", name=path))
            if not overwrite:
                raise _exists(path)
        _check_allowed(path)


def write_whole(path: Path, content: bytes, *, overwrite: bool) -> None:
    with drafting(path, overwrite=overwrite) as draft:
        draft.write_bytes(content)


@contextmanager
def drafting(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """A file to fill, which takes the place of `path` if the block ends well.

    A link stays a link, and a file keeps its permissions. Missing folders are made.
    """
    with write_errors(path):
        if path.exists() and not path.is_file():  # a device or a pipe, which has nothing to lose
            yield path
            return
        target = _real(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        _check_allowed(path)
        draft = _beside(target, f"{os.urandom(4).hex()}.draft")
        try:
            draft.touch(exist_ok=False)
            with suppress(OSError):  # a new file, or a disk that knows no permissions
                shutil.copymode(target, draft)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if not overwrite:
                try:
                    target.touch(exist_ok=False)  # of two runs, only one gets the name
                except FileExistsError:
                    raise _exists(path) from None
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Keep other threads and processes from a file, while it is read and then changed."""
    from filelock import FileLock, Timeout

    lock = _beside(_real(path), "lock")
    with ExitStack() as held:
        with write_errors(path):
            lock.parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(lock, timeout=-1 if wait else 0))
            except Timeout:
                raise RefereeError(tell("errors.write.busy", name=path)) from None
        try:
            yield
        finally:
            with suppress(OSError):  # on Windows, filelock removes it
                lock.unlink()


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    """Turn the system's refusal into a line that names the file."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise RefereeError(tell("errors.write.failed", name=path, cause=cause)) from error


def _identities(inputs: Iterable[Path | None]) -> Iterator[os.stat_result]:
    with suppress(OSError, ValueError, AttributeError):  # closed, or not a real file
        if stat.S_ISREG((piped := os.fstat(sys.stdin.fileno())).st_mode):
            yield piped
    yield from (read.stat() for read in inputs if read and read.exists())


def _check_allowed(path: Path) -> None:
    """Renaming would get round a file's own protection."""
    if not os.access(path if path.exists() else _real(path).parent, os.W_OK):
        raise RefereeError(tell("errors.write.protected", name=path))


def _exists(path: Path) -> RefereeError:
    return RefereeError(tell("errors.write.exists", name=path))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _beside(path: Path, ending: str) -> Path:
    # Cut, since the file's own name may already be as long as the disk allows.
    return path.with_name(f".{path.name[:55]}.{ending}")

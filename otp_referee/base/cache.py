"""The user's cache folder. What is in it is whole, or absent."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell

VARIABLE = "OTP_REFEREE_CACHE"


def cache_folder() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("otp-referee", appauthor=False)


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` fills the first time that it is needed.

    The folder is built under another name and then renamed, behind a lock, so neither a kill
    nor two first runs at once can leave half of it.
    """
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    draft = folder.with_name(folder.name + ".draft")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(folder.name + ".lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                try:
                    build(draft)
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        cause = error.strerror or error
        raise RefereeError(
            tell("errors.cache", folder=cache_folder(), cause=cause, variable=VARIABLE)
        ) from error
    return folder

"""Imports that need care: a library that only an extra brings, and one that drags PyTorch in."""

import sys
import threading
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell

_spared: tuple[str, ...] = ()
_hiding = threading.Lock()


def needing(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        name = (error.name or module).partition(".")[0]
        raise RefereeError(tell("errors.no_extra", module=name, extra=extra)) from None


def folder_of(package: str, extra: str) -> Path:
    """Where a package of an extra keeps its files. It is not imported."""
    if not ((spec := find_spec(package)) and spec.origin):
        raise RefereeError(tell("errors.no_extra", module=package, extra=extra))
    return Path(spec.origin).parent


def spare_torch() -> None:
    """For our own processes only: a user's program may want spaCy with PyTorch."""
    global _spared
    _spared = ("torch", "transformers")


def import_lightly(module: str) -> Any:
    """spaCy imports PyTorch if it can. That takes seconds, and we never use it."""
    with _hiding:
        hidden = [name for name in _spared if name not in sys.modules and module not in sys.modules]
        sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
        try:
            return import_module(module)
        finally:
            for name in hidden:
                del sys.modules[name]

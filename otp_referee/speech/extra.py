"""The libraries of the `speech` extra, which may be missing."""

from importlib import import_module
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell


def require(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise RefereeError(tell("speech.no_extra", module=error.name or module)) from None

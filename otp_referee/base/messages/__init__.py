"""What the referee says, per language. `LANG/AREA.toml` holds the keys `AREA.name`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from otp_referee.base.text import excerpt

FOLDER = Path(__file__).parent


@cache
def area(lang: str, name: str) -> dict[str, Any]:
    """A whole file of messages or words."""
    return tomllib.loads((FOLDER / lang / f"{name}.toml").read_text("utf-8"))


def say(lang: str, key: str, /, **fields: object) -> str:
    """The message `key` in `lang`, with its fields filled in."""
    name, *path = key.split(".")
    message: Any = area(lang, name)
    for step in path:
        message = message[step]
    return str(message).format(**fields)


def quote(text: str, lang: str) -> str:
    """The text between the language's quotation marks, shortened if need be."""
    return say(lang, "language.quote", text=excerpt(text, 140))

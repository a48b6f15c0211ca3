"""What damage needs to know of each language."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any


@cache
def wording(lang: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{lang}.toml").read_text("utf-8"))


def rewritten(text: str, rules: Iterable[Sequence[str]]) -> str:
    """The text after each pattern has given way to its replacement, in turn."""
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text

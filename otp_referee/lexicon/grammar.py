"""A language's data files on grammar and inflection."""

import tomllib
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

DATA = Path(__file__).with_name("data")


@cache
def language_file(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / lang / f"{name}.toml").read_text("utf-8"))


def grammar(lang: str) -> dict[str, Any]:
    return language_file(lang, "grammar")


@cache
def edition(lang: str) -> str:
    """A fingerprint of the lexicon, so that an edit to it outdates what was compiled from it."""
    files = [*DATA.parent.glob("*.py"), *(DATA / lang).rglob("*.toml")]
    return fingerprint(files)


def fingerprint(files: list[Path]) -> str:
    return sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()[:16]

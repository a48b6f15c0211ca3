"""Questions in JSON Lines: one answer for each line, in order."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.decoding import decode, read_text
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, detect_language, tell, user_language
from otp_referee.cli.options import print_json, warn

Batch = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Answer the questions of a JSON Lines file.")
]
_MOST_BYTES = 200_000_000
_LONGEST_LINE = 5_000_000


@dataclass(frozen=True)
class Row:
    fields: dict[str, Any]

    def text(self, name: str, *, optional: bool = False) -> str:
        value = self.fields.get(name)
        if value is None and optional:
            return ""
        if not isinstance(value, str):
            raise RefereeError(f"the field “{name}” must be there, as text")
        return value

    def texts(self, name: str, *, optional: bool = False) -> list[str]:
        value = self.fields.get(name)
        if value is None and optional:
            return []
        value = [value] if isinstance(value, str) else value
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise RefereeError(f"the field “{name}” must be there, as a list of sentences")
        return [each for each in value if each.strip()]

    def lang(self, given: str | None, text: str) -> str:
        named = self.text("lang", optional=True) or given
        return check_language(named) if named else detect_language(text) or user_language()


def answer_batch(file: Path, answer: Callable[[Row], dict[str, Any]]) -> None:
    name = "standard input" if str(file) == "-" else str(file)
    asked = False
    for number, line in enumerate(_lines(file, name), 1):
        if not line.strip():
            continue
        asked = True
        try:
            row = _row(line)
            print_json({"id": row.fields.get("id"), **answer(row)})
        except RefereeError as error:
            raise RefereeError(tell("deck.at_line", name=name, line=number, cause=error)) from None
    if not asked:
        warn(f"{name} is empty: no question to answer")


def _lines(file: Path, name: str) -> Iterator[str]:
    if str(file) != "-":
        yield from read_text(file, _MOST_BYTES).split("\n")
        return
    while line := sys.stdin.buffer.readline(_LONGEST_LINE + 1):
        yield decode(line, name)


def _row(line: str) -> Row:
    if len(line) > _LONGEST_LINE:
        raise RefereeError(f"longer than the limit of {_LONGEST_LINE:,} characters")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise RefereeError("not a JSON object")
    return Row(fields)

"""Options and output that several commands share."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.languages import check_language, choose_user_language
from otp_referee.base.messages import say
from otp_referee.base.text import printable
from otp_referee.game.grounds import LONGEST_SILENCE, SHORTEST_SILENCE, Ground
from otp_referee.referee.options import Strictness


def _language(lang: str | None) -> str | None:
    if lang is not None:
        lang = check_language(lang)
        choose_user_language(lang)
    return lang


Lang = Annotated[
    str | None,
    typer.Option(metavar="fr|en", callback=_language, is_eager=True, help="Detected if left out."),
]
DeckFile = Annotated[
    Path | None, typer.Option("--deck", metavar="FILE", help="Your own deck instead of ours.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Batch = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Answer the questions of a JSON Lines file.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
HowStrict = Annotated[
    Strictness, typer.Option(help="Gentle turns challenges into reminders, and waits longer.")
]
Without = Annotated[
    list[Ground] | None, typer.Option("--without", help="Switch a ground off. May be repeated.")
]
Silence = Annotated[
    float,
    typer.Option(
        min=SHORTEST_SILENCE,
        max=LONGEST_SILENCE,
        metavar="SECONDS",
        help="The pause that is a silence.",
    ),
]


def print_json(record: Mapping[str, object]) -> None:
    line = json.dumps(record, ensure_ascii=False)
    # Controls that JSON allows raw would still reach a terminal, or split the line.
    print(line if printable(line) == line else json.dumps(record), flush=True)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_ruling(answer: Mapping[str, object], lang: str, as_json: bool) -> None:
    if as_json:
        print_json(answer)
    else:
        ruling = say(lang, f"rulings.display.{answer['ruling']}")
        print(printable(f"{ruling}. {answer['reason']}"))

"""`referee deck`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import check_output, write_whole
from otp_referee.base.languages import tell, user_language
from otp_referee.cli.options import AsJson, DeckFile, Lang, Overwrite, warn


class Action(StrEnum):
    LIST = "list"
    EXPORT = "export"
    CHECK = "check"
    WORDS = "words"


def deck(
    action: Annotated[Action, typer.Argument(help="What to do with the deck.")] = Action.LIST,
    subjects: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE | CARD...]", help="A deck file; for `words`, cards."),
    ] = None,
    deck: DeckFile = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to export.")
    ] = None,
    overwrite: Overwrite = False,
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """List, export or check a deck, or show the words that its cards answer to."""
    from otp_referee.cards.deck_file import built_in_deck, format_deck
    from otp_referee.cli import deck_report
    from otp_referee.lexicon.deck_language import deck_language
    from otp_referee.lexicon.deck_reading import read_deck

    subjects = subjects or []
    if action is not Action.WORDS and subjects:
        if deck or subjects[1:]:
            raise RefereeError(tell("deck.one_file", action=action))
        deck = Path(subjects.pop())
    if output:
        if action is not Action.EXPORT or output.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise RefereeError(tell("deck.output"))
        check_output(output, overwrite=overwrite, inputs=[deck])
    own = read_deck(deck, report=warn) if deck else None
    lang = lang or deck_language(own, {"": subjects}) or user_language()
    cards = own or built_in_deck(lang)
    match action:
        case Action.LIST:
            deck_report.show_cards(cards, lang, as_json)
        # The byte-order mark makes spreadsheets read the accents right.
        case Action.EXPORT if output:
            write_whole(output, format_deck(cards).encode("utf-8-sig"), overwrite=overwrite)
        case Action.EXPORT:
            print("\ufeff" + format_deck(cards), end="")
        case Action.CHECK:
            deck_report.show_check(cards, lang, as_json)
        case Action.WORDS:
            deck_report.show_words(cards, subjects, lang, as_json)

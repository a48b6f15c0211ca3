"""`referee deck`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import user_language
from otp_referee.cli.options import AsJson, DeckFile, Lang, warn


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
            raise RefereeError(f"deck {action} takes one deck file")
        deck = Path(subjects.pop())
    own = read_deck(deck, report=warn) if deck else None
    lang = lang or deck_language(own, {"": subjects}) or user_language()
    cards = own or built_in_deck(lang)
    match action:
        case Action.LIST:
            deck_report.show_cards(cards, lang, as_json)
        case Action.EXPORT:
            # The mark makes spreadsheets read the accents right.
            print("\ufeff" + format_deck(cards), end="")
        case Action.CHECK:
            deck_report.show_check(cards, lang, as_json)
        case Action.WORDS:
            deck_report.show_words(cards, subjects, lang, as_json)

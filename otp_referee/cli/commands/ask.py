"""`referee ask`"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import detect_language, tell, user_language
from otp_referee.cli.options import AsJson, Batch, DeckFile, Lang, print_ruling, warn


def ask(
    card: Annotated[str | None, typer.Argument(help="Any card's name, in a deck or not.")] = None,
    sentence: Annotated[str | None, typer.Argument(help="What the Storyteller said.")] = None,
    lang: Lang = None,
    deck: DeckFile = None,
    context: Annotated[Path | None, typer.Option(metavar="FILE", help="The tale so far.")] = None,
    category: Annotated[str | None, typer.Option(help="The card's, if it is in no deck.")] = None,
    batch: Batch = None,
    as_json: AsJson = False,
) -> None:
    """Settle one dispute: did the sentence say the card, and did it matter?"""
    from otp_referee.cards.deck_file import parse_category
    from otp_referee.cli.tale_so_far import referee_after
    from otp_referee.lexicon.deck_language import deck_language
    from otp_referee.lexicon.deck_reading import read_deck
    from otp_referee.referee.referee import CONTEXT
    from otp_referee.referee.rulings.card_ruling import card_named

    cards = read_deck(deck, report=warn) if deck else None
    lang = lang or deck_language(cards)

    def rule(
        name: str, kind: str | None, text: str, earlier: Sequence[str], lang: str
    ) -> dict[str, Any]:
        asked = card_named(name, lang, cards, parse_category(kind) if kind else None)
        referee = referee_after(earlier[-CONTEXT:], lang, cards)
        referee.remember(text)
        return asdict(referee.ask(asked, text))

    if batch and card is None:
        from otp_referee.cli.batch import CardQuestion, answer_batch

        def answer(q: CardQuestion) -> dict[str, Any]:
            return rule(q.card, q.category, q.text, q.context or (), q.language(lang, q.text))

        return answer_batch(batch, CardQuestion, answer)
    if batch or card is None or sentence is None:
        raise RefereeError(tell("errors.ask"))
    lang = lang or detect_language(sentence) or deck_language(None, {"": [card]}) or user_language()
    earlier = []
    if context:
        from otp_referee.cli.narration import open_narration

        earlier = [said.text for said in open_narration(context, format=None, lang=lang)]
    return print_ruling(rule(card, category, sentence, earlier, lang), lang, as_json)

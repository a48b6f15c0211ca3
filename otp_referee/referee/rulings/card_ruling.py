"""The ruling on one card: was it said, and did it matter?"""

from dataclasses import dataclass

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import LONGEST_SENTENCE, Span
from otp_referee.cards.card import Card, Category, Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.lexicon.concepts import lexicon
from otp_referee.referee.rulings.ruling import Ruling


@dataclass(frozen=True)
class CardRuling:
    """`confidence` and `ruling` are about the mention. The booleans give the likelier side."""

    card: str
    mentioned: bool
    important: bool
    confidence: float
    importance: float
    ruling: Ruling
    reason: str
    span: Span | None = None
    via: str | None = None


def check_sentence(text: str) -> None:
    if not isinstance(text, str):
        raise RefereeError(tell("errors.not_text", kind=type(text).__name__))
    if not text.strip():
        raise RefereeError(tell("errors.empty_sentence"))
    if len(text) > LONGEST_SENTENCE:
        raise RefereeError(tell("errors.too_long", length=len(text), limit=LONGEST_SENTENCE))


def card_named(name: str, lang: str, deck: Deck | None, category: Category | None = None) -> Card:
    """The deck's card of that name, or else a new one."""
    known = (deck or built_in_deck(lang)).get(name)
    if known and category in (None, known.category):
        return known
    return Card(name.strip(), category) if category else lexicon(lang).card(name)

"""The semantic path: which cards a sentence may say in words that the lexicon lacks."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from otp_referee.base.text import Span
from otp_referee.cards.card import Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.lexicon.concepts import lexicon
from otp_referee.nlp.embedder import embed, phrases
from otp_referee.nlp.runtime import Floats

_NEIGHBOURS = 5
_GUESSES = 2
# By how much a card that nobody holds must beat the usual card to get a pass. Some sentences are
# close to every card, so a fixed line on the cosines would let in far more for the same finds.
_STANDS_OUT = 0.48


class Likeness(NamedTuple):
    """Cosines with the card: of the sentence, and of its closest words, which `span` places."""

    sentence: float
    phrase: float
    span: Span
    # How much closer the sentence is to the card than to its closest neighbour.
    lead: float


def likeness(card: Card, text: str, lang: str) -> Likeness:
    vectors, spans = phrases(text)
    cosines = vectors @ _vector(card, lang)
    concept = lexicon(lang).look_up(card.name, card.category)
    rivals = [*concept["neighbours"][:_NEIGHBOURS], *concept["opposites"][:1]] if concept else []
    own = float(embed(text) @ embed(card.name.lower()))
    lead = own - max((float(embed(text) @ embed(rival)) for rival in rivals), default=own)
    whole = float(embed(text) @ _vector(card, lang))
    return Likeness(whole, float(cosines.max()), spans[int(cosines.argmax())], lead)


def guesses(cards: Sequence[Card], held: Collection[Card], text: str, lang: str) -> list[Card]:
    """The few cards that are worth a pass of the encoder: of all, and of those in a hand."""
    if not cards:
        return []
    scores = _closeness(cards, text, lang)
    line = _closeness(built_in_deck(lang).cards, text, lang).mean() + _STANDS_OUT
    ranked = [(cards[n], scores[n]) for n in np.argsort(-scores, kind="stable")]
    close = [card for card, score in ranked[:_GUESSES] if score >= line]
    return list(dict.fromkeys(close + [card for card, _ in ranked if card in held][:_GUESSES]))


def _closeness(cards: Sequence[Card], text: str, lang: str) -> Floats:
    """For each card, its cosine with the sentence plus that with the closest words."""
    table = np.stack([_vector(card, lang) for card in cards])
    scores: Floats = table @ embed(text) + (table @ phrases(text)[0].T).max(1)
    return scores


@lru_cache(maxsize=8192)
def _vector(card: Card, lang: str) -> Floats:
    """The card's name with a few of its synonyms, which settle its sense."""
    concept = lexicon(lang).look_up(card.name, card.category)
    listed = [*concept["synonyms"][:3], *concept["verbs"][:2]] if concept else []
    return embed(", ".join([card.name.lower(), *filter(_is_plain, listed)]))


def _is_plain(entry: str) -> bool:
    return not set(entry) & set("?*{.")

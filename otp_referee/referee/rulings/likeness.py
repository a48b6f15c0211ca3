"""Which cards a sentence may say in words that the lexicon lacks, and in which of its words."""

from collections.abc import Sequence

import numpy as np

from otp_referee.base.text import Span
from otp_referee.cards.card import Card
from otp_referee.lexicon.concepts import lexicon
from otp_referee.nlp.embedder import Embedder

_GUESSES = 2
_NEAR = 0.62  # the sum of two cosines, below which a card is hardly ever said


def closest_words(embedder: Embedder, card: Card, text: str, lang: str) -> Span:
    vectors, spans = embedder.phrases(text)
    return spans[int((vectors @ embedder.embed(_sense(card, lang))).argmax())]


def guesses(embedder: Embedder, cards: Sequence[Card], text: str, lang: str) -> list[Card]:
    """The few of these cards that are worth a question."""
    scores = closeness(embedder, cards, text, lang)
    return [cards[n] for n in np.argsort(-scores, kind="stable")[:_GUESSES] if scores[n] >= _NEAR]


def closeness(embedder: Embedder, cards: Sequence[Card], text: str, lang: str) -> np.ndarray:
    """For each card, its cosine with the sentence plus that with the closest words."""
    table = np.stack([embedder.embed(_sense(card, lang)) for card in cards])
    scores: np.ndarray = table @ embedder.embed(text) + (table @ embedder.phrases(text)[0].T).max(1)
    return scores


def _sense(card: Card, lang: str) -> str:
    """The card's name with a few of its synonyms, which settle its sense."""
    concept = lexicon(lang).look_up(card.name, card.category)
    listed = [*concept["synonyms"][:3], *concept["verbs"][:2]] if concept else []
    plain = (entry for entry in listed if not set(entry) & set("?*{."))
    return ", ".join([card.name.lower(), *plain])

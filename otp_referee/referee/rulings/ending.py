"""Does the Ending make sense after the tale (R23)? Only one that makes none is refused."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from otp_referee.base.languages import common_words
from otp_referee.base.messages import quote, say
from otp_referee.base.text import fold, words
from otp_referee.cards.card import Card
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.dictionary import lemma
from otp_referee.nlp import head, prompts
from otp_referee.nlp.shape import Floats
from otp_referee.referee.rulings.claim import card_matcher
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.referee.tale import Tale

OUTPUTS = ("sensible", "foreign", "contradicting")
_SURE_OF_THE_PLACE = 0.5


@dataclass(frozen=True)
class EndingRuling:
    sensible: bool
    confidence: float
    ruling: Ruling
    reason: str


def rule_on_ending(tale: Tale, index: int, lang: str) -> EndingRuling:
    """The Ending stands in the tale, at `index`."""
    if not any(tale.before(index)):
        return EndingRuling(False, 0.0, Ruling.NO, say(lang, "rulings.ending.no_tale"))
    own, (question,) = tale.states(index), tale.ask(index, [prompts.ENDING_QUESTION])
    logits = head.read("ending", *joined(own, question)).logits
    contradiction = tale.reading(index).logits["contradiction"]
    confidence = round(head.weigh("sensible", clues(logits, contradiction)), 3)
    ruling = Ruling.of(confidence)
    if confidence >= 0.5:
        reason = say(lang, "rulings.ending.fits")
    elif logits["foreign"] > logits["contradicting"]:
        reason = _foreign(tale, index, lang)
    else:
        reason = _against(tale, index, lang)
    if ruling is Ruling.VOTE:
        reason = say(lang, "rulings.ending.doubtful", leaning=reason)
    return EndingRuling(confidence >= 0.5, confidence, ruling, reason)


def joined(own: Floats, question: Floats) -> tuple[Floats, Sequence[int]]:
    """What the head reads: the Ending and the question, which is marked."""
    return np.concatenate([own, question]), range(-len(question), 0)


def clues(logits: Mapping[str, float], contradiction: float) -> dict[str, float]:
    return {**logits, "contradiction": contradiction}


def _against(tale: Tale, index: int, lang: str) -> str:
    reading = tale.reading(index)
    if reading.against is None or reading.pointing < _SURE_OF_THE_PLACE:
        return say(lang, "rulings.ending.against_the_tale")
    return say(lang, "rulings.ending.against", words=quote(tale[reading.against].text, lang))


def _foreign(tale: Tale, index: int, lang: str) -> str:
    told = " . ".join(each.text for each in tale.before(index))
    strangers = [quote(word, lang) for word in _strangers(tale[index].text, told, lang)]
    key = "foreign" if strangers else "unrelated"
    return say(lang, f"rulings.ending.{key}", words=", ".join(strangers[:2]))


def _strangers(ending: str, told: str, lang: str) -> Iterator[str]:
    """The Ending's characters, things and places that the tale never named, in any word."""
    for word in dict.fromkeys(words(ending)):
        concept = lexicon(lang).solid(word)
        if concept and len(word) > 2 and fold(word) not in common_words(lang):
            card = Card(concept.name, concept.category, synonyms=(word, lemma(word, lang)))
            if not card_matcher(card, lang).find(told, slips=False):
                yield word

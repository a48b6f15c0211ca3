"""A card set against a sentence, as far as the lexicon can tell (R11)."""

from dataclasses import dataclass
from functools import lru_cache

from otp_referee.base.lazy import lazy
from otp_referee.base.messages import quote, say
from otp_referee.cards.card import Card
from otp_referee.lexicon.card_words import rival_wordings
from otp_referee.lexicon.wording import Via
from otp_referee.matching.compiler import compile_wordings
from otp_referee.matching.matcher import Candidate, Matcher
from otp_referee.referee.rulings.ruling import Ruling

# What the lexicon settles alone. A card's own word is not here: it is the one that idioms use.
_SETTLED = {
    Via.SYNONYM: 0.98,
    Via.KIND: 0.98,
    Via.PARAPHRASE: 0.98,
    Via.IDIOM: 0.02,
    Via.EXCLUDED: 0.0,
}


@dataclass
class Claim:
    """A card set against a sentence. `candidate` is what the matcher found, if anything."""

    card: Card
    text: str
    lang: str
    candidate: Candidate | None

    @classmethod
    def of(cls, card: Card, text: str, lang: str) -> "Claim":
        return cls(card, text, lang, next(iter(card_matcher(card, lang).find(text)), None))

    @lazy
    def rival(self) -> Candidate | None:
        """A neighbour, an opposite or a broader word that the sentence says."""
        found = _rivals(self.card, self.lang).find(self.text, slips=False)
        return next((rival for rival in found if rival.via is not Via.SOUND), None)

    @property
    def via(self) -> Via:
        if self.candidate is None or self.candidate.via is Via.PIECE:
            return Via.PARAPHRASE
        return Via.SLIP if self.candidate.via is Via.SOUND else self.candidate.via

    @property
    def settled(self) -> float | None:
        """The probability of a mention, when no model is needed to give it."""
        found = self.candidate
        is_settled = found and (found.sure or found.via is Via.IDIOM)
        return _SETTLED.get(found.via) if found and is_settled else None

    @property
    def clues(self) -> dict[str, float]:
        """What the lexicon knows, to be weighed with the heads."""
        if found := self.candidate:
            return {f"via {found.via}": 1, "sure": found.sure, "denied": found.denied}
        return {"unlisted": 1, "rival": self.rival is not None}

    def reason(self, confidence: float) -> str:
        """Why, in the tale's language. It quotes only the words that the lexicon found."""
        found = self.candidate if self.candidate and self.candidate.via is not Via.PIECE else None
        ruling, lead = Ruling.of(confidence), found
        if ruling is Ruling.VOTE:
            key = "doubtful_sense" if found else "doubtful"
        elif ruling is Ruling.YES:
            key = self.via.value if found else "in_other_words"
        elif found and found.via in (Via.IDIOM, Via.EXCLUDED):
            key = found.via.value
        elif found and found.via not in (Via.SOUND, Via.SLIP):
            key = "denied" if found.denied else "not_meant"
        elif self.rival:
            key, lead = self.rival.via.value, self.rival
        else:
            key = "look_alike" if found else "absent"
        words = quote(self.text[slice(*lead.span)] if lead else self.text, self.lang)
        return say(self.lang, f"rulings.mention.{key}", words=words, card=self.card.name)


@lru_cache(maxsize=512)
def card_matcher(card: Card, lang: str) -> Matcher:
    return Matcher([card], lang)


@lru_cache(maxsize=512)
def _rivals(card: Card, lang: str) -> Matcher:
    return Matcher([card], lang, compile_wordings([rival_wordings(card, lang)], lang))

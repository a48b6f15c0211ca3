"""Did the sentence say the card's element (R11)? The lexicon proposes, and a head confirms."""

from dataclasses import dataclass
from functools import lru_cache

from otp_referee.base.lazy import lazy
from otp_referee.base.messages import quote, say
from otp_referee.base.text import Span
from otp_referee.cards.card import Card, Category
from otp_referee.lexicon.card_words import rival_wordings
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.wording import Via
from otp_referee.matching.compiler import compile_wordings
from otp_referee.matching.matcher import Candidate, Matcher
from otp_referee.nlp import encoder, head
from otp_referee.referee.rulings.likeness import Likeness, likeness
from otp_referee.referee.rulings.ruling import Ruling

# What the lexicon settles alone. A card's own word is not here: it is the one that idioms use.
_SETTLED = {
    Via.SYNONYM: 0.98,
    Via.KIND: 0.98,
    Via.PARAPHRASE: 0.98,
    Via.IDIOM: 0.02,
    Via.EXCLUDED: 0.0,
}
_HOPELESS = -1.5  # the head's logit, from which no other clue brings a guess up to a mention


@dataclass
class Claim:
    """A card set against a sentence. `candidate` is what the matcher found, if anything."""

    card: Card
    text: str
    lang: str
    candidate: Candidate | None

    @lazy
    def question(self) -> head.Question:
        """The one pass that both the mention and its importance are read from."""
        prompt = say(self.lang, "rulings.prompt", card=self.card.name)
        return encoder.encode(self.text, prompt, mark=self.candidate and self.candidate.span)

    @lazy
    def logit(self) -> float:
        return float(head.read("mention", self.question)[0])

    @lazy
    def likeness(self) -> Likeness:
        return likeness(self.card, self.text, self.lang)

    @lazy
    def rival(self) -> Candidate | None:
        """A neighbour, an opposite or a broader word that the sentence says."""
        found = _rivals(self.card, self.lang).find(self.text, slips=False)
        return next((rival for rival in found if rival.via is not Via.SOUND), None)

    @property
    def span(self) -> Span:
        return self.candidate.span if self.candidate else self.likeness.span

    @property
    def via(self) -> Via:
        if self.candidate is None or self.candidate.via is Via.PIECE:
            return Via.PARAPHRASE
        return Via.SLIP if self.candidate.via is Via.SOUND else self.candidate.via


def claim(card: Card, text: str, lang: str) -> Claim:
    return Claim(card, text, lang, next(iter(card_matcher(card, lang).find(text)), None))


def settled(claim: Claim) -> float | None:
    """The probability of a mention, when no model is needed to give it."""
    found = claim.candidate
    return _SETTLED.get(found.via) if found and (found.sure or found.via is Via.IDIOM) else None


def probability(claim: Claim) -> float:
    if (known := settled(claim)) is not None:
        return known
    return head.weigh("mention", clues(claim, claim.logit))


def is_hopeless(claim: Claim) -> bool:
    """Whether it is a guess whose neighbours are not worth looking up."""
    return claim.candidate is None and claim.logit < _HOPELESS


def clues(claim: Claim, logit: float) -> dict[str, float]:
    found = claim.candidate
    known = lexicon(claim.lang).look_up(claim.card.name, claim.card.category) is not None
    if found is None:
        abstract = claim.card.category in (Category.ASPECT, Category.EVENT)
        return {
            "unlisted": 1,
            "unlisted head": logit,
            "unlisted abstract": abstract,
            "unlisted known card": known,
            "sentence cosine": claim.likeness.sentence,
            "phrase cosine": claim.likeness.phrase,
            "lead over neighbours": claim.likeness.lead,
            f"said {claim.rival.via if claim.rival else 'no rival'}": 1,
        }
    return {
        "head": logit,
        f"via {found.via}": 1,
        "sure": found.sure,
        "denied": found.denied,
        "unknown card": not known,
    }


def reason(claim: Claim, confidence: float) -> str:
    """Why, in the tale's language, quoting the words that the ruling rests on."""
    found, span = claim.candidate, None
    if Ruling.of(confidence) is Ruling.VOTE:
        key, span = "vote", claim.span
    elif confidence > 0.5:
        key, span = claim.via.value, claim.span
    elif found and found.via not in (Via.PIECE, Via.SOUND, Via.SLIP):
        ruled_out = found.via in (Via.IDIOM, Via.EXCLUDED)
        key = found.via.value if ruled_out else "denied" if found.denied else "other_sense"
        span = found.span
    elif claim.rival:
        key, span = claim.rival.via.value, claim.rival.span
    elif found and found.via is not Via.PIECE:
        key, span = "look_alike", found.span
    else:
        key = "absent"
    words = quote(claim.text[slice(*span)] if span else claim.text, claim.lang)
    return say(claim.lang, f"rulings.mention.{key}", words=words, card=claim.card.name)


@lru_cache(maxsize=512)
def card_matcher(card: Card, lang: str) -> Matcher:
    return Matcher([card], lang)


@lru_cache(maxsize=512)
def _rivals(card: Card, lang: str) -> Matcher:
    return Matcher([card], lang, compile_wordings([rival_wordings(card, lang)], lang))

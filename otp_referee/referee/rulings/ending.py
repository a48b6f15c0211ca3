"""Does the Ending make sense after the tale (R23)? Only one that makes none is refused."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from otp_referee.base.languages import common_words
from otp_referee.base.lazy import lazy
from otp_referee.base.messages import quote, say
from otp_referee.base.text import fold, words
from otp_referee.cards.card import Card, Category
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.dictionary import lemma
from otp_referee.nlp import encoder, head
from otp_referee.nlp.embedder import embed
from otp_referee.nlp.runtime import Floats
from otp_referee.referee.rulings.mention import card_matcher
from otp_referee.referee.rulings.ruling import Ruling

# The head's outputs.
OUTPUTS = ("sensible", "foreign", "contradicting")
_WINDOW = 256
_ROOM = 850  # characters of the tale that fit in that window
_CHECKED = 2  # the sentences closest to the Ending get a pass of their own
_CLOSE = 3  # the last sentences, which are always read


@dataclass(frozen=True)
class EndingRuling:
    sensible: bool
    confidence: float
    ruling: Ruling
    reason: str


@dataclass
class Proposal:
    """An Ending set against a tale."""

    ending: str
    tale: Sequence[str]
    lang: str

    @lazy
    def cosines(self) -> Floats:
        return np.stack([embed(sentence) for sentence in self.tale]) @ embed(self.ending)

    @lazy
    def chosen(self) -> list[int]:
        """The sentences that fit the window: the last ones, then those that bear on the Ending."""
        last = list(range(len(self.tale)))[-_CLOSE:]
        witnesses = [places[-1] for _, _, places in self.elements if places]
        chosen: set[int] = set()
        for place in [*last[::-1], *witnesses, *map(int, np.argsort(-self.cosines))]:
            if not chosen or sum(len(self.tale[n]) for n in chosen | {place}) <= _ROOM:
                chosen.add(place)
        return sorted(chosen)

    @lazy
    def question(self) -> head.Question:
        tale = " ".join(self.tale[place] for place in self.chosen)
        return encoder.encode(tale, self.ending, window=_WINDOW)

    @lazy
    def clashes(self) -> dict[int, float]:
        """How much the Ending goes against the last sentence, and against the closest ones."""
        places = {len(self.tale) - 1, *map(int, np.argsort(-self.cosines)[:_CHECKED])}
        passes = {place: encoder.encode(self.tale[place], self.ending) for place in places}
        return {place: float(head.read("clash", each)[0]) for place, each in passes.items()}

    @lazy
    def elements(self) -> list[tuple[str, Category, list[int]]]:
        """Each element that the Ending speaks of, and the sentences that have it too."""
        found = []
        for word in dict.fromkeys(words(self.ending)):
            root = lemma(word, self.lang)
            concept = lexicon(self.lang).solid(word) or lexicon(self.lang).look_up(root)
            if concept and len(word) > 2 and fold(word) not in common_words(self.lang):
                matcher = card_matcher(
                    Card(concept.name, concept.category, synonyms=(root,)), self.lang
                )
                places = [n for n, told in enumerate(self.tale) if matcher.spot(told)]
                found.append((word, concept.category, places))
        return found


def rule_on_ending(ending: str, tale: Sequence[str], lang: str) -> EndingRuling:
    if not tale:
        return EndingRuling(False, 0.0, Ruling.NO, say(lang, "rulings.ending.no_tale"))
    proposal = Proposal(ending, tale, lang)
    logits = head.read("ending", proposal.question)
    confidence = round(head.weigh("ending", clues(proposal, logits)), 3)
    ruling = Ruling.of(confidence)
    if confidence >= 0.5:
        reason = _citing("fits", proposal, int(proposal.cosines.argmax()))
    else:
        reason = _objection(proposal, is_foreign=bool(logits[1] > logits[2]))
    if ruling is Ruling.VOTE:
        reason = say(lang, "rulings.ending.vote", leaning=reason)
    return EndingRuling(confidence >= 0.5, confidence, ruling, reason)


def clues(proposal: Proposal, logits: Floats) -> dict[str, float]:
    found = {f"head {output}": float(x) for output, x in zip(OUTPUTS, logits, strict=True)}
    found["closest cosine"] = float(proposal.cosines.max())
    found["clash with the tale"] = float(head.read("clash", proposal.question)[0])
    found["clash with a sentence"] = max(0, *proposal.clashes.values())
    found["least harmless sentence"] = max(proposal.clashes.values())
    for _, category, places in proposal.elements:
        found[f"{category} {'met' if places else 'never met'}"] = 1
    return found


def _objection(proposal: Proposal, is_foreign: bool) -> str:
    lang = proposal.lang
    if not is_foreign:
        place, logit = max(proposal.clashes.items(), key=lambda pair: pair[1])
        # When no one sentence clashes, it goes against the tale as that now stands.
        return _citing("against", proposal, place if logit > 0 else len(proposal.tale) - 1)
    unmet = [(word, category) for word, category, places in proposal.elements if not places]
    unmet.sort(key=lambda element: list(Category).index(element[1]))
    if not unmet:
        return say(lang, "rulings.ending.unrelated", words=quote(proposal.ending, lang))
    strangers = ", ".join(quote(word, lang) for word, _ in unmet[:2])
    return say(lang, "rulings.ending.foreign", words=strangers)


def _citing(key: str, proposal: Proposal, place: int) -> str:
    words = quote(proposal.tale[place], proposal.lang)
    return say(proposal.lang, f"rulings.ending.{key}", words=words)

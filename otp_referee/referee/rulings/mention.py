"""Did the sentence say the card (R11), and did it matter (R9)? The reader confirms the lexicon.

Every token costs. So the sentence's own states rule on what the lexicon found, and a question is
put to the reader only on a card that is disputed, or held and in doubt.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from otp_referee.base.messages import say
from otp_referee.base.text import Span
from otp_referee.cards.card import Card
from otp_referee.lexicon.wording import Via
from otp_referee.matching.matcher import deck_matcher
from otp_referee.nlp import head, prompts
from otp_referee.nlp.models import Models
from otp_referee.referee.rulings import likeness
from otp_referee.referee.rulings.card_ruling import CardRuling
from otp_referee.referee.rulings.claim import Claim
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.referee.tale import Tale

OUTPUTS = ("mentioned", "important")
# The tokens that close a question, bar the last, which the heads read by itself.
ANSWERING = (-4, -3, -2)
LEADS = (Via.SOUND, Via.PIECE)
_DOUBT = 0.1  # how near to 0 or 1 a probability must be to spare a question


@dataclass
class Evidence:
    """`spotted` holds the logits from the sentence's states, and `asked` from a question's.

    A guess is a card that neither the lexicon nor a player proposed, and is seldom right.
    """

    claim: Claim
    spotted: dict[str, float] = field(default_factory=dict)
    asked: dict[str, float] = field(default_factory=dict)
    is_a_guess: bool = False

    def calibration(self, output: str) -> str:
        if self.is_a_guess and output == "mentioned":
            return "mentioned, guessed"
        sources = [name for name in ("spotted", "asked") if getattr(self, name)]
        return f"{output}, {' and '.join(sources)}"

    def clues(self, output: str) -> dict[str, float]:
        logits = {"spotted": self.spotted.get(output, 0), "asked": self.asked.get(output, 0)}
        return logits | (self.claim.clues if output == "mentioned" else {})

    def chance(self, output: str) -> float:
        if output == "mentioned" and self.claim.settled is not None:
            return self.claim.settled
        return head.weigh(self.calibration(output), self.clues(output))

    @property
    def is_in_doubt(self) -> bool:
        mentioned, important = map(self.chance, OUTPUTS)
        return mentioned > _DOUBT and (mentioned < 1 - _DOUBT or _DOUBT < important < 1 - _DOUBT)


def rule_on_dispute(models: Models, tale: Tale, index: int, claim: Claim) -> CardRuling:
    if claim.settled is not None and claim.settled < 0.5:
        return _ruling(models, Evidence(claim))
    evidence = _spot(models, tale, index, claim)
    _ask(tale, index, [evidence])
    return _ruling(models, evidence)


def rule_on_deck(
    models: Models,
    tale: Tale,
    index: int,
    cards: tuple[Card, ...],
    held: Collection[Card],
    lang: str,
) -> dict[Card, CardRuling]:
    """The cards that the sentence says."""
    text = tale[index].text
    found = {each.card: each for each in reversed(deck_matcher(cards, lang).find(text))}
    # The sentence's states know nothing of the card, so they cannot tell where a mere lead goes.
    listed = {card: each for card, each in found.items() if each.via not in LEADS}
    weighed = [_spot(models, tale, index, Claim(card, text, lang, listed[card])) for card in listed]
    doubtful = [each for each in weighed if each.claim.card in held and each.is_in_doubt]
    guesses = [card for card in held if card in found and card not in listed]
    if unfound := [card for card in held if card not in found]:
        guesses += likeness.guesses(models.embedder, unfound, text, lang)
    for card in guesses:
        guessed = _spot(models, tale, index, Claim(card, text, lang, found.get(card)))
        guessed.is_a_guess = not guessed.spotted
        weighed.append(guessed)
        doubtful.append(guessed)
    _ask(tale, index, doubtful)
    ruled = {each.claim.card: _ruling(models, each) for each in weighed}
    # A doubt about a card that nobody holds is more often wrong than right, and of no use.
    return {c: r for c, r in ruled.items() if r.ruling is Ruling.YES or (r.mentioned and c in held)}


def tokens_of(span: Span, spans: Sequence[Span]) -> list[int]:
    """Those of these characters, and the next, which has read them whole."""
    inside = [n for n, (start, end) in enumerate(spans) if start < span[1] and span[0] < end]
    return [*inside, min(max(inside, default=len(spans)) + 1, len(spans) - 1)]


def tokens_in(models: Models, text: str, span: Span) -> list[int]:
    """As `tokens_of`, in a sentence as the reader cuts it."""
    return tokens_of(span, models.reader.cut(prompts.line(text)).spans)


def _spot(models: Models, tale: Tale, index: int, claim: Claim) -> Evidence:
    if not claim.candidate:
        return Evidence(claim)
    marked = tokens_in(models, claim.text, claim.candidate.span)
    return Evidence(claim, head.read("spotted", tale.states(index), marked).logits)


def _ask(tale: Tale, index: int, doubtful: Sequence[Evidence]) -> None:
    if doubtful:
        questions = [prompts.card_question(each.claim.card.name) for each in doubtful]
        for evidence, states in zip(doubtful, tale.ask(index, questions), strict=True):
            evidence.asked = head.read("asked", states, ANSWERING).logits


def _ruling(models: Models, evidence: Evidence) -> CardRuling:
    claim, probability = evidence.claim, evidence.chance("mentioned")
    confidence, found = round(probability, 3), claim.candidate
    reason, ruling = claim.reason(confidence), Ruling.of(confidence)
    if probability <= 0.5:
        return CardRuling(claim.card.name, False, False, confidence, 0.0, ruling, reason)
    weight = evidence.chance("important")
    if ruling is Ruling.YES:
        reason += " " + say(claim.lang, f"rulings.importance.{Ruling.of(round(weight, 3))}")
    return CardRuling(
        card=claim.card.name,
        mentioned=True,
        important=weight >= 0.5,
        confidence=confidence,
        importance=round(weight, 3),
        ruling=ruling,
        reason=reason,
        span=found.span
        if found
        else likeness.closest_words(models.embedder, claim.card, claim.text, claim.lang),
        via=claim.via.value,
    )

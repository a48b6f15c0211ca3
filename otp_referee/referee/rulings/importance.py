"""Does the element matter to the tale, or is it only said in passing (R9)?"""

import re
from collections.abc import Sequence

from otp_referee.base.messages import say
from otp_referee.base.text import fold
from otp_referee.lexicon.grammar import grammar
from otp_referee.nlp import head
from otp_referee.referee.rulings.mention import Claim, card_matcher
from otp_referee.referee.rulings.ruling import Ruling

# The head's outputs: whether it matters, then the part that it plays.
ROLES = ("actor", "patient", "goal", "setting", "cause", "turn")
PASSING = ("scenery", "simile", "aside", "list-item", "label")
CONTEXT = 8  # earlier sentences in which the element may already have been met
_SHORT_ITEM = 4  # words


def judge(claim: Claim, context: Sequence[str]) -> tuple[float, str]:
    """The probability that the element matters, and why."""
    logits = head.read("importance", claim.question)
    probability = head.weigh("importance", clues(claim, context, float(logits[0])))
    parts = dict(zip((*ROLES, *PASSING), map(float, logits[1:]), strict=True))
    part = max(ROLES if probability >= 0.5 else PASSING, key=parts.__getitem__)
    key = "vote" if Ruling.of(probability) is Ruling.VOTE else part
    return probability, say(claim.lang, f"rulings.importance.{key}")


def clues(claim: Claim, context: Sequence[str], logit: float) -> dict[str, float]:
    matcher = card_matcher(claim.card, claim.lang)
    before = fold(claim.text[: claim.span[0]]) + " "
    items = sum(0 < len(piece.split()) <= _SHORT_ITEM for piece in re.split("[,;]", claim.text))
    return {
        "head": logit,
        "met before": any(matcher.spot(sentence) for sentence in context[-CONTEXT:]),
        "in a simile": bool(re.search(grammar(claim.lang)["simile"], before)),
        "in a list": items >= 3,
        claim.card.category.value: 1,
    }

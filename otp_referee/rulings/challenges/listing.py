"""R16.5: elements reeled off with no part in the action, in one sentence or over several."""

from otp_referee.base.messages import quote, say
from otp_referee.nlp import head
from otp_referee.rulings.challenges.challenge import Challenge, Ground
from otp_referee.rulings.challenges.hearing import Hearing, style


def judge(hearing: Hearing) -> Challenge:
    lang = hearing.memory.lang
    reason = say(lang, "rulings.challenge.listing", words=quote(hearing.told.text, lang))
    return Challenge(Ground.LISTING, head.weigh("listing", clues(hearing)), None, reason)


def clues(hearing: Hearing) -> dict[str, float]:
    told, run = hearing.told, hearing.memory.told[-3:]
    elements = [entity for entity in told.newcomers if entity.category]
    return style(told) | {
        "head": hearing.logits["listing"],
        "head before": max(0, hearing.before.get("listing", 0)),
        "new elements": min(8, len(elements)),
        "kinds of element": len({entity.category for entity in elements}),
        "new elements in the run": min(8, sum(bool(e.category) for t in run for e in t.newcomers)),
        "verbs": min(5, told.parts_of_speech["VERB"]),
    }

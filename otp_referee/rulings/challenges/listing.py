"""R16.5: elements reeled off with no part in the action, in one sentence or over several."""

from otp_referee.base.messages import quote, say
from otp_referee.nlp import head
from otp_referee.rulings.challenges.challenge import Challenge, Ground
from otp_referee.rulings.challenges.hearing import Hearing, style
from otp_referee.story.memory import Told

# The head knows a list by its turn of phrase, which "There was a king and a queen" has too.
_FEWEST_ITEMS, _FEWEST_IN_AN_OPENING = 4, 5
_UNDER_WAY = -2.0  # the head's logit on the sentence before, from which a list may have begun


def judge(hearing: Hearing) -> Challenge | None:
    if not _has_enough_items(hearing):
        return None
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


def _has_enough_items(hearing: Hearing) -> bool:
    """The opening brings in the cast: it may name more, and starts no list."""
    told = hearing.memory.told
    if len(told) == 1:
        return _items(hearing.told) >= _FEWEST_IN_AN_OPENING
    reach = 3 if hearing.before["listing"] > _UNDER_WAY else 1
    return sum(map(_items, told[max(1, len(told) - reach) :])) >= _FEWEST_ITEMS


def _items(told: Told) -> int:
    """Aspects and events are no entities, so words count too, but for one that leads in."""
    return max(len(told.named), len(told.lemmas) - 1)

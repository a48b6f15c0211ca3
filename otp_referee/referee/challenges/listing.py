"""R16.5: elements reeled off with no part in the action, in one sentence or over several."""

from otp_referee.base.messages import quote, say
from otp_referee.game.grounds import Ground
from otp_referee.nlp import head
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.referee.challenges.hearing import Hearing, style
from otp_referee.story.memory import Told

# The head knows a list by its turn of phrase, which a plain "She had a cat and a dog" has too.
_FEWEST_ITEMS = 5
_RUN, _PLAINLY = 3, 2.0  # that many sentences do instead, if the head's logit stays above this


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
    """A list spans the sentences before that look like one, but the opening brings in the cast."""
    told = hearing.memory.told
    logits = [hearing.logits["listing"]]
    for earlier in (hearing.before, hearing.two_before):
        if len(logits) + 1 >= len(told) or earlier["listing"] <= 0:
            break
        logits.append(earlier["listing"])
    items = list(map(_new_items, told[-len(logits) :]))
    one_by_one = len(items) == _RUN and all(items) and min(logits[:2]) > _PLAINLY
    return one_by_one or sum(items) >= _FEWEST_ITEMS


def _new_items(told: Told) -> int:
    """Aspects and events are no entities, so words count too, but for one that leads in."""
    return max(len(told.newcomers), len(told.fresh_lemmas) - 1)

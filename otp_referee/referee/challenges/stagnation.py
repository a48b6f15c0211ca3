"""R16.3: talk that goes on while the tale does not move."""

from statistics import fmean

from otp_referee.base.messages import quote, say
from otp_referee.game.grounds import Ground
from otp_referee.nlp import head
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.referee.challenges.hearing import Hearing, style

_RUN = 3  # sentences that make a stagnation


def judge(hearing: Hearing) -> Challenge | None:
    if len(hearing.memory.told) < _RUN:
        return None
    since, lang = hearing.memory.told[-_RUN], hearing.memory.lang
    words = quote(since.text, lang)
    reason = say(lang, "rulings.challenge.stagnation", number=since.index + 1, words=words)
    return Challenge(Ground.STAGNATION, head.weigh("stagnation", clues(hearing)), None, reason)


def clues(hearing: Hearing) -> dict[str, float]:
    run = hearing.memory.told[-_RUN:]
    now, before = hearing.logits["stagnation"], hearing.before.get("stagnation", -5)
    return style(hearing.told) | {
        "head": now,
        "head before": before,
        "head on both": min(now, before),
        "speech in the run": fmean(told.speech for told in run),
        "new words": fmean(len(t.fresh_lemmas) / max(1, len(t.lemmas)) for t in run[-2:]),
        "newcomers": min(3, sum(len(told.newcomers) for told in run[-2:])),
        "likeness": fmean(float(told.vector @ run[-1].vector) for told in run[:-1] or run),
    }

"""R16.2: a statement against an established one, with no event between that explains it."""

import math
from collections.abc import Callable, Collection, Mapping

from otp_referee.base.messages import quote, say
from otp_referee.nlp import head, threads
from otp_referee.rulings.challenges.challenge import Challenge, Ground
from otp_referee.rulings.challenges.evidence import Evidence, gather
from otp_referee.rulings.challenges.hearing import style
from otp_referee.story.memory import Memory

_PAIRS = 4  # earlier sentences that get a pass of their own
_LEAST_CHANCE = 0.07  # below it, a sentence is not worth that pass
_LONG_AGO = 8  # sentences; a change that follows closer is more often meant
SUSPECT = -1.3  # from this logit on, a pair is read again with what was told since


def judge(memory: Memory, settled: Collection[int]) -> Challenge | None:
    """`settled` sentences were already party to a challenge, and are left alone (R19)."""
    examined = examine(memory, settled, lambda name, question: float(head.read(name, question)[0]))
    weighed = [(head.weigh("contradiction", clues), evidence) for evidence, clues in examined]
    if not weighed:
        return None
    confidence, evidence = max(weighed, key=lambda pair: pair[0])
    return Challenge(Ground.CONTRADICTION, confidence, evidence.earlier.index, _reason(evidence))


def suspects(memory: Memory, settled: Collection[int]) -> list[tuple[Evidence, float]]:
    """The few earlier sentences that are worth a pass, each with the memory's chance for it."""
    open_evidence = [each for each in gather(memory) if each.earlier.index not in settled]
    chances = [(each, head.weigh("evidence", each.clues)) for each in open_evidence]
    chances.sort(key=lambda pair: -pair[1])
    return [pair for pair in chances[:_PAIRS] if pair[1] >= _LEAST_CHANCE]


def examine(
    memory: Memory, settled: Collection[int], logit: Callable[[str, head.Question], float]
) -> list[tuple[Evidence, dict[str, float]]]:
    """The clues on each pair that the head `clash` does not clear at first sight."""
    told = memory.told[-1]

    def read(suspect: tuple[Evidence, float]) -> tuple[Evidence, dict[str, float]] | None:
        evidence, chance = suspect
        if (alone := logit("clash", evidence.alone())) <= SUSPECT:
            return None
        since = logit("since", evidence.since())
        clues = {
            "head alone": alone,
            "head since": since,
            "head on both": min(alone, since),
            "chance": math.log(chance),
            "long ago": len(memory.told) - 1 - evidence.place >= _LONG_AGO,
            "excused": evidence.is_excused(),
            "unreal": told.unreal,
            "changing": bool(told.cue("changing")),
            "pretending": bool(told.cue("pretending")),
        }
        clues |= evidence.clues | style(told)
        return evidence, clues | {"the dead act": the_dead_act(clues)}

    return list(filter(None, threads.each(read, suspects(memory, settled))))


def the_dead_act(clues: Mapping[str, float]) -> bool:
    """The one rule that is right on its own: named, acting, and with no word of a way back."""
    needed = ("still dead", "hindered yet named", "hindered yet acts")
    barred = ("excused", "pretending", "changing", "hindrance lifted now", "speech")
    return all(map(clues.get, needed)) and not any(map(clues.get, barred))


def _reason(evidence: Evidence) -> str:
    lang, earlier = evidence.memory.lang, evidence.earlier
    key, label = "contradiction", ""
    if evidence.hindrance and evidence.hindrance[0] in evidence.last.named:
        key, label = evidence.hindrance[1].value, quote(evidence.hindrance[0].label, lang)
    words = quote(earlier.text, lang)
    return say(
        lang, f"rulings.challenge.{key}", entity=label, number=earlier.index + 1, words=words
    )

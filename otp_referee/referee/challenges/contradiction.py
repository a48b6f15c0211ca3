"""R16.2: a statement against an established one, with no event between that explains it."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from otp_referee.base.messages import quote, say
from otp_referee.game.grounds import Ground
from otp_referee.nlp import head, threads
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.referee.challenges.evidence import Evidence, gather
from otp_referee.referee.challenges.hearing import style
from otp_referee.story.memory import Memory

_PAIRS = 4  # earlier sentences that get a pass of their own
_LEAST_CHANCE = 0.07  # below it, a sentence is not worth that pass
_LONG_AGO = 8  # sentences; a change that follows closer is more often meant
SUSPECT = -1.3  # from this logit on, a pair is read again with what was told since
_SURE = 1.5  # a logit that the heads seldom pass on a pair that the memory doubts


class Suspect(NamedTuple):
    """`chance` is the memory's, before any pass, that the last sentence goes against it."""

    evidence: Evidence
    chance: float


def judge(memory: Memory, settled: Collection[int]) -> Challenge | None:
    """`settled` sentences were already party to a challenge, and are left alone (R19)."""
    hopeful = list(filter(_is_hopeful, suspects(memory, settled)))
    examined = examine(hopeful, lambda name, question: float(head.read(name, question)[0]))
    weighed = [(head.weigh("contradiction", clues), evidence) for evidence, clues in examined]
    if not weighed:
        return None
    confidence, evidence = max(weighed, key=lambda pair: pair[0])
    return Challenge(Ground.CONTRADICTION, confidence, evidence.earlier.index, _reason(evidence))


def suspects(memory: Memory, settled: Collection[int]) -> list[Suspect]:
    """The few earlier sentences that the memory finds likeliest."""
    open_evidence = [each for each in gather(memory) if each.earlier.index not in settled]
    chances = [Suspect(each, head.weigh("evidence", each.clues)) for each in open_evidence]
    chances.sort(key=lambda each: -each.chance)
    return [each for each in chances[:_PAIRS] if each.chance >= _LEAST_CHANCE]


def examine(
    suspected: Iterable[Suspect], logit: Callable[[str, head.Question], float]
) -> list[tuple[Evidence, dict[str, float]]]:
    """The clues on each pair that the head `clash` does not clear at first sight."""

    def read(suspect: Suspect) -> tuple[Evidence, dict[str, float]] | None:
        evidence = suspect.evidence
        if (alone := logit("clash", evidence.alone())) <= SUSPECT:
            return None
        return evidence, _clues(suspect, alone, logit("since", evidence.since()))

    return list(filter(None, threads.each(read, suspected)))


def _is_hopeful(suspect: Suspect) -> bool:
    """Whether the heads could tip the scales, were they sure. If not, their passes are spared."""
    return head.weigh("contradiction", _clues(suspect, _SURE, _SURE)) >= 0.5


def _clues(suspect: Suspect, alone: float, since: float) -> dict[str, float]:
    evidence, told = suspect.evidence, suspect.evidence.last
    clues = {
        "head alone": alone,
        "head since": since,
        "head on both": min(alone, since),
        "chance": math.log(suspect.chance),
        "long ago": len(evidence.memory.told) - 1 - evidence.place >= _LONG_AGO,
        "excused": evidence.is_excused(),
        "unreal": told.unreal,
        "changing": bool(told.cue("changing")),
        "pretending": bool(told.cue("pretending")),
    }
    clues |= evidence.clues | style(told)
    return clues | {"the dead act": the_dead_act(clues)}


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

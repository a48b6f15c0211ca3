"""Follows a tale sentence by sentence, with no look ahead, and minds its manners (R19)."""

from collections.abc import Collection
from dataclasses import replace

from otp_referee.base.messages import say
from otp_referee.rulings.challenges import absurdity, contradiction, listing, silence, stagnation
from otp_referee.rulings.challenges.challenge import Challenge, Genre, Ground, Strictness
from otp_referee.rulings.challenges.hearing import Hearing, Logits, listen_to
from otp_referee.story.memory import Memory

# The confidence from which a challenge is said aloud.
ALOUD = {Strictness.GENTLE: 0.85, Strictness.NORMAL: 0.65, Strictness.STRICT: 0.5}
_GENTLE_PATIENCE = 1.5
# A fault that goes on is the same fault until this many sentences have been free of it.
_RESPITE = {Ground.STAGNATION: 3, Ground.LISTING: 2, Ground.ABSURDITY: 2}

Opinions = dict[Ground, Challenge]


class Listener:
    def __init__(
        self,
        lang: str,
        *,
        without: Collection[Ground] = (),
        silence: float = 7.0,
        genre: Genre = Genre.TALE,
    ) -> None:
        self.memory = Memory(lang)
        self._without, self._silence, self._genre = without, silence, genre
        self._last_logits: tuple[int, Logits] = (-1, {})
        self._last_fault: dict[Ground, int] = {}
        self._settled: set[int] = set()

    def opinions(self, pause: float | None, strictness: Strictness) -> Opinions:
        """Its opinion of each ground on the last sentence of the memory, however faint."""
        memory, place = self.memory, len(self.memory.told) - 1
        known_place, before = self._last_logits
        if known_place != place - 1:
            before = listen_to(memory, place - 1) if place else {}
        hearing = Hearing(memory, listen_to(memory, place), before)
        self._last_logits = place, hearing.logits
        limit = self._silence * (_GENTLE_PATIENCE if strictness is Strictness.GENTLE else 1)
        found = [
            silence.tangle(hearing.told, memory.lang),
            silence.pause(pause, limit, memory.lang) if pause is not None else None,
            stagnation.judge(hearing),
            listing.judge(hearing),
            absurdity.judge(hearing, self._genre),
        ]
        if Ground.CONTRADICTION not in self._without:
            found.append(contradiction.judge(hearing, self._settled))
        return {
            each.kind: replace(each, confidence=round(each.confidence, 3))
            for each in sorted(filter(None, found), key=lambda each: each.confidence)
            if each.kind not in self._without
        }

    def aloud(self, opinions: Opinions, strictness: Strictness) -> tuple[Challenge, ...]:
        """What it says of the last sentence: a silence, and the likeliest fault if it is new."""
        place = len(self.memory.told) - 1
        sure = [each for each in opinions.values() if each.confidence >= ALOUD[strictness]]
        spoken = [each for each in sure if each.kind is not Ground.SILENCE]
        said = [each for each in sure if each.kind is Ground.SILENCE]
        if spoken:
            fault = max(spoken, key=lambda each: each.confidence)
            last = self._last_fault.get(fault.kind)
            if last is None or place - last > _RESPITE.get(fault.kind, 0):
                said.append(fault)
            self._last_fault[fault.kind] = place
            if fault.against is not None:
                self._settled |= {fault.against, self.memory.told[-1].index}
        return tuple(map(self._kindly, said) if strictness is Strictness.GENTLE else said)

    def _kindly(self, challenge: Challenge) -> Challenge:
        lang = self.memory.lang
        hint = say(lang, f"rulings.hint.{challenge.kind}")
        reason = say(lang, "rulings.challenge.reminder", reason=challenge.reason, hint=hint)
        return replace(challenge, reason=reason)

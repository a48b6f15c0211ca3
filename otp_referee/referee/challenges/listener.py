"""Follows a tale sentence by sentence, with no look ahead, and minds its manners (R19)."""

from collections.abc import Collection
from dataclasses import replace

from otp_referee.base.messages import say
from otp_referee.game.grounds import Ground
from otp_referee.nlp import head, threads
from otp_referee.referee.challenges import absurdity, contradiction, listing, silence, stagnation
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.referee.challenges.hearing import Hearing, in_context, listen_to
from otp_referee.referee.options import Genre, Strictness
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
        self._passes: dict[int, head.Question] = {}
        self._last_fault: dict[Ground, int] = {}
        self._settled: set[int] = set()

    def opinions(self, pause: float | None, strictness: Strictness) -> Opinions:
        """Its opinion of each ground on the last sentence of the memory, however faint."""
        memory = self.memory
        hearing, clash = threads.both(self._hearing, self._contradiction)
        limit = self._silence * (_GENTLE_PATIENCE if strictness is Strictness.GENTLE else 1)
        found = [
            silence.tangle(hearing.told, memory.lang),
            silence.pause(pause, limit, memory.lang) if pause is not None else None,
            stagnation.judge(hearing),
            listing.judge(hearing),
            absurdity.judge(hearing, self._genre),
            clash,
        ]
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

    def in_context(self, place: int) -> head.Question:
        """The pass on a sentence and those before it. The last three are kept."""
        if place not in self._passes:
            kept = {n: each for n, each in self._passes.items() if abs(n - place) <= 2}
            self._passes = kept | {place: in_context(self.memory, place)}
        return self._passes[place]

    def _hearing(self) -> Hearing:
        place = len(self.memory.told) - 1
        heard = [
            listen_to(self.in_context(n)) if n >= 0 else {} for n in range(place, place - 3, -1)
        ]
        return Hearing(self.memory, *heard)

    def _contradiction(self) -> Challenge | None:
        is_off = Ground.CONTRADICTION in self._without
        return None if is_off else contradiction.judge(self.memory, self._settled)

    def _kindly(self, challenge: Challenge) -> Challenge:
        lang = self.memory.lang
        hint = say(lang, f"rulings.hint.{challenge.kind}")
        reason = say(lang, "rulings.challenge.reminder", reason=challenge.reason, hint=hint)
        return replace(challenge, reason=reason)

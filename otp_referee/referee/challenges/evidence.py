"""The few earlier sentences that the last one may go against, and how they bear on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from otp_referee.base.lazy import lazy
from otp_referee.base.text import fold
from otp_referee.cards.card import Category
from otp_referee.lexicon.concepts import lexicon
from otp_referee.nlp import encoder, head
from otp_referee.story.entity import STATES, Entity, Facet, Fact
from otp_referee.story.memory import Memory, Told
from otp_referee.story.statements import Statement

_ONE_ANSWER = (Facet.NAME, Facet.NUMBER, Facet.COLOUR, Facet.MATERIAL)
_NEAR, _CLOSE = 3, 10  # sentences
_SEARCHED = 3  # later sentences that might explain a change
_LONG_WINDOW = 160
_EVERYDAY_TOPICS = ("topic.voice", "topic.sight", "topic.legs", "topic.size", "topic.age")


@dataclass
class Evidence:
    """The sentence at `place` in the memory, set against the last one."""

    memory: Memory
    place: int
    related: list[int]

    @property
    def earlier(self) -> Told:
        return self.memory.told[self.place]

    @property
    def last(self) -> Told:
        return self.memory.told[-1]

    @lazy
    def hindrance(self) -> Statement | None:
        """A state that the earlier sentence set, that still holds, and that the last one meets."""
        standing = (s for s in self.last.standing if s[1].sentence == self.earlier.index)
        return next((statement for statement in standing if statement[1].hinders), None)

    @lazy
    def clues(self) -> dict[str, float]:
        earlier, last, memory = self.earlier, self.last, self.memory
        shared = earlier.entities & last.entities
        rarities = [1 / math.sqrt(memory.lemma_counts[w] - 1) for w in earlier.lemmas & last.lemmas]
        topics = earlier.topics & last.topics
        found: dict[str, float] = {
            "cosine": float(earlier.vector @ last.vector),
            "rarest shared word": max(rarities, default=0),
            "shared words": min(3, sum(rarities)),
            "shared entity": bool(shared),
            "shared by name": bool(earlier.named & last.named),
            "shared actor": bool(earlier.actors & last.actors),
            "acts now": bool(earlier.entities & last.actors),
            "introduced there": bool(earlier.newcomers & shared),
            "last seen there": any(self._last_seen(entity) for entity in shared),
            "shared topic": bool(topics.difference(_EVERYDAY_TOPICS)),
            "shared everyday topic": bool(topics.intersection(_EVERYDAY_TOPICS)),
            "memorable": earlier.memorable,
            "memorable on the topic": bool(topics) * max(0, earlier.memorable),
            "lasting": bool(earlier.cue("lasting")),
            "lasting on the topic": bool(topics and earlier.cue("lasting")),
            "sets a state": any(fact.hinders for _, fact in earlier.statements),
            "describes": any(e in shared and f.facet not in STATES for e, f in earlier.statements),
            "other answer": any(self._differs(*statement) for statement in last.statements),
            "earlier speech": earlier.speech,
            "earlier unreal": earlier.unreal,
            "earlier pretending": bool(earlier.cue("pretending")),
            "earlier leans back": earlier.leans_back,
            "just before": self.place == len(memory.told) - 2,
            "opening": self.place < 2,
            "distance": math.log(min(20, len(memory.told) - 1 - self.place)),
        }
        if self.hindrance:
            entity, fact = self.hindrance
            found[f"still {fact.value}"] = 1
            found["hindered yet acts"] = entity in last.actors
            found["hindered yet named"] = entity in last.named
            found["hindrance lifted now"] = any(
                e is entity and f.facet is fact.facet for e, f in last.statements
            )
        return found

    def is_excused(self) -> bool:
        """Whether something told in between may explain the change."""
        earlier, last, told = self.earlier, self.last, self.memory.told
        since = [told[place] for place in self.related if place > self.place]
        subject = (earlier.entities & last.entities) or earlier.entities
        if self.hindrance:
            subject = {self.hindrance[0]}
        # Pronouns are often misread, so close to either end any such event is given credit.
        near = {*since[:_NEAR], *since[-_NEAR:]} if len(told) - self.place <= _CLOSE else set()
        recounted = any(f.facet is Facet.NUMBER and self._differs(e, f) for e, f in last.statements)
        return (
            any(each.cue("mending") and (each in near or each.named & subject) for each in since)
            or any(each.cue("framing") for each in since[-_NEAR:])
            or (recounted and any(each.trades for each in near))
            or bool(earlier.cue("believing"))
        )

    def alone(self) -> head.Question:
        return set_against(self._premise(), [], self.last.text)

    def since(self) -> head.Question:
        """With what was told since on the same subject, which may explain the change."""
        later = [self.memory.told[place] for place in self.related if place > self.place]
        bearing = sorted(later, key=self._bearing, reverse=True)[:_SEARCHED]
        texts = [told.text for told in later if told in bearing]
        return set_against(self._premise(), texts, self.last.text)

    def _premise(self) -> str:
        """A sentence that opens on a pronoun needs the one before it."""
        start = self.place - (self.earlier.leans_back and self.place > 0)
        return " ".join(told.text for told in self.memory.told[start : self.place + 1])

    def _bearing(self, told: Told) -> float:
        common = told.entities & self.earlier.entities & self.last.entities
        lifts = any(f.facet in STATES and not f.hinders and e in common for e, f in told.statements)
        changes = bool(told.cue("changing") or told.cue("pretending"))
        cosines = float(told.vector @ (self.earlier.vector + self.last.vector))
        return cosines + 0.3 * bool(common) + 0.5 * lifts + 0.3 * changes

    def _last_seen(self, entity: Entity) -> bool:
        told = self.memory.told
        return not any(entity in told[n].named for n in self.related if n > self.place)

    def _differs(self, entity: Entity, new: Fact) -> bool:
        for known, old in self.last.standing:
            if known is entity and old.sentence == self.earlier.index and old.facet is new.facet:
                if old.facet in _ONE_ANSWER and fold(old.value) != fold(new.value):
                    return True
                if old.facet is Facet.TRAIT and self._opposed(old.value, new.value):
                    return True
        return False

    def _opposed(self, one: str, other: str) -> bool:
        words = lexicon(self.memory.lang)
        first, second = (words.look_up(word, Category.ASPECT) for word in (one, other))
        if not (first and second):
            return False
        return first.name in second["opposites"] or second.name in first["opposites"]


def set_against(premise: str, since: Sequence[str], text: str) -> head.Question:
    """The pass that the heads `clash` and `since` read. What was told since is marked."""
    told = " ".join([premise, *since])
    mark = (len(premise), len(told)) if since else None
    return encoder.encode(told, text, mark=mark, window=_LONG_WINDOW if since else encoder.WINDOW)


def gather(memory: Memory) -> list[Evidence]:
    related = memory.related()
    return [Evidence(memory, place, related) for place in related]

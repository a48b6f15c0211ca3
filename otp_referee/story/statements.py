"""What a sentence establishes. Lies, dreams, wishes and what a character says establish nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from otp_referee.base.text import Span
from otp_referee.cards.card import Category
from otp_referee.lexicon.concepts import lexicon
from otp_referee.nlp.parser import Word
from otp_referee.story.cues import cues
from otp_referee.story.entity import STATES, Entity, Facet, Fact
from otp_referee.story.syntax import OBJECTS, governors, is_name_of, object_of, subject_of

Statement = tuple[Entity, Fact]

_FACETS = {state: facet for facet, states in STATES.items() for state in states}
_OF_THINGS = (Facet.WHOLENESS, Facet.HOLDING)


@dataclass
class Statements:
    index: int
    lang: str
    words: list[Word]
    entities: dict[Word, Entity]
    names: list[Word]
    heard: list[tuple[str, Span]]
    said: list[Span]

    def __iter__(self) -> Iterator[Statement]:
        yield from self._states()
        yield from self._names()
        for word in filter(self.is_told, self.words):
            if word.pos == "VERB":
                yield from self._inability(word)
            if not self._is_denied(word):
                yield from self._describes(word)

    def is_told(self, word: Word) -> bool:
        """Whether the teller vouches for it."""
        if any(start <= word.start < end for start, end in self.said):
            return False
        listed = cues(self.lang).words
        for above in governors(word):
            marks = {child.text.lower() for child in above.children if child.pos != "NOUN"}
            is_complement = above.role in ("ccomp", "xcomp", "pcomp")
            if (
                (above.pos in ("VERB", "AUX") and marks & listed["unreal_marks"])
                or above.traits & {"Mood=Cnd", "Tense=Fut"}
                or (is_complement and above.head and above.head.lemma in listed["unreal_verbs"])
            ):
                return False
        return True

    def _is_denied(self, word: Word) -> bool:
        negations = cues(self.lang).words["negation"] | {"nt"}
        near = (
            [word, word.head] if word.head and word.role in ("acomp", "attr", "xcomp") else [word]
        )
        return any(c.lemma in negations or c.role == "neg" for w in near for c in w.children)

    def _states(self) -> Iterator[Statement]:
        for name, (start, end) in self.heard:
            bearer, _, state = name.partition(".")
            inside = [word for word in self.words if start <= word.start < end]
            if state not in _FACETS or bearer not in ("subject", "object") or not inside:
                continue
            cue = next((word for word in inside if word.pos in ("VERB", "ADJ")), inside[0])
            if not self.is_told(cue) or self._is_denied(cue):
                continue
            if cue.pos == "NOUN":
                whom = self._owner(cue) or subject_of(cue)
            elif bearer == "object":
                whom = object_of(cue)
            elif len(inside) == 1 and cue.child(*OBJECTS) in self.entities:
                whom = None
            else:
                whom = subject_of(cue) or self._just_before(inside[0])
            entity = self.entities.get(whom) if whom else None
            facet = _FACETS[state]
            if entity and (entity.is_being != (facet in _OF_THINGS) or entity.category is None):
                yield entity, Fact(facet, state, self.index, self._detail(state, cue, end))

    def _just_before(self, word: Word) -> Word | None:
        """The likely subject, when the parser found none."""
        place = self.words.index(word)
        return next((w for w in self.words[max(0, place - 1) : place] if w in self.entities), None)

    def _detail(self, state: str, cue: Word, end: int) -> str:
        if state == "held" and (holder := self.entities.get(subject_of(cue) or cue)):
            return holder.label
        if state == "transformed":
            return next((w.text for w in self.words if w.start >= end and w.pos == "NOUN"), "")
        return ""

    def _names(self) -> Iterator[Statement]:
        for name in self.names:
            bearer = is_name_of(name, cues(self.lang).words["naming"])
            if bearer in self.entities and bearer not in self.names and self.is_told(name):
                yield self.entities[bearer], Fact(Facet.NAME, name.text, self.index)

    def _inability(self, verb: Word) -> Iterator[Statement]:
        listed = cues(self.lang).words
        helpers = [*verb.children, *([verb.head] if verb.head and verb.role == "xcomp" else [])]
        entity = self.entities.get(subject_of(verb) or verb)
        if entity and self._is_denied(verb) and any(w.lemma in listed["able"] for w in helpers):
            yield entity, Fact(Facet.INABILITY, verb.lemma, self.index)

    def _describes(self, word: Word) -> Iterator[Statement]:
        listed = cues(self.lang).words
        is_predicate = word.pos == "ADJ" and word.role != "amod"
        host = subject_of(word) if is_predicate else _host(word)
        if entity := self.entities.get(host or word) if host else None:
            for facet, name in ((Facet.COLOUR, "colours"), (Facet.MATERIAL, "materials")):
                if word.lemma in listed[name] and (host and host.pos != "VERB"):
                    yield entity, Fact(facet, word.lemma, self.index)
                    return
            if word.text.lower() in listed["numbers"]:
                yield entity, Fact(Facet.NUMBER, word.text.lower(), self.index)
            elif word.pos == "ADJ" and lexicon(self.lang).look_up(word.lemma, Category.ASPECT):
                yield entity, Fact(Facet.TRAIT, word.text.lower(), self.index)
        if not (named := self.entities.get(word)) or word.pos != "NOUN":
            return
        if word.lemma in listed["kin"]:
            owner = self.entities.get(self._owner(word) or word)
            if owner and owner is not named:
                yield owner, Fact(Facet.KIN, word.text.lower(), self.index)
        elif named.category is Category.PLACE and host and host.lemma in listed["whereabouts"]:
            visitor = self.entities.get(subject_of(host) or host)
            if visitor and visitor is not named:
                yield visitor, Fact(Facet.PLACE, named.label, self.index)

    def _owner(self, noun: Word) -> Word | None:
        """Whose it is: "his son", "the king's son", "le fils du roi", "the king had a son"."""
        if (
            noun.head
            and noun.role in OBJECTS
            and noun.head.lemma in cues(self.lang).words["having"]
        ):
            return subject_of(noun.head)
        below = [w for c in noun.children for w in (c.children if c.role == "prep" else [c])]
        return next((w for w in below if w in self.entities and self.entities[w].is_being), None)


def _host(word: Word) -> Word | None:
    """The word that this one completes, past any preposition."""
    return word.head.head if word.head and word.head.pos == "ADP" else word.head

"""Who is who: names, synonyms and pronouns lead to the same entity."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from otp_referee.base.text import fold
from otp_referee.cards.card import Category
from otp_referee.lexicon.concepts import lexicon
from otp_referee.nlp.parser import Word
from otp_referee.referee.cast.phrases import SUBJECTS, Phrase, category_of, noun_phrases
from otp_referee.referee.cast.words import cast_words

_IN_MIND = 12  # how many of the latest entities a pronoun may stand for
_NAMED_WITHIN = 2  # sentences, from someone's entrance to "her name was Ada"
GENDERS = {"Gender=Masc": "male", "Gender=Fem": "female"}
_INERT = (Category.THING, Category.PLACE)
_OBJECTS = ("obj", "dobj", "iobj", "dative")


class Mention(NamedTuple):
    """`describes` is true of "a fool" in "he is a fool", which says nothing of who is meant."""

    sentence: int
    phrase: Phrase
    describes: bool


@dataclass(eq=False)
class Entity:
    """`category` is None for what the lexicon does not know. `sentences` counts pronouns too."""

    label: str
    category: Category | None
    first_sentence: int
    gender: str | None = None
    plural: bool = False
    name: str = ""
    mentions: list[Mention] = field(default_factory=list)
    sentences: int = 0

    @property
    def is_being(self) -> bool:
        return self.category is Category.CHARACTER


def are_synonyms(noun: str, other: str, lang: str) -> bool:
    words = lexicon(lang)
    return words.solid(noun) in words.meanings(other) or words.solid(other) in words.meanings(noun)


class Cast:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.entities: list[Entity] = []
        self._by_noun: dict[str, Entity] = {}
        self._by_name: dict[str, Entity] = {}
        self._in_mind: deque[Entity] = deque(maxlen=_IN_MIND)
        self._lists = cast_words(lang)

    def identify(self, words: list[Word], index: int) -> dict[Word, Entity]:
        """The entity that each noun, name and pronoun of sentence `index` refers to."""
        phrases, meant = noun_phrases(words, self.lang, self._by_name), dict[Phrase, Entity]()
        for place, phrase in enumerate(phrases):
            if entity := self._meant(phrase, phrases[:place], meant, index):
                meant[phrase] = entity
        found = {w: e for p, e in meant.items() for w in (p.noun, *p.names) if w}
        subject: Entity | None = None
        for word in words:
            if word not in found and (entity := self._pronoun(word, subject)):
                found[word] = entity
            if word in found and word.role in SUBJECTS:
                subject = found[word]
                self._recall(subject)
        # Subjects are recalled last, since the next pronoun most likely stands for one.
        for word in sorted(found, key=lambda word: (word.role in SUBJECTS, -word.start)):
            self._recall(found[word])
        for entity in set(found.values()):
            entity.sentences += 1
        return found

    def is_name(self, word: Word) -> bool:
        return word.text[0].isupper() and fold(word.text) in self._by_name

    def _meant(
        self, phrase: Phrase, earlier: Sequence[Phrase], meant: dict[Phrase, Entity], index: int
    ) -> Entity | None:
        named = next(filter(None, (self._by_name.get(fold(w.text)) for w in phrase.names)), None)
        known = named or self._by_its_noun(phrase)
        bearer = None if named else self._bearer(phrase, earlier, meant, index)
        describes = not phrase.names and (bool(bearer) or phrase.follows("described", self.lang))
        entity = (known or bearer) if describes else (bearer or known)
        if (describes and not entity) or (not phrase.names and phrase.follows("absent", self.lang)):
            return None
        if entity is None:
            entity = Entity(phrase.label, None, index, plural=phrase.is_plural)
            self.entities.append(entity)
        self._learn(entity, phrase)
        entity.mentions.append(Mention(index, phrase, describes))
        return entity

    def _learn(self, entity: Entity, phrase: Phrase) -> None:
        if phrase.noun:
            entity.gender = entity.gender or self._gender(phrase.noun)
            entity.category = entity.category or category_of(phrase.noun, self.lang)
            self._by_noun[self._key(phrase.noun)] = entity
        entity.name = entity.name or phrase.name
        self._by_name |= {fold(word.text): entity for word in phrase.names}
        # A name may be a town's, until it acts.
        if phrase.names and phrase.is_subject and not phrase.follows("completing", self.lang):
            entity.category = entity.category or Category.CHARACTER

    def _bearer(
        self, phrase: Phrase, earlier: Sequence[Phrase], meant: dict[Phrase, Entity], index: int
    ) -> Entity | None:
        """Whom the phrase names or describes: "a miller called Hans", "Ada, the cook"."""
        if phrase.names and phrase.follows("introduced", self.lang):
            return self._newcomer(phrase, index)
        chain = [each for each in self._chain(earlier) if each in meant]
        anchor = min(chain, key=lambda each: meant[each].category in _INERT, default=None)
        if anchor is None or meant[anchor].plural != phrase.is_plural:
            return None
        if phrase.names and meant[anchor].name:
            return None
        return meant[anchor] if self._is_said_of(phrase, anchor, meant[anchor]) else None

    def _newcomer(self, phrase: Phrase, index: int) -> Entity | None:
        """Whom "her name was Ada" is about, if there is no choice."""
        kinds = [kind for word in phrase.before.split() if (kind := self._lists.pronouns.get(word))]
        gender = kinds[-1] if kinds and kinds[-1] in GENDERS.values() else None
        fitting = [
            entity
            for entity in self._in_mind
            if entity.is_being and not (entity.name or entity.plural)
            if index - entity.first_sentence <= _NAMED_WITHIN
            if not gender or entity.gender in (None, gender)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _chain(self, earlier: Sequence[Phrase]) -> Sequence[Phrase]:
        """The last phrase with those that it completes, as in "the king of the frogs"."""
        start = len(earlier) - 1
        while start > 0 and earlier[start].follows("completing", self.lang):
            start -= 1
        return earlier[start:]

    def _is_said_of(self, phrase: Phrase, anchor: Phrase, bearer: Entity) -> bool:
        # A comma may also part two clauses, or the items of a list.
        is_closed = re.search(self._lists.links["closing"], phrase.after) is not None
        is_apposed = is_closed and phrase.follows("apposed", self.lang)
        if phrase.names:
            return is_apposed or phrase.follows("named", self.lang)
        if phrase.follows("transformed", self.lang):
            return bearer.is_being
        is_being = phrase.noun and category_of(phrase.noun, self.lang) is Category.CHARACTER
        if not (is_being and phrase.determiner and (bearer.is_being or anchor.names)):
            return False
        is_no_list = bool(anchor.names) or anchor.determiner != phrase.determiner == "indefinite"
        return (is_apposed and is_no_list) or phrase.follows("equated", self.lang)

    def _key(self, noun: Word) -> str:
        concept = lexicon(self.lang).solid(noun.lemma)
        key, gender = concept.name if concept else noun.lemma, self._gender(noun)
        known = self._by_noun.get(key)
        if known and known.is_being and gender and known.label != noun.text.lower():
            return key if known.gender in (None, gender) else f"{key} {gender}"
        return key

    def _by_its_noun(self, phrase: Phrase) -> Entity | None:
        # "The new king" is someone else.
        if not phrase.noun or any(w.lemma in self._lists.words["another"] for w in phrase.words):
            return None
        known = self._by_noun.get(self._key(phrase.noun)) or self._akin(phrase, phrase.noun)
        return None if known and phrase.names and (known.name or known.plural) else known

    def _akin(self, phrase: Phrase, noun: Word) -> Entity | None:
        """In a tale that has a queen, "the monarch" is she; and the other way round."""
        if category_of(noun, self.lang) is not Category.CHARACTER:
            return None
        gender = self._gender(noun)
        for known in reversed(self._in_mind):
            fits = known.is_being and (not gender or known.gender in (None, gender))
            if fits and are_synonyms(noun.lemma, known.label, self.lang):
                return known if known.plural == phrase.is_plural else None
        return None

    def _gender(self, word: Word) -> str | None:
        for trait, gender in GENDERS.items():
            if word.lemma in self._lists.words[gender]:
                return gender
            if trait in word.traits and word.pos == "NOUN":
                return gender
        return None

    def _pronoun(self, word: Word, subject: Entity | None) -> Entity | None:
        kind = self._lists.pronouns.get(word.lemma)
        is_article = word.pos == "DET" and "Poss=Yes" not in word.traits
        if kind in (None, "speaker") or is_article or word.role.startswith("expl"):
            return None
        fitting = list(self._fitting(kind))
        if word.role in _OBJECTS:
            fitting = [entity for entity in fitting if entity is not subject]
        elif kind != "thing":
            fitting.sort(key=lambda entity: not entity.is_being)
        if not fitting:
            return None
        if kind in ("male", "female"):
            fitting[0].gender = kind
        return fitting[0]

    def _fitting(self, kind: str | None) -> Iterator[Entity]:
        for entity in reversed(self._in_mind):
            if entity.plural != (kind == "plural"):
                continue
            if kind in ("male", "female"):
                if entity.gender == kind or (entity.gender is None and entity.is_being):
                    yield entity
            elif kind != "thing" or entity.gender is None:
                yield entity

    def _recall(self, entity: Entity) -> None:
        if entity in self._in_mind:
            self._in_mind.remove(entity)
        self._in_mind.append(entity)

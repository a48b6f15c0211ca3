"""Who is who: names, synonyms and pronouns lead to the same entity."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from otp_referee.base.languages import common_words
from otp_referee.base.text import fold
from otp_referee.cards.card import Category
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.nlp.parser import Word
from otp_referee.referee.cast.syntax import OBJECTS, SUBJECTS, is_name_of
from otp_referee.referee.cast.words import cast_words

_IN_MIND = 12  # how many of the latest entities a pronoun may stand for


@dataclass(eq=False)
class Entity:
    """`category` is None for what the lexicon does not know."""

    label: str
    category: Category | None
    first_sentence: int
    gender: str | None = None
    plural: bool = False
    mentions: int = 0

    @property
    def is_being(self) -> bool:
        return self.category is Category.CHARACTER


class Cast:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.entities: list[Entity] = []
        self._by_key: dict[str, Entity] = {}
        self._in_mind: deque[Entity] = deque(maxlen=_IN_MIND)
        self._lists = cast_words(lang)

    def identify(self, words: list[Word], index: int) -> dict[Word, Entity]:
        """The entity that each noun, name and pronoun of sentence `index` refers to."""
        found: dict[Word, Entity] = {}
        for word in words:
            is_common = word.pos in ("NOUN", "PROPN", "ADJ") and not self.is_name(word)
            if is_common and (entity := self._common_noun(word, index)):
                found[word] = entity
        for word in filter(self.is_name, words):
            found[word] = self._name(word, found, index)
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
            entity.mentions += 1
        return found

    def is_name(self, word: Word) -> bool:
        key = fold(word.text)
        if not word.text.istitle() or len(key) < 2 or key in common_words(self.lang):
            return False
        if f"@{key}" in self._by_key:
            return True
        if lexicon(self.lang).solid(key) and not is_name_of(word, self._lists.words["naming"]):
            return False
        return word.pos == "PROPN" or key.encode() not in dictionary(self.lang).folded

    def _common_noun(self, word: Word, index: int) -> Entity | None:
        concept = lexicon(self.lang).solid(word.lemma)
        # "Monarch" is no concept of its own, but all that it may mean are characters.
        meanings = [concept] if concept else lexicon(self.lang).meanings(word.lemma)
        categories = {each.category for each in meanings}
        category = categories.pop() if len(categories) == 1 else None
        # Taggers take "the giant" for an adjective, and in "un vieux souverain" the wrong word.
        is_being = category is Category.CHARACTER
        misread = is_being and (word.role in SUBJECTS or self._follows_an_adjective(word))
        if (word.pos == "ADJ" and not misread) or word.lemma in self._lists.words["empty"]:
            return None
        if len(word.lemma) < 2:
            return None
        gender, key = self._gender(word), concept.name if concept else word.lemma
        known = self._by_key.get(key)
        if known and known.is_being and gender and known.gender not in (None, gender):
            key = f"{key} {gender}"
        known = self._by_key.get(key) or (self._akin(word, gender) if is_being else None)
        if not known or self._is_another(word):
            known = Entity(word.text.lower(), category, index, gender, "Number=Plur" in word.traits)
            self.entities.append(known)
        self._by_key[key] = known
        return known

    def _follows_an_adjective(self, word: Word) -> bool:
        head = word.head
        if not head or head.pos != "NOUN" or head.start > word.start:
            return False
        return lexicon(self.lang).look_up(head.lemma, Category.ASPECT) is not None

    def _akin(self, word: Word, gender: str | None) -> Entity | None:
        """In a tale that has a queen, "the monarch" is she; and the other way round."""
        words = lexicon(self.lang)
        for known in reversed(self._in_mind):
            fits = known.is_being and (not gender or known.gender in (None, gender))
            pairs = (word.lemma, known.label), (known.label, word.lemma)
            if fits and any(words.solid(one) in words.meanings(other) for one, other in pairs):
                return known
        return None

    def _is_another(self, word: Word) -> bool:
        """ "The new king" is someone else."""
        return any(child.lemma in self._lists.words["another"] for child in word.children)

    def _name(self, word: Word, found: dict[Word, Entity], index: int) -> Entity:
        key = f"@{fold(word.text)}"
        if key not in self._by_key:
            bearer = found.get(is_name_of(word, self._lists.words["naming"]) or word)
            if bearer is None:
                bearer = Entity(word.text, None, index)
                self.entities.append(bearer)
            self._by_key[key] = bearer
        # A name may be a town's, until it acts or is acted on.
        if self._by_key[key].category is None and word.role in (*SUBJECTS, *OBJECTS):
            self._by_key[key].category = Category.CHARACTER
        return self._by_key[key]

    def _gender(self, word: Word) -> str | None:
        for gender, trait in (("male", "Gender=Masc"), ("female", "Gender=Fem")):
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
        if word.role in ("obj", "dobj", "iobj", "dative"):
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

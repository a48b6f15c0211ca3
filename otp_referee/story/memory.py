"""The memory of a tale. It can always be rebuilt from the sentences alone."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from otp_referee.base.languages import common_words
from otp_referee.base.text import Span, fold
from otp_referee.nlp import head
from otp_referee.nlp.embedder import embed
from otp_referee.nlp.parser import parse
from otp_referee.nlp.runtime import Floats
from otp_referee.story.cast import Cast
from otp_referee.story.cues import cues
from otp_referee.story.entity import Entity, Fact
from otp_referee.story.statements import Statement, Statements
from otp_referee.story.syntax import SUBJECTS, quoted

# An index keeps the first and the latest sentences of each key, so its cost stays flat.
_FIRST, _LATEST = 4, 10
_LONGEST_QUOTATION = 6  # sentences; past that, a quotation mark was never closed
_TRADES = ("object.lost", "object.held", "object.dead", "object.destroyed")
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")


@dataclass(eq=False)
class Told:
    """One sentence, as the memory read it."""

    index: int
    text: str
    vector: Floats
    lemmas: frozenset[str]
    fresh_lemmas: frozenset[str]
    parts_of_speech: Counter[str]
    heard: list[tuple[str, Span]]
    # Entities: spelt out, meant by a pronoun only, acting, and met here for the first time.
    named: set[Entity]
    implied: set[Entity]
    actors: set[Entity]
    newcomers: set[Entity]
    statements: list[Statement]
    # What was established about its entities before it was told.
    standing: list[Statement]
    # The share of it that a character says, and that the teller does not vouch for.
    speech: float
    unreal: float
    leans_back: bool
    topics: frozenset[str] = field(init=False)
    # A logit: does it state the kind of fact that tellers forget, such as a death or a name?
    memorable: float = field(init=False)

    def __post_init__(self) -> None:
        self.topics = frozenset(name for name, _ in self.heard if name.startswith("topic."))
        self.memorable = head.probe("memorable", self.vector)

    @property
    def entities(self) -> set[Entity]:
        return self.named | self.implied

    @property
    def trades(self) -> bool:
        """Whether something changes hands, or is done away with."""
        return any(name.startswith(_TRADES) for name, _ in self.heard)

    def cue(self, name: str) -> list[str]:
        """Its words that belong to the list `name` of cues."""
        return [
            self.text[start:end] for found, (start, end) in self.heard if found == f"cue.{name}"
        ]


class Memory:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.told: list[Told] = []
        self.cast = Cast(lang)
        self.lemma_counts: Counter[str] = Counter()
        self.cue_counts: Counter[str] = Counter()
        self._index: dict[Hashable, list[int]] = {}
        self._open_quotation = 0

    def add(self, text: str, index: int) -> Told:
        """Take in the sentence that the table knows as `index`."""
        told = self._read(text, index)
        for entity, fact in told.statements:
            entity.learn(fact)
        self.lemma_counts.update(told.lemmas)
        self.cue_counts.update({fold(text[start:end]) for _, (start, end) in told.heard})
        for key in self._keys(told):
            places = self._index.setdefault(key, [])
            places.append(len(self.told))
            del places[_FIRST:-_LATEST]
        self.told.append(told)
        return told

    def related(self) -> list[int]:
        """Where in `told` to look for what the last sentence may go against, however far back."""
        last, place = self.told[-1], len(self.told) - 1
        places = set(range(max(0, place - _LATEST), place))
        for key in self._keys(last):
            places.update(self._index[key])
        for subject in (*last.entities, *last.topics, None):
            places.update(self._index.get((subject, "fact"), ()))
        return sorted(places - {place})

    def facts(self) -> Iterator[tuple[Entity, list[Fact]]]:
        """Each entity that counts in the tale, with what is known of it."""
        for entity in self.cast.entities:
            if entity.is_being or entity.facts or (entity.category and entity.mentions > 1):
                yield entity, sorted(entity.facts.values(), key=lambda fact: fact.sentence)

    def _keys(self, told: Told) -> set[Hashable]:
        keys: set[Hashable] = {*told.entities, *told.lemmas}
        keys.update((entity, topic) for entity in told.entities for topic in told.topics)
        keys.update((entity, "fact") for entity, fact in told.statements if fact.hinders)
        if told.cue("lasting") or told.memorable > 0:
            # Under None, facts are found whatever their subject: pronouns are often misread.
            keys.update((subject, "fact") for subject in (*told.entities, *told.topics, None))
        return keys

    def _read(self, text: str, index: int) -> Told:
        words = parse(text, self.lang)
        said, still_open = quoted(text, 0 < self._open_quotation < _LONGEST_QUOTATION)
        self._open_quotation = self._open_quotation + 1 if still_open else 0
        entities = self.cast.identify(words, index)
        names = list(filter(self.cast.is_name, words))
        heard = cues(self.lang).lists.find(text)
        statements = Statements(index, self.lang, words, entities, names, heard, said)
        little = common_words(self.lang)
        content = [
            w for w in words if w.pos in _CONTENT and w.lemma and fold(w.lemma) not in little
        ]
        lemmas = frozenset(word.lemma for word in content)
        pronouns = {word for word in entities if word.pos in ("PRON", "DET")}
        named = {entities[word] for word in entities if word not in pronouns}
        # When the parser finds no subject, what opens the sentence most likely is one.
        subjects = [word for word in words if word.role in SUBJECTS]
        subjects = subjects or [word for word in words[:2] if word in entities]
        present = dict.fromkeys(entities.values())
        return Told(
            index=index,
            text=text,
            vector=embed(text),
            lemmas=lemmas,
            fresh_lemmas=frozenset(lemma for lemma in lemmas if not self.lemma_counts[lemma]),
            parts_of_speech=Counter(word.pos for word in words),
            heard=heard,
            named=named,
            implied=set(present) - named,
            actors={entities[w] for w in subjects if w in entities and statements.is_told(w)},
            newcomers={entity for entity in named if entity.first_sentence == index},
            statements=list(statements),
            standing=[(entity, fact) for entity in present for fact in entity.facts.values()],
            speech=sum(end - start for start, end in said) / max(1, len(text)),
            unreal=sum(not statements.is_told(word) for word in content) / max(1, len(content)),
            leans_back=bool(subjects) and subjects[0] in pronouns,
        )

"""The concepts of `data/LANG/concepts`, and how a card finds its own."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from otp_referee.base.cache import cached
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt, fold, words
from otp_referee.cards.card import Card, Category, Deck, bare_name
from otp_referee.lexicon.dictionary import lemma
from otp_referee.lexicon.grammar import DATA, content_words, edition, grammar
from otp_referee.lexicon.inflection import Part, inflect
from otp_referee.lexicon.names import is_infinitive

COUNTING = ("synonyms", "kinds", "verbs", "adjectives", "nouns", "phrases")
RIVALS = ("neighbours", "opposites", "broader")
IDIOMS = ("idioms", "senses")
_KEYS = {*COUNTING, *RIVALS, *IDIOMS, "titles"}
# The keys through which a card's name may lead to a concept, best first.
_DOORS = ("titles", "synonyms", "nouns", "adjectives", "verbs", "phrases")
_DOUBTFUL = 10  # added to the rank of a word that has other senses
_GIST = "~"  # marks a door that is an entry without its little words
_SOLID = {Category.CHARACTER, Category.THING, Category.PLACE}


@dataclass(frozen=True)
class Concept:
    """Something that could be a card, with the words that say it and those that do not."""

    name: str
    category: Category
    entries: dict[str, list[str]] = field(compare=False)
    ambiguous: bool = False
    clause: bool = False

    def __getitem__(self, key: str) -> list[str]:
        return self.entries.get(key, [])


def part_of(category: Category) -> Part:
    """How the names of a category inflect."""
    return {Category.CHARACTER: Part.BEING, Category.ASPECT: Part.ADJECTIVE}.get(
        category, Part.NOUN
    )


class Lexicon:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        folder = cached(f"lexicon/{lang}-{edition(lang)}", self._write_index)
        self._rows, self._doors = json.loads((folder / "index.json").read_bytes())

    def __iter__(self) -> Iterator[Concept]:
        return map(self._concept, range(len(self._rows)))

    def look_up(self, name: str, category: Category | None = None) -> Concept | None:
        """The concept that a card of this name stands for."""
        ranked = []
        for rank, number in self._doors.get(fold(name)) or self._doors.get(bare_name(name), ()):
            concept = self._concept(number)
            if category in (None, concept.category):
                # Pêcheur and Pécheur fold alike: the accents decide between them.
                ranked.append((0, rank, words(concept.name) != words(name), number))
            elif rank < 2 or (rank < 6 and ({category, concept.category} <= _SOLID)):
                # Boxes disagree on whether Night is a place, but a thing is rarely an event.
                ranked.append((1, rank, False, number))
        return self._concept(min(ranked)[-1]) if ranked else self._reworded(name, category)

    def _reworded(self, name: str, category: Category | None) -> Concept | None:
        """Someone Sneezes is the event "sneeze", and Very Old the aspect "old"."""
        said = content_words(name, self.lang)
        if (
            category is None
            or not said
            or re.search(grammar(self.lang)["denial"], fold(name) + " ")
        ):
            return None
        for key in (" ".join(said), " ".join(lemma(word, self.lang) for word in said)):
            doors = self._doors.get(fold(key), []) + self._doors.get(_GIST + fold(key), [])
            for rank, number in sorted(doors):
                if rank < _DOUBTFUL and self._rows[number][1] == category:
                    return self._concept(number)
        # Words that all say one thing, as in Itty Bitty, are that thing.
        meanings = {self.look_up(word, category) for word in said} if said[1:] else set()
        return meanings.pop() if len(meanings) == 1 else None

    def solid(self, noun: str) -> Concept | None:
        """The character, thing or place that a noun names beyond doubt."""
        for rank, number in sorted(self._doors.get(fold(noun), ())):
            if rank < _DOUBTFUL and (concept := self._concept(number)).category in _SOLID:
                return concept
        return None

    def meanings(self, noun: str) -> list[Concept]:
        """The characters, things and places that a noun may name."""
        concepts = (self._concept(number) for _, number in self._doors.get(fold(noun), ()))
        return [concept for concept in concepts if concept.category in _SOLID]

    def category(self, name: str) -> Category | None:
        """The category of a card that has only its name, if the lexicon can tell."""
        readings = (self.look_up(name, category) for category in (None, *Category))
        if concept := next(filter(None, readings), None):
            return concept.category
        if is_infinitive(name, self.lang):
            return Category.EVENT
        # A Glass Tower is a place, as a tower is; King/Queen is a character.
        said = content_words(name, self.lang)
        head = self.solid(said[grammar(self.lang)["head"]]) if said[1:] else None
        return head.category if head else None

    def card(self, name: str) -> Card:
        """A card for a bare name. It is a thing unless the lexicon knows better."""
        return Card(name.strip(), self.category(name) or Category.THING)

    def card_in_hand(self, name: str, deck: Deck) -> Card:
        """The deck's card of this name, or a new one. A near miss of the deck's is an error."""
        if card := deck.get(name):
            return card
        concept = self.look_up(name)
        for near in deck.near_misses(name):
            # Mouse is a card of its own beside House, and Swords is not beside Sword.
            if concept is None or concept == self.look_up(near.name, near.category):
                raise RefereeError(tell("deck.did_you_mean", name=excerpt(name), guess=near.name))
        return self.card(name)

    def _concept(self, number: int) -> Concept:
        name, category, entries, ambiguous, clause = self._rows[number]
        return Concept(name, Category(category), entries, ambiguous, clause)

    def _write_index(self, folder: Path) -> None:
        concepts = list(read_concepts(self.lang))
        doors: dict[str, list[tuple[int, int]]] = {}
        for number, concept in enumerate(concepts):
            for rank, name in self._names(concept):
                doors.setdefault(name, []).append((rank, number))
        rows = [(c.name, c.category, c.entries, c.ambiguous, c.clause) for c in concepts]
        (folder / "index.json").write_text(json.dumps([rows, doors]), "utf-8")

    def _names(self, concept: Concept) -> Iterator[tuple[int, str]]:
        yield 0, fold(concept.name)
        yield 1, bare_name(concept.name)
        rivals = {fold(entry) for key in RIVALS for entry in concept[key]}
        for rank, entries in [(2, [concept.name]), (6, concept["synonyms"])]:
            for entry in entries:
                forms = map(fold, inflect(entry.rstrip("?"), part_of(concept.category), self.lang))
                doubt = _DOUBTFUL * entry.endswith("?")
                yield from ((rank + doubt, form) for form in forms if form not in rivals)
        for rank, key in enumerate(_DOORS, 4):
            if key in ("titles", "synonyms", "phrases") or concept.category not in _SOLID:
                for entry in concept[key]:
                    yield rank + _DOUBTFUL * entry.endswith("?"), bare_name(entry)
                    said = content_words(entry, self.lang)
                    if (said[1:] or key == "titles") and not set(entry) & set("?{"):
                        yield rank, _GIST + fold(" ".join(said))


@cache
def lexicon(lang: str) -> Lexicon:
    return Lexicon(lang)


def read_concepts(lang: str) -> Iterator[Concept]:
    """The concepts as the data files give them. A mistake there is an error with its place."""
    for file in sorted((DATA / lang / "concepts").glob("*.toml")):
        try:
            tables = tomllib.loads(file.read_text("utf-8"))
            category = Category(tables.pop("category", None))
            for name, table in tables.items():
                flags = table.pop("ambiguous", False), table.pop("clause", False)
                if unknown := set(table) - _KEYS:
                    raise ValueError(tell("deck.lexicon_key", key=min(unknown), name=name))
                entries = {
                    key: [entry.strip() for entry in value.split(",") if fold(entry)]
                    for key, value in table.items()
                }
                yield Concept(name, category, entries, *flags)
        except (ValueError, AttributeError) as error:
            raise RefereeError(f"{file}: {error}") from None

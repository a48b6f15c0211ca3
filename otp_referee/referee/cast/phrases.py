"""The noun phrases of a sentence.

They are found from the order of the words and their tags: on speech, and on French, the parser's
tree is wrong too often to say which noun bears which name.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from otp_referee.base.languages import common_words
from otp_referee.base.text import fold
from otp_referee.cards.card import Category
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.lexicon.grammar import grammar
from otp_referee.nlp.parser import Word
from otp_referee.referee.cast.words import cast_words

SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass")
_BEFORE_A_SENTENCE = frozenset('.!?…:"«“‘—–-')


@dataclass(eq=False)
class Phrase:
    """In "the old rat catcher Nan Pocket", `noun` is the one of two `nouns` that says what she is.

    `before` and `after` are the words as far as the next phrases: folded, with their commas.
    A full stop stands for the start of the sentence.
    """

    words: Sequence[Word]
    determiner: str | None
    nouns: list[Word]
    noun: Word | None
    names: list[Word]
    before: str = ""
    after: str = ""

    @property
    def name(self) -> str:
        return " ".join(word.text for word in self.names)

    @property
    def label(self) -> str:
        nouns = self.nouns[: self.nouns.index(self.noun) + 1] if self.noun else []
        return " ".join(word.text.lower() for word in nouns) or self.name

    @property
    def is_plural(self) -> bool:
        return self.noun is not None and "Number=Plur" in self.noun.traits

    @property
    def is_subject(self) -> bool:
        return any(word.role in SUBJECTS for word in (*self.nouns, *self.names))

    def follows(self, link: str, lang: str) -> bool:
        return re.search(cast_words(lang).links[link], self.before) is not None


def noun_phrases(words: Sequence[Word], lang: str, known_names: Container[str]) -> list[Phrase]:
    """`known_names` are folded. They are names even at the start of a sentence."""
    phrases, free = list[Phrase](), 0
    for start, stop in _runs(words, lang):
        opens = not start or words[start - 1].text in _BEFORE_A_SENTENCE
        if phrase := _phrase(words[start:stop], opens, lang, known_names):
            phrase.before, free = _folded(words[free:start]), stop
            if phrases:
                phrases[-1].after = phrase.before
            else:
                phrase.before = f". {phrase.before}".strip()
            phrases.append(phrase)
    if phrases:
        phrases[-1].after = _folded(words[free:])
    return phrases


def category_of(noun: Word, lang: str) -> Category | None:
    concept = lexicon(lang).solid(noun.lemma)
    # "Monarch" is no concept of its own, but all that it may mean are characters.
    meanings = [concept] if concept else lexicon(lang).meanings(noun.lemma)
    categories = {each.category for each in meanings}
    return categories.pop() if len(categories) == 1 else None


def _runs(words: Sequence[Word], lang: str) -> Iterator[tuple[int, int]]:
    """A determiner, if any, and the nouns, names and adjectives that follow it."""
    start = 0
    while start < len(words):
        stop = start + (fold(words[start].text) in cast_words(lang).determiners)
        while stop < len(words) and _goes_on(words[start:stop], words[stop], lang):
            stop += 1
        if stop > start:
            yield start, stop
        start = max(stop, start + 1)


def _goes_on(run: Sequence[Word], word: Word, lang: str) -> bool:
    key = fold(word.text)
    if not key or key in cast_words(lang).determiners:
        return False
    if _is_capitalised(word, lang):
        return True
    if run and _is_capitalised(run[-1], lang) and run[-1].pos == "PROPN":
        return False
    if word.pos in ("NOUN", "PROPN", "ADJ", "NUM"):
        return True
    has_noun = any(each.pos in ("NOUN", "PROPN") for each in run)
    is_being = category_of(word, lang) is Category.CHARACTER
    return bool(run) and run[0].pos == "DET" and not has_noun and (word.pos == "ADV" or is_being)


def _phrase(run: Sequence[Word], opens: bool, lang: str, known: Container[str]) -> Phrase | None:
    determiner = cast_words(lang).determiners.get(fold(run[0].text))
    names, nouns = list[Word](), list[Word]()
    for place in range(bool(determiner), len(run)):
        word, key = run[place], fold(run[place].text)
        is_being = category_of(word, lang) is Category.CHARACTER
        if not _is_capitalised(word, lang):
            is_name = False
        elif key in known:
            is_name = True
        elif key in cast_words(lang).words["titles"] or (is_being and run[place + 1 :]):
            is_name = bool(names)
        elif opens and not place:
            acts = word.pos == "PROPN" and (word.role in SUBJECTS or bool(run[1:]))
            is_unknown = key.encode() not in dictionary(lang).folded
            is_name = (acts or is_unknown) and not lexicon(lang).solid(key)
        else:
            # Old books write "the King", and "the dog King" has a name.
            is_name = not (determiner and not nouns and lexicon(lang).solid(key))
        # Taggers take "the giant" for an adjective.
        is_tagged = word.pos in ("NOUN", "PROPN") or (is_being and determiner and not nouns)
        if is_name:
            names.append(word)
        elif is_tagged and not names and _is_a_noun(word, run[place + 1 :], lang):
            nouns.append(word)
    noun = nouns[grammar(lang)["head"]] if nouns else None
    return Phrase(run, determiner, nouns, noun, names) if nouns or names else None


def _is_a_noun(word: Word, rest: Sequence[Word], lang: str) -> bool:
    """Not "vieux", in "un vieux souverain"."""
    if len(word.lemma) < 2 or word.lemma in cast_words(lang).words["empty"]:
        return False
    is_followed = any(category_of(each, lang) for each in rest if not each.text.istitle())
    return not (is_followed and lexicon(lang).look_up(word.lemma, Category.ASPECT))


def _is_capitalised(word: Word, lang: str) -> bool:
    key = fold(word.text)
    is_capitalised = word.text[0].isupper() and not word.text.isupper()
    return is_capitalised and len(key) > 1 and key not in common_words(lang)


def _folded(words: Sequence[Word]) -> str:
    return " ".join(fold(word.text) or word.text for word in words)

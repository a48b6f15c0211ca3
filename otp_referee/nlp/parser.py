"""spaCy's reading of a sentence, as plain words, so that nothing else imports spaCy."""

import re
import threading
from dataclasses import dataclass, field
from typing import Any

from otp_referee.base.text import words
from otp_referee.lexicon.dictionary import lemma
from otp_referee.lexicon.grammar import grammar
from otp_referee.lexicon.inflection import Part, inflect
from otp_referee.nlp.prompts import line


@dataclass(eq=False)
class Word:
    """`role` is a dependency label; the root of a sentence has no `head`."""

    text: str
    start: int
    lemma: str
    pos: str
    role: str
    traits: frozenset[str]
    head: "Word | None" = field(default=None, repr=False)
    children: "list[Word]" = field(default_factory=list, repr=False)

    def child(self, *roles: str) -> "Word | None":
        return next((child for child in self.children if child.role in roles), None)


class Parser:
    def __init__(self, pipeline: Any, lang: str) -> None:
        self.pipeline, self._lang = pipeline, lang
        self._one_at_a_time = threading.Lock()

    def parse(self, text: str) -> list[Word]:
        from spacy.tokens import Doc

        lang, nlp = self._lang, self.pipeline
        pieces = list(re.finditer(grammar(lang)["parser"]["word"], line(text), re.I))
        with self._one_at_a_time:
            doc = nlp(Doc(nlp.vocab, words=[_readable(piece[0], lang) for piece in pieces]))
        parsed = [
            Word(
                piece[0],
                piece.start(),
                _lemma(piece[0], token.pos_, lang),
                token.pos_,
                token.dep_,
                frozenset(token.morph),
            )
            for piece, token in zip(pieces, doc, strict=True)
        ]
        for word, token in zip(parsed, doc, strict=True):
            if token.head.i != token.i:
                word.head = parsed[token.head.i]
                word.head.children.append(word)
        return parsed


def _lemma(spelling: str, pos: str, lang: str) -> str:
    word = "".join(words(spelling)) if "-" not in spelling[1:] else spelling.lower()
    root = lemma(word, lang) if word and pos not in ("PROPN", "PRON", "DET") else word
    # The dictionary does not know the part of speech: the noun "porte" is not "porter".
    return word if pos == "NOUN" and word not in inflect(root, Part.NOUN, lang) else root


def _readable(spelling: str, lang: str) -> str:
    """The word in a tense that the pipeline, trained on news, has met."""
    for misread, known in grammar(lang)["parser"]["tenses"]:
        if re.search(misread, spelling):
            forms = inflect(lemma(spelling, lang), Part.VERB, lang)
            if spelling in forms:
                return min((f for f in forms if f.endswith(known)), key=_length, default=spelling)
    return spelling


def _length(form: str) -> tuple[int, str]:
    return len(form), form

"""Every form of a word, from the rules in `data/LANG/inflection.toml`."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from otp_referee.lexicon.grammar import language_file


class Part(StrEnum):
    """How a word inflects."""

    NOUN = "noun"
    BEING = "being"  # a noun that has a feminine
    ADJECTIVE = "adjective"
    VERB = "verb"
    ADVERB = "adverb"
    ANY = "any"


@lru_cache(maxsize=50_000)
def inflect(word: str, part: Part, lang: str) -> frozenset[str]:
    """The word and its forms. `Part.ADVERB` gives the adverbs of an adjective instead."""
    if part is Part.ANY:
        return inflect(word, Part.VERB, lang) | inflect(word, Part.BEING, lang)
    if part is Part.ADVERB:
        return frozenset(_forms(word, "adverb", lang))
    if part is Part.VERB:
        return frozenset({word} | _forms(word, "verb", lang))
    singulars = {word} if part is Part.NOUN else {word} | _forms(word, "feminine", lang)
    if part is Part.ADJECTIVE:
        singulars |= _forms(word, "adjective", lang)
        if not language_file(lang, "inflection")["feminine"]["rules"]:
            return frozenset(singulars)  # adjectives that have no gender have no number
    return frozenset(singulars.union(*(_forms(one, "noun", lang) for one in singulars)))


def rewrite(word: str, rules: Iterable[list[str]], lang: str) -> set[str]:
    """What the first rule that matches makes of the word."""
    for pattern, replacements in rules:
        if match := re.search(pattern, word):
            stem = word[: match.start()]
            return {
                stem + ending
                for replacement in replacements.split()
                for ending in _spell_out(match.expand(replacement), lang)
            }
    return set()


def _forms(word: str, table: str, lang: str) -> set[str]:
    rules = language_file(lang, "inflection")[table]
    for prefix in ("", *rules.get("prefixes", ())):
        if word.startswith(prefix) and (
            forms := rules.get("irregular", {}).get(word[len(prefix) :])
        ):
            return {prefix + form for form in forms.split()}
    return rewrite(word, rules["rules"], lang)


def _spell_out(replacement: str, lang: str) -> list[str]:
    stem, _, name = replacement.partition("+")
    endings = language_file(lang, "inflection")["endings"][name].split() if name else [""]
    return [(stem + ending).replace("-", "") for ending in endings]

"""How to read a name that someone typed on a card: alternatives, compounds and verbs."""

import re
from collections.abc import Iterator

from otp_referee.base.languages import common_words
from otp_referee.base.text import fold, words
from otp_referee.lexicon.dictionary import dictionary, lemma
from otp_referee.lexicon.grammar import grammar
from otp_referee.lexicon.inflection import Part, inflect

_REMARK = re.compile(r"\s[(\[]([^()\[\]]*)[)\]]")
_SHORTEST_HALF = 3


def alternatives(name: str, lang: str) -> list[str]:
    """Each thing that the name offers: "King/Queen", "Berger/ère", "Cave or Mine".

    A remark in brackets is not part of a name.
    """
    rules = grammar(lang)
    either = rf"\s(?:{rules['either']})\s"
    name = _REMARK.sub(lambda m: f" {m[1]}" if re.match(either, f" {m[1]}") else "", name)
    ending = re.compile(rf"(\w{{2,}})(?: ?/ ?-?|[·.]|\(-?)({rules['endings']})\b\)?", re.IGNORECASE)
    genders = ending.sub(r"\1", name), ending.sub(lambda m: _ended(m[1], m[2], lang), name)
    found: list[str] = []
    for gender in genders:
        offers = re.split(either, gender, flags=re.IGNORECASE)
        # "Hide, Run or Fight" is a list, and "Poor, Hungry Child" is not.
        for offer in (
            [part for each in offers for part in each.split(",")] if offers[1:] else offers
        ):
            found += _slashed(offer, lang)
    return list(dict.fromkeys(each.strip() for each in found if fold(each))) or [name]


def _ended(word: str, ending: str, lang: str) -> str:
    word, ending = word.lower(), ending.lower()
    forms = (form for form in inflect(word, Part.BEING, lang) - {word} if form.endswith(ending))
    return min(sorted(forms), key=len, default=word + ending)


def _slashed(name: str, lang: str) -> list[str]:
    """Words beside a tight slash are shared: "Old Man/Woman", "King/Queen of Hearts"."""
    shared = re.fullmatch(r"([^/]* )?([^/ ]+(?:/[^/ ]+)+)( [^/]*)?", name.strip())
    if shared and (not shared[3] or shared[3].split()[0].lower() in grammar(lang)["links"]):
        return [f"{shared[1] or ''}{word}{shared[3] or ''}" for word in shared[2].split("/")]
    return name.split("/")


def respellings(name: str, lang: str) -> Iterator[str]:
    """A compound joined if it is written apart, and apart if it is joined."""
    parts = name.split()
    if 1 < len(parts) <= 3:
        yield "".join(parts)
    elif len(parts) == 1:
        real = dictionary(lang).spellings
        for cut in range(_SHORTEST_HALF, len(name) - _SHORTEST_HALF + 1):
            halves = name[:cut], name[cut:]
            if all(half in real and fold(half) not in common_words(lang) for half in halves):
                yield " ".join(halves)


def is_infinitive(name: str, lang: str) -> bool:
    """Whether the name starts on a verb, in a language whose infinitives show."""
    found = re.match(grammar(lang)["infinitive"], " ".join(words(name)))
    if not found:
        return False
    forms = inflect(found[1], Part.VERB, lang) - {found[1]}
    return sum(lemma(form, lang) == found[1] for form in forms) > 1

"""Two characters take each other's part, in sentences that stay grammatical."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from otp_referee.nlp.models import shared_models
from otp_referee.nlp.parser import Word
from otp_referee.referee.cast.cast import GENDERS, Cast, Entity
from otp_referee.research.perturbations.wording import rewritten, wording

_OPENS_SENTENCE = re.compile(r"""(?:^|[.!?…]\W*\s|[“«]\s*|(?:^|\s)["‘'—–-]\s*)$""")
_LAST_WORD = re.compile(r"(?:\w+['’ ])?$")


class _Phrase(NamedTuple):
    """All the words that stand for someone, as "the old king". A pronoun has no `label`."""

    entity: Entity
    sentence: int
    start: int
    end: int
    label: str | None


def swapped(sentences: Sequence[str], lang: str) -> list[str]:
    """From halfway on. A character who is alone gives way to a stranger."""
    cast, told = Cast(lang), list(sentences)
    phrases = [each for n, text in enumerate(told) for each in _phrases(cast, text, n)]
    labels: dict[Entity, Counter[str]] = {}
    for phrase in phrases:
        if phrase.label:
            labels.setdefault(phrase.entity, Counter())[phrase.label] += 1
    ranked = sorted(labels, key=lambda each: (not each.is_being, -each.sentences))
    names = {each: labels[each].most_common(1)[0][0] for each in ranked}
    for first, main in ((first, main) for first in (len(told) // 2, 0) for main in ranked):
        peers = (each for each in ranked if each.is_being == main.is_being)
        other = next((each for each in peers if names[each] != names[main]), None)
        parts = {main: wording(lang)["swap"]["stranger"]}
        if other:
            parts = {main: names[other], other: names[main]}
        later = [each for each in phrases if each.sentence >= first and each.entity in parts]
        # Pronouns stay, unless nobody is called anything else.
        if later := [each for each in later if each.label] or later:
            for phrase in reversed(later):
                n = phrase.sentence
                told[n] = _replaced(told[n], phrase, parts[phrase.entity], lang)
            break
    return told


def _phrases(cast: Cast, text: str, index: int) -> Iterator[_Phrase]:
    rules, words = wording(cast.lang)["swap"], shared_models().parser(cast.lang).parse(text)
    found, free, has_pronoun = cast.identify(words, index), 0, False
    for place, word in enumerate(words):
        entity = found.get(word)
        if place < free or entity is None or entity.plural or "Number=Plur" in word.traits:
            continue
        if word.text.lower() in rules["subjects"]:
            if not (has_pronoun or text[: word.start].endswith("-")):
                has_pronoun = True
                yield _Phrase(entity, index, word.start, word.start + len(word.text), None)
        elif word.pos not in ("PRON", "DET") and not word.role.startswith("appos"):
            first, last = _extent(words, place, cast)
            before = words[first - 1].text.lower() if first else ""
            if cast.is_name(word):
                stands_alone = before not in rules["naming"]
            else:
                has_article = _is_determiner(words[first]) or before in rules["fused"]
                qualifies = word.role == "compound" and word.head and word.head.pos != "VERB"
                stands_alone = has_article and not (qualifies or word.child("nmod"))
            if stands_alone and first >= free:
                free, end = last + 1, words[last].start + len(words[last].text)
                label = _label(word, words[first : last + 1], entity, cast)
                yield _Phrase(entity, index, words[first].start, end, label)


def _label(noun: Word, phrase: Sequence[Word], entity: Entity, cast: Cast) -> str:
    """A name, or a noun with its definite article."""
    if names := [word.text for word in phrase if cast.is_name(word)]:
        return " ".join(names)
    rules = wording(cast.lang)["swap"]
    gender = next((g for trait, g in GENDERS.items() if trait in noun.traits), entity.gender)
    article = rules["definite"][gender or "male"]
    return rewritten(article.format(noun=noun.text.lower()), rules["joined"])


def _extent(words: Sequence[Word], place: int, cast: Cast) -> tuple[int, int]:
    """From a noun's article to its name or its last adjective."""
    first = last = place
    while first and not _is_determiner(words[first]):
        before = words[first - 1]
        qualifies = before.role in ("amod", "advmod", "compound")
        is_inside = qualifies and before.head in words[first : place + 1]
        if not (is_inside or _is_determiner(before)):
            break
        first -= 1
    for after in words[place + 1 :]:
        if not (cast.is_name(after) or (after.pos == "ADJ" and after.head is words[place])):
            break
        last += 1
    return first, last


def _is_determiner(word: Word) -> bool:
    return word.pos == "DET" or (word.pos == "PRON" and word.role == "poss")


def _replaced(text: str, phrase: _Phrase, label: str, lang: str) -> str:
    """The word before may merge with an article, as "de le" does."""
    rules, before = wording(lang)["swap"], text[: phrase.start]
    if _OPENS_SENTENCE.search(before) and text[phrase.start].isupper():
        return before + label[0].upper() + label[1:] + text[phrase.end :]
    cut = min(found.start() for found in _LAST_WORD.finditer(before))
    joined = rewritten(rewritten(before[cut:], rules["apart"]) + label, rules["joined"])
    return before[:cut] + joined + text[phrase.end :]

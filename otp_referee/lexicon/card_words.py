"""All the wordings of a card: its own name, the table's words, and its concept's."""

import re
from collections.abc import Iterator
from dataclasses import replace

from otp_referee.base.languages import common_words
from otp_referee.base.text import fold, words
from otp_referee.cards.card import Card, Category, bare_name
from otp_referee.lexicon.concepts import COUNTING, IDIOMS, RIVALS, Concept, lexicon, part_of
from otp_referee.lexicon.dictionary import dictionary, lemma
from otp_referee.lexicon.grammar import content_words, grammar
from otp_referee.lexicon.inflection import Part, inflect, rewrite
from otp_referee.lexicon.names import alternatives, is_infinitive, respellings
from otp_referee.lexicon.wording import GAP, Via, Wording, parse_entry

_ABSTRACT = (Category.ASPECT, Category.EVENT)
_RIVAL_VIAS = dict(zip(RIVALS, (Via.NEIGHBOUR, Via.OPPOSITE, Via.BROADER), strict=True))


def wordings(card: Card, lang: str) -> list[Wording]:
    """What says the card, and the idioms in which those words do not."""
    found = [each for name in _names(card, lang) for each in _of_name(name, card.category, lang)]
    for entries, via in ((card.synonyms, Via.SYNONYM), (card.excluded, Via.EXCLUDED)):
        found += [_taught(entry, card.category, via, lang) for entry in entries if fold(entry)]
    return [wording for wording in found if all(wording.slots)]


def rival_wordings(card: Card, lang: str) -> list[Wording]:
    """The words that come close to the card and do not count: an axe for Sword."""
    names = _names(card, lang)
    part = Part.ANY if card.category in _ABSTRACT else Part.NOUN
    concepts = [c for name in names if (c := lexicon(lang).look_up(name, card.category))]
    # What is a rival of one alternative may be the other.
    own = {*map(bare_name, names)} | {
        bare_name(entry) for c in concepts if names[1:] for entry in (c.name, *c["synonyms"])
    }
    return [
        parse_entry(entry, Part.NOUN if " " in entry else part, via, lang)
        for concept in concepts
        for key, via in _RIVAL_VIAS.items()
        for entry in concept[key]
        if bare_name(entry) not in own
    ]


def is_known(card: Card, lang: str) -> bool:
    """Whether the lexicon has words for the card."""
    return any(lexicon(lang).look_up(name, card.category) for name in _names(card, lang))


def _names(card: Card, lang: str) -> list[str]:
    """The card's name and its alternatives. A set phrase, such as Trick or Treat, has none."""
    offers = alternatives(card.name, lang)
    concept = lexicon(lang).look_up(card.name, card.category)
    if concept and "/" not in card.name and fold(concept.name) == bare_name(card.name):
        return [card.name]
    return list(dict.fromkeys([card.name] * bool(concept) + offers))


def _of_name(written: str, category: Category, lang: str) -> Iterator[Wording]:
    concept, name = lexicon(lang).look_up(written, category), _without_article(written)
    found = list(_own_name(name, category, concept, lang))
    found += _concept_words(concept, name, lang) if concept else _guesses(name, category, lang)
    if not (concept and concept.clause):
        for other in respellings(name, lang):
            # A black bird is not always a blackbird.
            sure = not dictionary(lang).is_spelt(name.replace(" ", ""))
            found.append(parse_entry(other, part_of(category), Via.INFLECTION, lang, sure))
    if category in _ABSTRACT and is_infinitive(written, lang):
        verb = re.sub("[*?{}]", "", written.lower()).removeprefix(grammar(lang)["before_verb"])
        found.append(parse_entry(verb, Part.VERB, Via.INFLECTION, lang, False))
    rivals = {fold(entry) for key in RIVALS for entry in concept[key]} if concept else set()
    return (_without(wording, rivals - {fold(name)}, lang) for wording in found)


def _without_article(name: str) -> str:
    said = words(name)
    return " ".join(said if bare_name(name) == fold(name) else said[1:])


def _own_name(
    name: str, category: Category, concept: Concept | None, lang: str
) -> Iterator[Wording]:
    sure = True
    if concept:
        doubtful = {fold(e) for key in COUNTING for e in concept[key] if e.endswith("?")}
        sure = (
            not concept.ambiguous
            if fold(concept.name) == fold(name)
            else fold(name) not in doubtful
        )
    else:
        # Nothing tells whether a word that the lexicon lacks has other senses.
        sure = " " in name or name not in dictionary(lang).spellings
    yield Wording(name, Via.EXACT, sure, tuple(frozenset([word]) for word in name.split()))
    yield parse_entry(name, part_of(category), Via.INFLECTION, lang, sure)
    own = set(map(fold, inflect(name, Part.ANY, lang))) | common_words(lang)
    yield Wording(
        name, Via.SOUND, False, (frozenset(dictionary(lang).homophones(fold(name)) - own),)
    )
    if not concept and " " not in name:
        root = lemma(name, lang)
        if root != name and name in inflect(root, part_of(category), lang):
            yield parse_entry(root, part_of(category), Via.INFLECTION, lang, sure)


def _concept_words(concept: Concept, name: str, lang: str) -> Iterator[Wording]:
    part = part_of(concept.category)
    own = parse_entry(concept.name, part, Via.SYNONYM, lang, not concept.ambiguous)
    if concept.clause:
        yield from _clause(concept.name, lang)
    else:
        yield replace(own, via=Via.INFLECTION) if name in own.word else own
    yield from _entries(concept, lang)
    for entry in concept["kinds"]:
        # A raven is a bird, and so is whatever else a raven is called.
        kind = lexicon(lang).look_up(entry, concept.category)
        if kind and kind != concept and kind.name == entry and kind.category == concept.category:
            for wording in _entries(kind, lang, ("synonyms", "kinds", *IDIOMS)):
                if wording.via is Via.IDIOM:
                    yield wording
                elif wording.sure:
                    yield replace(wording, via=Via.KIND, sure=False)


def _entries(
    concept: Concept, lang: str, keys: tuple[str, ...] = (*COUNTING, *IDIOMS)
) -> Iterator[Wording]:
    part = part_of(concept.category)
    ways = {
        "synonyms": (part, Via.SYNONYM),
        "kinds": (part, Via.KIND),
        "verbs": (Part.VERB, Via.DERIVATION),
        "adjectives": (Part.ADJECTIVE, Via.DERIVATION),
        "nouns": (Part.NOUN, Via.DERIVATION),
        "phrases": (Part.NOUN, Via.PARAPHRASE),
    }
    for key in keys:
        for entry in concept[key]:
            if key in IDIOMS:
                yield _idiom(entry, lang)
            else:
                yield from _doubt_homographs(
                    parse_entry(entry, *ways[key], lang), ways[key][0], lang
                )
    if concept.category is Category.ASPECT and "phrases" in keys:
        for entry in (concept.name, *concept["synonyms"]):
            if entry.isalpha():
                yield Wording(entry, Via.DERIVATION, False, (inflect(entry, Part.ADVERB, lang),))


def _idiom(entry: str, lang: str) -> Wording:
    """Only starred words inflect: "il sort" must not cancel "ils sorts"."""
    wording = parse_entry(entry, Part.NOUN, Via.IDIOM, lang)
    if "*" in entry or any(isinstance(slot, str) for slot in wording.slots):
        return wording
    return replace(wording, slots=tuple(frozenset([word]) for word in words(entry)))


def _doubt_homographs(wording: Wording, part: Part, lang: str) -> Iterator[Wording]:
    """A verb's form that is mostly another word ("wound" from "wind") needs the sense check."""
    if not (wording.sure and wording.word and part is Part.VERB):
        yield wording
        return
    others = frozenset(
        form
        for form in wording.word & dictionary(lang).spellings
        if lemma(form, lang) != wording.entry and len(form) < len(wording.entry) + 1
    )
    yield replace(wording, slots=(wording.word - others,))
    yield replace(wording, slots=(others,), sure=False)


def _guesses(name: str, category: Category, lang: str) -> Iterator[Wording]:
    """For a card that the lexicon lacks: derived words, or the pieces of a long name."""
    if " " in name:
        if category in _ABSTRACT:
            yield from _clause(name, lang)
        pieces = [_piece(word, lang) for word in content_words(name, lang)]
        yield from (Wording(name, Via.PIECE, False, (piece,)) for piece in pieces)
        if len(pieces) == 2:  # Evil Wizard is "a wicked old sorcerer", and "the sorcerer was evil"
            for first, second in (pieces, pieces[::-1]):
                yield Wording(name, Via.PARAPHRASE, False, (first, GAP, second))
    elif category in _ABSTRACT:
        real = dictionary(lang).spellings
        for part, rules in grammar(lang)["derivations"].items():
            for word in rewrite(name, rules, lang) & real:
                yield Wording(
                    word, Via.DERIVATION, False, (inflect(word, Part(part), lang) & real,)
                )
        yield Wording(name, Via.DERIVATION, False, (inflect(name, Part.ADVERB, lang) & real,))


def _piece(word: str, lang: str) -> frozenset[str]:
    """The single words that say one word of a long name."""
    root = lemma(word, lang)
    concept = lexicon(lang).look_up(word) or lexicon(lang).look_up(root)
    others = _entries(concept, lang, ("synonyms", "verbs")) if concept else ()
    forms = inflect(root, Part.ANY, lang).union({word}, *(wording.word for wording in others))
    return frozenset(form for form in forms if fold(form) not in common_words(lang))


def _clause(name: str, lang: str) -> Iterator[Wording]:
    """Time Passes is said by "time had passed": its words in order, in any form."""
    pieces = content_words(name, lang)
    if len(pieces) > 1:
        entry = " ... ".join("*" + lemma(piece, lang) for piece in pieces)
        yield replace(parse_entry(entry, Part.NOUN, Via.INFLECTION, lang, False), entry=name)
    elif pieces:
        yield Wording(
            name, Via.INFLECTION, False, (inflect(lemma(pieces[0], lang), Part.ANY, lang),)
        )


def _taught(entry: str, category: Category, via: Via, lang: str) -> Wording:
    """A table's own word, read as plain text. For an event or an aspect it may be a verb."""
    text = _without_article(re.sub(r"[*?{}]", " ", entry)) if via is Via.SYNONYM else entry
    text = " ".join(words(text))
    if category in _ABSTRACT and " " not in text:
        forms = inflect(text, Part.ANY, lang) | inflect(text, Part.ADJECTIVE, lang)
        return Wording(entry, via, True, (forms | inflect(lemma(text, lang), Part.VERB, lang),))
    return replace(parse_entry(text, part_of(category), via, lang), entry=entry)


def _without(wording: Wording, rivals: set[str], lang: str) -> Wording:
    """Rules make forms that are other words: "maîtresse", "plus" from "plaire"."""
    if not wording.word or wording.via in (Via.EXACT, Via.IDIOM, Via.SOUND):
        return wording
    kept = frozenset(
        form
        for form in wording.word
        if form == wording.entry
        or (fold(form).removesuffix("s") not in rivals and fold(form) not in common_words(lang))
    )
    return replace(wording, slots=(kept,))

"""For a table that asks "what do we know so far?": the cast, and what is worth remembering."""

import re
from collections.abc import Iterator, Sequence

from otp_referee.base.messages import quote, say
from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.grammar import grammar
from otp_referee.lexicon.wording import Via
from otp_referee.nlp.parser import Parser
from otp_referee.referee.cast.cast import Cast, Entity, Mention, are_synonyms
from otp_referee.referee.cast.words import cast_words
from otp_referee.referee.rulings.claim import Claim
from otp_referee.referee.tale import Tale

_FACTS_AMONG = 5  # at most one sentence in so many is recalled
_MOST_FACTS = 20


def recap(tale: Tale, parser: Parser, lang: str) -> list[str]:
    """Sentences are numbered from 1."""
    return [*_cast(tale, parser, lang), *_facts(tale, lang)]


def _cast(tale: Tale, parser: Parser, lang: str) -> Iterator[str]:
    cast = Cast(lang)
    texts = {told.index: told.text for told in tale if Ground.LISTING not in told.faults}
    for index, text in texts.items():
        cast.identify(parser.parse(text), index)
    for entity in cast.entities:
        mentions = [
            each
            for each in entity.mentions
            if entity.is_being and _is_meant(each, texts[each.sentence], lang)
        ]
        if mentions and _has_a_part(entity, mentions, lang):
            name, *others = _called(entity, mentions, lang)
            name = name[0].upper() + name[1:]
            if others:
                name = say(lang, "story.alias", name=name, others=", ".join(others))
            yield say(lang, "story.character", name=name, number=mentions[0].sentence + 1)


def _is_meant(mention: Mention, text: str, lang: str) -> bool:
    """Nobody joins the cast through an idiom, a comparison, or what someone is said to be."""
    noun = mention.phrase.noun
    if mention.phrase.names or noun is None:
        return True
    if mention.describes or re.search(grammar(lang)["simile"], fold(text[: noun.start]) + " "):
        return False
    concept = lexicon(lang).solid(noun.lemma)
    found = concept and Claim.of(lexicon(lang).card(concept.name), text, lang).candidate
    return not (found and found.via is Via.IDIOM)


def _has_a_part(entity: Entity, mentions: Sequence[Mention], lang: str) -> bool:
    first = mentions[0].phrase
    if entity.name:
        return True
    # "The poor lad" is most often someone whom the tale has met already.
    is_vague = first.noun and first.noun.lemma in cast_words(lang).words["vague"]
    if is_vague and first.determiner == "definite":
        return False
    phrases = [each.phrase for each in mentions if each.phrase.determiner or each.phrase.is_plural]
    acts = any(phrase.is_subject or phrase.follows("entering", lang) for phrase in phrases)
    return acts or (bool(phrases) and len({each.sentence for each in mentions}) > 1)


def _called(entity: Entity, mentions: Sequence[Mention], lang: str) -> list[str]:
    """Its first noun, the synonyms that the tale used, and its name."""
    nouns: dict[str, str] = {}
    for phrase in (each.phrase for each in mentions):
        noun, first = phrase.noun, next(iter(nouns), None)
        if noun and (first is None or are_synonyms(noun.lemma, first, lang)):
            nouns.setdefault(noun.lemma, phrase.label)
    return [*nouns.values(), *filter(None, [entity.name])]


def _facts(tale: Tale, lang: str) -> Iterator[str]:
    worth = {t.index: tale.reading(t.index).logits["memorable"] for t in tale if not t.faults}
    most = min(_MOST_FACTS, -(-len(worth) // _FACTS_AMONG))
    for index in sorted(sorted(worth, key=worth.__getitem__, reverse=True)[:most]):
        yield say(lang, "story.fact", number=index + 1, words=quote(tale[index].text, lang))

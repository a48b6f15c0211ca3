"""For a table that asks "what do we know so far?": the cast, and what is worth remembering."""

from collections.abc import Iterator

from otp_referee.base.messages import quote, say
from otp_referee.game.grounds import Ground
from otp_referee.nlp import head
from otp_referee.nlp.models import Models
from otp_referee.referee.cast.cast import are_synonyms
from otp_referee.referee.cast.entrances import SURE, Entrance, entrances
from otp_referee.referee.rulings.mention import tokens_in
from otp_referee.referee.tale import Tale

_FACTS_AMONG = 5  # at most one sentence in so many is recalled
_MOST_FACTS = 20


def recap(tale: Tale, models: Models, lang: str) -> list[str]:
    """Sentences are numbered from 1."""
    return [*_cast(tale, models, lang), *_facts(tale, lang)]


def _cast(tale: Tale, models: Models, lang: str) -> Iterator[str]:
    tale.catch_up(len(tale))
    texts = {told.index: told.text for told in tale if Ground.LISTING not in told.faults}
    for entrance in entrances(texts, models.parser(lang), lang):
        marked = tokens_in(models, texts[entrance.sentence], entrance.span)
        logits = tale.reading(entrance.sentence).newcomers[marked]
        if head.weigh("newcomer", entrance.clues(float(logits.mean()))) >= SURE:
            name, *others = _called(entrance, lang)
            name = name[0].upper() + name[1:]
            if others:
                name = say(lang, "story.alias", name=name, others=", ".join(others))
            yield say(lang, "story.character", name=name, number=entrance.sentence + 1)


def _called(entrance: Entrance, lang: str) -> list[str]:
    """Its first noun, the synonyms that the tale used, and its name."""
    nouns: dict[str, str] = {}
    for phrase in (each.phrase for each in entrance.mentions):
        noun, first = phrase.noun, next(iter(nouns), None)
        is_alike = phrase.is_plural == entrance.entity.plural
        if noun and (first is None or (is_alike and are_synonyms(noun.lemma, first, lang))):
            nouns.setdefault(noun.lemma, phrase.label)
    return [*nouns.values(), *filter(None, [entrance.entity.name])]


def _facts(tale: Tale, lang: str) -> Iterator[str]:
    worth = {t.index: tale.reading(t.index).logits["memorable"] for t in tale if not t.faults}
    most = min(_MOST_FACTS, -(-len(worth) // _FACTS_AMONG))
    for index in sorted(sorted(worth, key=worth.__getitem__, reverse=True)[:most]):
        yield say(lang, "story.fact", number=index + 1, words=quote(tale[index].text, lang))

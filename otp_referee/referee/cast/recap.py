"""For a table that asks "what do we know so far?": the cast, and what is worth remembering."""

import re
from collections import defaultdict
from collections.abc import Iterator

from otp_referee.base.messages import quote, say
from otp_referee.base.text import fold
from otp_referee.game.grounds import Ground
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.grammar import grammar
from otp_referee.lexicon.wording import Via
from otp_referee.nlp.parser import Parser, Word
from otp_referee.referee.cast.cast import Cast, Entity
from otp_referee.referee.cast.syntax import OBJECTS, SUBJECTS, subject_of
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
    named: dict[Entity, list[tuple[int, Word]]] = defaultdict(list)
    for told in tale:
        if Ground.LISTING not in told.faults:
            for word, entity in cast.identify(parser.parse(told.text), told.index).items():
                if word.pos not in ("PRON", "DET") and _is_meant(word, told.text, lang):
                    named[entity].append((told.index, word))
    for entity, mentions in named.items():
        acts = any(word.role in (*SUBJECTS, *OBJECTS, "attr", "ROOT") for _, word in mentions)
        if entity.is_being and (acts or len({index for index, _ in mentions}) > 1):
            spellings = {fold(word.lemma): word.text for _, word in reversed(mentions)}
            first = mentions[0][1]
            name = first.text[:1].upper() + first.text[1:]
            if others := [text for key, text in spellings.items() if key != fold(first.lemma)]:
                name = say(
                    lang, "story.alias", name=name, others=", ".join(dict.fromkeys(others[::-1]))
                )
            yield say(lang, "story.character", name=name, number=mentions[0][0] + 1)


def _is_meant(word: Word, text: str, lang: str) -> bool:
    """Nobody joins the cast through an idiom, a comparison, or what someone is said to be."""
    subject = subject_of(word) if word.role == "attr" else None
    if subject and cast_words(lang).pronouns.get(subject.lemma) in ("male", "female", "speaker"):
        return False
    if re.search(grammar(lang)["simile"], fold(text[: word.start]) + " "):
        return False
    concept = lexicon(lang).solid(word.lemma)
    found = concept and Claim.of(lexicon(lang).card(concept.name), text, lang).candidate
    return not (found and found.via is Via.IDIOM)


def _facts(tale: Tale, lang: str) -> Iterator[str]:
    worth = {t.index: tale.reading(t.index).logits["memorable"] for t in tale if not t.faults}
    most = min(_MOST_FACTS, -(-len(worth) // _FACTS_AMONG))
    for index in sorted(sorted(worth, key=worth.__getitem__, reverse=True)[:most]):
        yield say(lang, "story.fact", number=index + 1, words=quote(tale[index].text, lang))

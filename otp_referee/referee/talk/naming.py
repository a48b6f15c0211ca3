"""Which card, or which Ending, a player's call is about."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from otp_referee.base.languages import common_words
from otp_referee.base.text import LONGEST_SENTENCE, Span, fold
from otp_referee.cards.card import LONGEST_NAME, Card, Deck, bare_name
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.wording import Via
from otp_referee.referee.rulings.claim import card_matcher
from otp_referee.referee.talk.set_phrases import call_words

_WORD = re.compile(r"[^\W_]+")
_OWN_NAME = (Via.EXACT, Via.INFLECTION, Via.SLIP)
_SHORTEST_ENDING = 4  # words


class Named(NamedTuple):
    """`outright` is false where only another word for a held card was said."""

    card: Card
    span: Span
    outright: bool = True
    is_home_made: bool = False


def named_cards(text: str, lang: str, deck: Deck, held: Collection[Card]) -> list[Named]:
    """The cards of the deck and of the hands that the line names."""
    words = list(_WORD.finditer(text))
    folded = [fold(word[0]) for word in words]
    found = []
    for card in dict.fromkeys([*held, *deck.cards]):
        name = bare_name(card.name).split()
        for start in (n for n, word in enumerate(folded) if word == name[0]):
            if folded[start : start + len(name)] == name:
                found.append(
                    Named(card, (words[start].start(), words[start + len(name) - 1].end()))
                )
    for card in set(held) - {each.card for each in found}:
        for said in card_matcher(card, lang).spot(text):
            found.append(Named(card, said.span, said.via in _OWN_NAME))
    spans = {each.span for each in found if each.outright}
    # "Treasure Map" does not name Treasure.
    return [
        each
        for each in found
        if not any(a <= each.span[0] and each.span[1] <= b for a, b in spans - {each.span})
    ]


def home_made(text: str, lang: str, players: Collection[str], told: Sequence[str]) -> list[Named]:
    """What may be the name of a card that no deck here has.

    It has capitals, or else it is a word of the lexicon that the tale has just said.
    """
    little = {*common_words(lang), *call_words(lang)["jargon"], *fold(" ".join(players)).split()}
    words = [
        word
        for word in _WORD.finditer(text)
        if fold(word[0]) not in little and 1 < len(word[0]) <= LONGEST_NAME
    ]
    found = [
        Named(lexicon(lang).card(text[slice(*span)]), span, is_home_made=True)
        for span in _capitalised(text, words)
        if span[1] - span[0] <= LONGEST_NAME
    ]
    for word in words:
        if word[0].islower() or _opens(text, word.start()):
            is_a_name = _stands_out(text, word.span()) or lexicon(lang).look_up(word[0])
            if is_a_name and is_said(card := lexicon(lang).card(word[0].capitalize()), told, lang):
                found.append(Named(card, word.span(), is_home_made=True))
    return found


def likeliest(
    text: str, lang: str, named: Sequence[Named], held: Collection[Card], told: Sequence[str]
) -> Card | None:
    """In "you said castle, I've got Palace", the card is Palace."""

    def evidence(each: Named) -> tuple[object, ...]:
        words, is_held = text[slice(*each.span)], each.card in held
        has_capital = _stands_out(text, each.span)
        was_said = is_said(each.card, told, lang)
        is_jargon = fold(words) in call_words(lang)["jargon"] and not (has_capital or was_said)
        is_a_guess = each.is_home_made and _opens(text, each.span[0])
        sure = is_held + has_capital if each.outright and not is_a_guess else 0
        is_known = each.outright and not each.is_home_made
        return not is_jargon, sure, is_held, was_said, is_known, each.span[1], len(words)

    best = max(named, key=evidence, default=None)
    return best.card if best and evidence(best)[0] else None


def is_said(card: Card, told: Sequence[str], lang: str) -> bool:
    return any(card_matcher(card, lang).spot(sentence) for sentence in told)


def ending_read(text: str, lang: str, *, announced: bool) -> str | None:
    """The Ending without the words that bring it in. None if the line only says that it comes."""
    if not announced:
        return text
    lead_in = call_words(lang)["ending"]
    words = list(_WORD.finditer(text[:LONGEST_SENTENCE]))
    folded = " ".join(fold(word[0]).replace(" ", "") for word in words)
    start = text.find(":") + 1
    if not start and (found := re.search(rf"\b{lead_in}\b", folded)):
        start = words[folded.count(" ", 0, found.end())].end()
    read = text[start:].lstrip(" ,.…-–—").strip(' "“”«»')
    if len(_WORD.findall(read)) < _SHORTEST_ENDING:
        return None
    return read[0].upper() + read[1:]


def _capitalised(text: str, words: Sequence[re.Match[str]]) -> Iterator[Span]:
    """Runs of words with capitals. The sentence's first word has one whatever it is."""
    end, run = -1, 0

    def run_of(word: re.Match[str]) -> int:
        nonlocal end, run
        run, end = run + (text[end : word.start()] not in (" ", "-")), word.end()
        return run

    marked = (word for word in words if word[0].istitle() and not _opens(text, word.start()))
    for _, (first, *rest) in groupby(marked, key=run_of):
        yield first.start(), [first, *rest][-1].end()


def _stands_out(text: str, span: Span) -> bool:
    """It has a capital, and is more than the start of a sentence."""
    is_apart = not text[span[1] :].strip()[:1].isalnum()
    return text[span[0]].isupper() and (is_apart or not _opens(text, span[0]))


def _opens(text: str, start: int) -> bool:
    return not _WORD.search(text, 0, start)

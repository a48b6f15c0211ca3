"""Where to cut when punctuation does not say: one sentence pays for one card (R8)."""

import re
from collections.abc import Iterator
from itertools import accumulate

from otp_referee.base.languages import detect_language
from otp_referee.base.text import LONGEST_SENTENCE
from otp_referee.transcript.boundaries import is_bare
from otp_referee.transcript.vocabulary import listed

_FEWEST_WORDS = 5
_MANY_WORDS = 30
_LONGEST_START = 4
_CLAUSE_MARKS = (re.compile("[;:!?…] "), re.compile("[,—–] "), re.compile(" "))


def clause_ends(text: str, lang: str | None) -> Iterator[int]:
    """The offsets at which to cut one would-be sentence. Most need no cut."""
    spaces = text.count(" ")
    unpunctuated = spaces >= 2 * _FEWEST_WORDS - 1 and (
        is_bare(text) or (spaces > 2 * _MANY_WORDS and is_bare(text[:-2]))
    )
    start = 0
    for end in (*(_clause_starts(text, lang) if unpunctuated else ()), len(text)):
        while end - start > LONGEST_SENTENCE:
            start += _last_clause(text[start : start + LONGEST_SENTENCE])
            yield start
        if end < len(text):
            yield end
        start = end


def _last_clause(text: str) -> int:
    for mark in _CLAUSE_MARKS:
        if found := [each.end() for each in mark.finditer(text, len(text) // 4)]:
            return found[-1]
    return len(text)


def _clause_starts(text: str, lang: str | None) -> Iterator[int]:
    lang = lang or detect_language(text)
    starts, joiners = listed("clause_starts", lang), listed("joiners", lang)
    holders = listed("binders", lang) | (listed("dangling", lang) - joiners)
    written = text.split(" ")
    offsets = [0, *accumulate(len(word) + 1 for word in written)]
    words = [word.lower().replace("’", "'") for word in written]
    last = 0
    for index in range(_FEWEST_WORDS, len(words) - 2):
        phrases = (" ".join(words[index : index + n + 1]) for n in range(_LONGEST_START))
        overdue = index - last >= _MANY_WORDS and words[index] in listed("determiners", lang)
        if (overdue or not starts.isdisjoint(phrases)) and words[index - 1] not in holders:
            cut = index - (words[index - 1] in joiners)
            if cut - last >= _FEWEST_WORDS and len(words) - cut >= _FEWEST_WORDS - 1:
                yield offsets[cut]
                last = cut

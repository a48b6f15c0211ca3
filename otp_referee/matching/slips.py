"""Typing slips and children's spellings, among the words that are not real words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from otp_referee.lexicon.dictionary import dictionary

_SHORTEST = 3
_ONE_EDIT_FROM = 5
_TWO_EDITS_FROM = 9


class SlipFinder:
    def __init__(self, targets: Mapping[str, str], patterns: Sequence[str], lang: str) -> None:
        self._dictionary = dictionary(lang)
        self.real_words = self._dictionary.folded
        self._patterns = {pattern: number for number, pattern in enumerate(patterns)}
        self._by_sound: dict[str, list[str]] = {}
        # A slip seldom hits the first letter, and this keeps each search short.
        self._by_initial: dict[str, list[str]] = {}
        for word, sound in targets.items():
            self._by_sound.setdefault(_loose(sound), []).append(word)
            self._by_initial.setdefault(word[:1], []).append(word)
        self._meant = lru_cache(maxsize=20_000)(self._search)

    def find(self, folded: bytes, words: list[bytes]) -> Iterator[tuple[int, int, int]]:
        """The number of the pattern that was meant, and the slip's place with its two spaces."""
        for word in set(words) - self.real_words:
            for meant in self._meant(word.decode()):
                start = folded.index(b" " + word + b" ")
                yield self._patterns[meant], start, start + len(word) + 2

    def _search(self, word: str) -> list[str]:
        if len(word) < _SHORTEST or not word.isalpha() or word in self._patterns:
            return []
        from rapidfuzz import process  # most sentences never get this far
        from rapidfuzz.distance import OSA

        alike = self._by_sound.get(_loose(self._dictionary.sound(word)))
        edits = (len(word) >= _ONE_EDIT_FROM - 1) + (len(word) >= _TWO_EDITS_FROM)
        near = process.extract(
            word,
            alike or self._by_initial.get(word[0], []),
            scorer=OSA.distance,
            score_cutoff=None if alike else edits,
        )
        nearest = [target for target, distance, _ in near if distance == near[0][1]]
        if alike:
            return nearest
        typos = [t for t in nearest if len(t) >= _ONE_EDIT_FROM or sorted(t) == sorted(word)]
        # "chato" is one letter from "chats", but it sounds like another word, which it then is.
        return [] if typos and self._dictionary.homophones(word) else typos


def _loose(sound: str) -> str:
    """Children leave out an e that they do not hear, and add one that they do."""
    return re.sub("e$|e(?=[aAo])", "", sound)

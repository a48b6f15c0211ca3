"""Typing slips and children's spellings, among the words that are not real words."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse

from otp_referee.lexicon.dictionary import dictionary

_SHORTEST = 3
_ONE_EDIT_FROM = 5
_TWO_EDITS_FROM = 9


class SlipFinder:
    def __init__(self, targets: Mapping[str, str], patterns: Sequence[str], lang: str) -> None:
        self._dictionary = dictionary(lang)
        self._patterns = {pattern: number for number, pattern in enumerate(patterns)}
        self._by_sound: dict[str, list[str]] = {}
        # A slip seldom hits the first letter, and this keeps each search short.
        self._by_initial: dict[str, list[str]] = {}
        sounds = _loose("\n".join(targets.values())).split("\n")
        for word, sound in zip(targets, sounds, strict=False):
            self._by_sound.setdefault(sound, []).append(word)
            self._by_initial.setdefault(word[:1], []).append(word)
        self._meant = lru_cache(maxsize=20_000)(self._search)

    def find(self, folded: bytes, words: list[bytes]) -> list[tuple[int, int, int]]:
        """The number of each pattern that was meant, and the slip's place with its two spaces."""
        found = []
        for word in filterfalse(self._dictionary.real.__contains__, words):
            for meant in self._meant(word):
                start = folded.index(b" " + word + b" ")
                found.append((self._patterns[meant], start, start + len(word) + 2))
        return found

    def _search(self, said: bytes) -> list[str]:
        word = said.decode()
        if self._dictionary.is_real(said):
            return []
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
    return re.sub("(?m)e$|e(?=[aAo])", "", sound)

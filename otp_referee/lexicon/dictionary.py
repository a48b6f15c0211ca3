"""Which words are real, and how they sound. Most of them are from simplemma's lists."""

import re
from bisect import bisect_left
from functools import cache, cached_property, lru_cache
from pathlib import Path

from otp_referee.base.cache import cached
from otp_referee.base.languages import common_words
from otp_referee.base.text import unaccent, words
from otp_referee.lexicon.grammar import DATA, edition, grammar

_FEW_WORDS = 500


class Dictionary:
    """The word lists are kept in the cache as plain text, which loads ten times faster."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.real = frozenset[bytes]()
        rules = grammar(lang)["sounds"]["rules"]
        self._sounds = [(re.compile(pattern, re.M), sound) for pattern, sound in rules]

    @cached_property
    def spellings(self) -> frozenset[str]:
        """Real words in lower case, with their accents."""
        return frozenset(self._spellings.decode().split())

    def is_spelt(self, word: str) -> bool:
        """Whether it is in `spellings`. For a few words, a search costs less than that set."""
        return _is_line(word.encode(errors="replace"), self._spellings)

    @cached_property
    def _spellings(self) -> bytes:
        return b"\n" + self._file("spellings").read_bytes() + b"\n"

    @cached_property
    def folded(self) -> frozenset[bytes]:
        """Real words without their accents, as the matcher sees them."""
        return frozenset(self._folded.split())

    def is_real(self, word: bytes) -> bool:
        """Whether it is in `folded`. If so, it is in `real` from then on.

        For a short tale that set grows word by word, as the whole costs hundreds of searches.
        """
        if len(self.real) >= _FEW_WORDS:
            self.real = self.folded
        elif _is_line(word, self._folded):
            self.real |= {word}
            return True
        return word in self.real

    @cached_property
    def _folded(self) -> bytes:
        return b"\n" + self._file("folded").read_bytes() + b"\n"

    def sound(self, folded: str) -> str:
        """A key shared by spellings that sound alike. Works on many words, one a line."""
        for pattern, sound in self._sounds:
            folded = pattern.sub(sound, folded)
        return folded

    def homophones(self, folded: str) -> set[str]:
        """The other real words that sound the same."""
        line = re.search(f"\n{re.escape(self.sound(folded))} (.*)", self._by_sound)
        return set(line[1].split()) - {folded} if line else set()

    @cached_property
    def _by_sound(self) -> str:
        return self._file("sounds").read_text("utf-8")

    def _file(self, name: str) -> Path:
        return cached(f"words/{self.lang}-{edition(self.lang)}", self._write) / name

    def _write(self, folder: Path) -> None:
        import simplemma  # whole, and first: another thread may be importing it too
        import simplemma.strategies.dictionaries

        lists = simplemma.strategies.dictionaries.DefaultDictionaryFactory()
        known = set(lists.get_dictionary(self.lang)) | common_words(self.lang)
        own = DATA / self.lang
        known.update(words(re.sub("#.*", "", (own / "words.txt").read_text("utf-8"))))
        for file in own.glob("concepts/*.toml"):
            known.update(words(" ".join(re.findall('"(.*)"', file.read_text("utf-8")))))
        spellings = "\n".join(sorted({word.lower() for word in known if " " not in word}))
        folded = "\n".join(sorted({word for word in unaccent(spellings).split() if word.isalpha()}))
        alike: dict[str, list[str]] = {}
        for word, sound in zip(folded.split("\n"), self.sound(folded).split("\n"), strict=True):
            alike.setdefault(sound, []).append(word)
        sounds = "".join(f"\n{key} {' '.join(words)}" for key, words in alike.items())
        files = {"spellings": spellings, "folded": folded, "sounds": sounds}
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())


def _is_line(word: bytes, lines: bytes) -> bool:
    """A binary search in sorted lines, with a line end before the first and after the last."""

    def line_at(place: int) -> bytes:
        return lines[lines.rfind(b"\n", 0, place) + 1 : lines.find(b"\n", place)]

    place = bisect_left(range(len(lines)), word, 1, key=line_at)
    return place < len(lines) and line_at(place) == word


@cache
def dictionary(lang: str) -> Dictionary:
    return Dictionary(lang)


@lru_cache(maxsize=100_000)
def lemma(word: str, lang: str) -> str:
    """The dictionary form of a word. Unlike spaCy's, it knows the passé simple."""
    from simplemma import lemmatize

    return lemmatize(word, lang).lower()

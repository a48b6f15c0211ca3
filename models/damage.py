"""Damaged copies of sound stories, from which the coherence score's head learns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

from models.corpora import Row, is_drawn, rows, twin_of
from models.lines import SOUND, Line
from otp_referee.base.languages import LANGUAGES, common_words
from otp_referee.base.text import fold
from otp_referee.research.perturbations import bare, with_typos

_SHARES = {"foreign": 0.75, "garbled": 0.75, "shuffled": 0.2, "rough": 0.25}


class Garbler:
    """Makes sentences whose every pair of words is fine, and which still mean nothing."""

    def __init__(self, sentences: list[str], lang: str) -> None:
        self._little = common_words(lang)
        self._tails = self._tails_in(sentences)

    def garble(self, text: str, context: list[str], random: Random) -> str:
        # A weak teller falls back on words that were just said.
        nearby = self._tails_in([*context, text]) if random.random() < 0.4 else {}
        words = text.split()
        joints = [n for n in range(1, len(words) - 1) if fold(words[n]) in self._little]
        if not joints:
            return text
        grafted = random.random() < 0.5
        for n in random.sample(joints, 1 if grafted else min(len(joints), 1 + len(words) // 9)):
            own = words[n + 1]
            tails = [t for t in nearby.get(words[n], ()) if t[0] != own] or self._tails[words[n]]
            tail = random.choice(tails or [words[n + 1 :]])
            if grafted:
                tail = min([tail, *random.choices(tails or [tail], k=2)], key=len)
                words[n + 1 :] = tail
            elif fold(own) not in self._little and fold(tail[0]) not in self._little:
                words[n + 1] = re.sub(r"\w+", re.sub(r"^\W+|\W+$", "", tail[0]), own, count=1)
        return " ".join(words)

    def _tails_in(self, sentences: list[str]) -> dict[str, list[list[str]]]:
        tails = defaultdict(list)
        for words in map(str.split, sentences):
            for n, word in enumerate(words[:-1]):
                if fold(word) in self._little:
                    tails[word].append(words[n + 1 :])
        return tails


def damaged_lines() -> Iterator[Line]:
    for lang in LANGUAGES:
        # The longer stories of the first collection, so that new ones leave these copies alone.
        stories = [row for row in rows("stories") if row["id"].startswith(f"{lang}-s-")]
        garbler = Garbler([s for story in stories for s in story["sentences"]], lang)
        for story in stories:
            for damage, share in _SHARES.items():
                if is_drawn(f"{damage} {story['id']}", share):
                    for *told, text, labels in _copies(damage, story, stories, garbler):
                        yield Line(story["id"], lang, "damaged", tuple(told), text, labels, damage)


def _copies(damage: str, story: Row, others: list[Row], garbler: Garbler) -> Iterator[Any]:
    random, told = Random(damage + story["id"]), twin_of(story)
    place = random.randint(1, max(1, story["fault"]["from"]))
    if damage == "foreign":
        stranger = random.choice(random.choice(others)["sentences"][1:])
        yield *told[:place], stranger, {"foreign": 1, "garbled": 0}
    elif damage == "garbled":
        if (garbled := garbler.garble(told[place], told[:place], random)) != told[place]:
            yield *told[:place], garbled, {"garbled": 1}
    elif damage == "shuffled":
        order = random.sample(range(len(told)), len(told))[:5]
        for end in range(2, len(order) + 1):
            labels = {"misplaced": order[end - 1] != order[end - 2] + 1, "garbled": 0}
            yield *(told[n] for n in order[:end]), labels
    else:
        rough = _roughened(told[:5], random)
        yield from ((*rough[:end], SOUND) for end in range(1, len(rough) + 1))


def _roughened(texts: list[str], random: Random) -> list[str]:
    """Spelling and tokenising are no fault, so some sound stories are badly typed."""
    lot = random.random()
    if lot < 0.6:
        for _ in range(random.randint(3, 14)):
            texts = [with_typos(text, random) for text in texts]
        return list(map(bare, texts)) if lot < 0.2 else texts
    spaced = [re.sub(r"(n['’]t\b|['’]s\b|[,.!?;])", r" \1", text) for text in texts]
    return [text.lower() for text in spaced]

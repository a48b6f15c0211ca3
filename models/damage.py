"""Damaged copies of sound stories, from which the coherence score's head learns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from models.corpora import Row, is_drawn, rows, tales, twin_of
from models.lines import SOUND, Line, drawn_stories
from models.plots import as_typed
from models.roughness import roughened
from otp_referee.base.languages import LANGUAGES, common_words
from otp_referee.base.text import fold
from otp_referee.research.perturbations.negation import opposite
from otp_referee.research.perturbations.swap import swapped

# For each source, the share of its stories that get each damage.
_SHARES = {
    "story": {
        "foreign": 1,
        "garbled": 1,
        "shuffled": 0.2,
        "swapped": 0.25,
        "denied": 0.3,
        "rough": 0.15,
    },
    "plot": {"shuffled": 0.35, "swapped": 0.25, "denied": 0.4},
    "tale": {"foreign": 1, "shuffled": 0.7, "swapped": 1, "denied": 1},
}
_OPENING = 8  # sentences of a literary tale

# The sentences up to one that is learnt from, and its labels.
Copy = tuple[Sequence[str], Mapping[str, float]]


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
        for source, stories in _victims(lang).items():
            garbler = Garbler([s for story in stories for s in story["sentences"]], lang)
            for story, (damage, share) in product(stories, _SHARES[source].items()):
                if is_drawn(f"{damage} {story['id']}", share):
                    for texts, labels in _copies(damage, story, stories, garbler):
                        *told, text = as_typed(story, texts) if source == "plot" else texts
                        yield Line(story["id"], lang, "damaged", tuple(told), text, labels, damage)


def _victims(lang: str) -> dict[str, list[Row]]:
    """Of the stories, only the first collection's are long enough."""
    stories = [
        row | {"sentences": twin_of(row)[: max(4, row["fault"]["from"] + 1)]}
        for row in drawn_stories()
        if row["id"].startswith(f"{lang}-s-")
    ]
    openings = [tale | {"sentences": tale["sentences"][:_OPENING]} for tale in tales()]
    sources = {"story": stories, "plot": rows("plots"), "tale": openings}
    return {name: [row for row in found if row["lang"] == lang] for name, found in sources.items()}


def _copies(damage: str, story: Row, others: list[Row], garbler: Garbler) -> Iterator[Copy]:
    random, told, lang = Random(damage + story["id"]), story["sentences"], story["lang"]
    places = random.sample(range(1, len(told)), 2)
    before, text = told[: places[0]], told[places[0]]
    if damage == "foreign":
        other = random.choice([each for each in others if each is not story])
        yield [*before, random.choice(other["sentences"][1:])], {"foreign": 1, "garbled": 0}
    elif damage == "garbled":
        if (garbled := garbler.garble(text, before, random)) != text:
            yield [*before, garbled], {"garbled": 1}
    elif damage == "shuffled":
        order = random.sample(range(len(told)), len(told))[:5]
        for end in range(2, len(order) + 1):
            labels = {"misplaced": order[end - 1] != order[end - 2] + 1, "garbled": 0}
            yield [told[n] for n in order[:end]], labels
    elif damage == "swapped":
        copy = swapped(told, lang)
        for place in [n for n in range(1, len(told)) if copy[n] != told[n]][:2]:
            yield copy[: place + 1], {"unfounded": 1}
    elif damage == "denied":
        for place in places:
            if denied := opposite(told[place], lang):
                yield [*told[:place], denied], {"unfounded": 1}
    else:
        rough = roughened(told[:5], story["id"], lang)
        yield from ((rough[:end], SOUND) for end in range(1, len(rough) + 1))

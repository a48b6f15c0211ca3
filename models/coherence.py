"""Trains the head "coherence" on sound narrations and on damaged copies of their sentences.

No rated story is read here. `python -m benchmarks.validity --fit` sets the parts' weights.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import nan
from random import Random

import numpy as np
from sklearn.metrics import roc_auc_score

from models.corpora import Narration, narrations
from models.heads import Case, fold_of, train_head
from models.passes import in_parallel, remember_passes
from otp_referee.base.languages import common_words
from otp_referee.base.text import fold
from otp_referee.nlp import encoder
from otp_referee.research.perturbations import bare, with_typos

OUTPUTS = ("foreign", "misplaced", "garbled")
_CONTEXT = 3
_PLACES = {"twin": 3, "game": 5, "tale": 10}  # sentences drawn from each narration
_LABELS = {
    "sound": (0, 0, 0),
    "foreign": (1, nan, 0),
    "misplaced": (nan, 1, 0),
    "garbled": (nan, nan, 1),
}
Example = tuple[str, str, str, str]  # context, sentence, kind, group


class Garbler:
    """Makes sentences whose every pair of words is fine, and which still mean nothing."""

    def __init__(self, told: list[Narration], lang: str) -> None:
        self._little = common_words(lang)
        self._tails = self._tails_in([s for each in told for s in each.sentences])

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


def _roughened(texts: list[str], random: Random) -> list[str]:
    """Typing and tokenising must tell the head nothing, so every kind of case gets them."""
    lot = random.random()
    if lot < 0.15:
        return [with_typos(with_typos(text, random), random) for text in texts]
    if lot < 0.3:
        return list(map(bare, texts))
    if lot < 0.45:
        spaced = [re.sub(r"(n['’]t\b|['’]s\b|[,.!?;])", r" \1", text) for text in texts]
        return [text.lower() for text in spaced] if lot < 0.4 else spaced
    return texts


def _examples(lang: str) -> Iterator[Example]:
    told = [each for each in narrations() if each.lang == lang and each.kind in _PLACES]
    garbler = Garbler(told, lang)
    for narration in told:
        random, sentences = Random(narration.group), narration.sentences
        peers = [each for each in told if each.kind == narration.kind and each is not narration]
        faults = {fault["at"] for fault in narration.faults}
        places = [n for n in range(1, len(sentences)) if n not in faults]
        for place in random.sample(places, min(len(places), _PLACES[narration.kind])):
            context, text = sentences[max(0, place - _CONTEXT) : place], sentences[place]
            kind = random.choice(["foreign", "misplaced"])
            if kind == "foreign":
                astray = [*context, random.choice(random.choice(peers).sentences[1:])]
            else:
                others = [s for n, s in enumerate(sentences) if n not in (place - 1, place)]
                astray = [*random.sample(others, min(len(others), len(context))), text]
            cases = {"sound": [*context, text], kind: astray}
            if (garbled := garbler.garble(text, context, random)) != text:
                cases["garbled"] = [*context, garbled]
            seed = random.random()
            for kind, texts in cases.items():
                *before, last = _roughened(texts, Random(seed))
                yield " ".join(before), last, kind, narration.group


def train_coherence() -> None:
    examples = [example for lang in ("en", "fr") for example in _examples(lang)]
    cases = in_parallel(lambda e: Case.of(encoder.encode(*e[:2]), _LABELS[e[2]], e[3]), examples)
    logits = train_head("coherence", cases, epochs=5)
    kinds = np.array([kind for _, _, kind, _ in examples])
    tested = np.array([fold_of(case.group) < 0 for case in cases])
    for column, output in enumerate(OUTPUTS):
        kept = tested & np.isin(kinds, ["sound", output])
        area = roc_auc_score(kinds[kept] == output, logits[kept, column])
        print(f"coherence, {output}: area under the curve {area:.3f} on {kept.sum()} test cases")


if __name__ == "__main__":
    remember_passes()
    train_coherence()

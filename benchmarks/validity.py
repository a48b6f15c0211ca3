"""Does the coherence score mean anything? The material is given by path, and is not ours.

python -m benchmarks.validity ratings HANNA.jsonl UNION.jsonl ... [--fit] [--sample N]
python -m benchmarks.validity tales FOLDER ... [--sentences N] [--every N]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, median

import numpy as np
from scipy.stats import rankdata

from otp_referee.research import agreement
from otp_referee.research.io.corpus import Corpus
from otp_referee.research.io.records import PARTS
from otp_referee.research.perturbations import Damage, perturb
from otp_referee.research.score.admission import admit
from otp_referee.research.score.parts import LOWEST_PART, thread
from otp_referee.research.score.results import StoryScore
from otp_referee.research.score.settings import BLEND
from otp_referee.research.score.story import score_story

# A set of ratings: the logarithms of each story's parts, and what people gave it.
Rated = tuple[np.ndarray, np.ndarray]

# Few choices for each part, since the ratings are few and noisy. Those for plausibility and
# development are low, since a child's sound story is short, and often taken for garbled.
_CHOICES = (0.3, 0.6), (1, 1.5), (0.2, 0.4), (0.3, 0.6), (0.3, 0.5), (0.25, 0.5)
_GRID = np.array(list(product(*_CHOICES)))
_SPLITS = 4
_DAMAGES = [each for each in Damage if each is not Damage.REPEAT]


def in_parallel(work: Callable, items: Iterable) -> list:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))


def _rated(file: Path, sample: int) -> Rated:
    """A story with no score ranks last."""
    stories = list(Corpus([file]))
    if 0 < sample < len(stories):
        stories = Random(0).sample(stories, sample)
    scores = in_parallel(lambda story: score_story(story.telling, story.lang), stories)
    parts = [
        [0 if score.reason else 1 if part is None else part for part in score.parts.values()]
        for score in scores
    ]
    people = [story.columns["rating"] for story in stories]
    return np.log(np.clip(parts, LOWEST_PART, 1)), np.array(people, float)


def _spearman(rated: Rated, weights: np.ndarray) -> np.ndarray:
    """For each row of weights."""
    return np.corrcoef(rankdata(rated[1]), rankdata(weights @ rated[0].T, axis=1))[0, 1:]


def _best_weights(sets: list[Rated]) -> np.ndarray:
    """Those with the best Spearman, on average and on the hardest set."""
    found = np.array([_spearman(rated, _GRID) for rated in sets])
    return _GRID[(found.mean(0) + found.min(0)).argmax()]


def _cross_validated(sets: list[Rated]) -> np.ndarray:
    """Fitted on one half of every set, and measured on the other."""
    found = []
    for seed, side in product(range(_SPLITS), (0, 1)):
        held = [np.random.RandomState(seed).permutation(len(y)) % 2 == side for _, y in sets]
        halves = list(zip(sets, held, strict=True))
        weights = _best_weights([(x[~out], y[~out]) for (x, y), out in halves])
        found.append([_spearman((x[out], y[out]), weights[None])[0] for (x, y), out in halves])
    return np.mean(found, 0)


def ratings(files: list[Path], sample: int, fit: bool) -> None:
    sets = [_rated(file, sample) for file in files]
    if fit:
        weights = dict(zip(PARTS, _best_weights(sets).round(2).tolist(), strict=True))
        BLEND.write_text(json.dumps({"weights": weights}, indent=1) + "\n", "utf-8")
        print("saved", weights)
    saved = [json.loads(BLEND.read_bytes())["weights"][name] for name in PARTS]
    for file, (parts, people), unseen in zip(files, sets, _cross_validated(sets), strict=True):
        print(f"\n{file.name}, {len(people)} stories: cross-validated Spearman {unseen:.2f}")
        for name, values in {
            "coherence": parts @ saved,
            **dict(zip(PARTS, parts.T, strict=True)),
        }.items():
            found = agreement.estimate(agreement.spearman, values.tolist(), people.tolist())
            print(f"  {name:14} {found.value} [{found.low}, {found.high}]")


def tales(folders: list[Path], most: int, every: int) -> None:
    by_lang = defaultdict(list)
    for story in Corpus(folders):
        sentences, lang = admit(story.telling, None)
        by_lang[lang].append([each.text for each in sentences])
    for lang, told in by_lang.items():
        scores = in_parallel(
            lambda n, t=told, g=lang: _scores(t, n, g, most), range(0, len(told), every)
        )
        for name in scores[0]:
            made = [each for each in scores if name in each]
            # A text with no score ranks last.
            pairs = [(each["original"].coherence or 0, each[name].coherence or 0) for each in made]
            copies, drops = [b for _, b in pairs], [a - b for a, b in pairs]
            threads = [thread(each[name].parts) or 0 for each in made]
            print(
                f"{lang} {name}: {fmean(copies):.2f}, from {min(copies):.2f} to {max(copies):.2f}; "
                f"the original wins {sum(d > 0 for d in drops)} of {len(drops)}, "
                f"by {fmean(drops):.2f}; largest move {max(map(abs, drops)):.2f}; "
                f"median of continuity x flow {median(threads):.2f}"
            )


def _scores(told: list[list[str]], number: int, lang: str, most: int) -> dict[str, StoryScore]:
    opening, skip = told[number][:most], number % 5
    unrelated = [told[(number + n) % len(told)][n + skip * bool(n)] for n in range(len(opening))]
    copies = {"original": opening, "backwards": opening[::-1], "unrelated": unrelated}
    copies |= {d.value: perturb(opening, d, lang, other=told[number - 1]) for d in _DAMAGES}
    return {name: score_story(copy, lang) for name, copy in copies.items() if copy}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=["ratings", "tales"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--fit", action="store_true", help="save the weights of the parts")
    parser.add_argument("--sample", type=int, default=0, help="stories from each set")
    parser.add_argument("--sentences", type=int, default=8, help="keep each tale's first N")
    parser.add_argument("--every", type=int, default=1, help="take one tale in N")
    options = parser.parse_args()
    if options.measure == "ratings":
        ratings(options.paths, options.sample, options.fit)
    else:
        tales(options.paths, options.sentences, options.every)

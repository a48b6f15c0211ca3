"""Does the coherence score mean anything? The material is given by path, and is not ours.

python -m benchmarks.validity ratings HANNA.jsonl UNION.jsonl ... [--fit] [--sample N]
python -m benchmarks.validity tales FOLDER ... [--sentences N] [--damage NAME ...]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
from scipy.stats import rankdata

from otp_referee.research import agreement
from otp_referee.research.evaluate.cases import scored_cases
from otp_referee.research.evaluate.findings import Case
from otp_referee.research.io.columns import Story
from otp_referee.research.io.corpus import Corpus
from otp_referee.research.io.records import PARTS
from otp_referee.research.perturbations import Damage, perturb
from otp_referee.research.score.admission import admit
from otp_referee.research.score.parts import blend
from otp_referee.research.score.settings import BLEND, Settings
from otp_referee.research.score.story import record_of, score_story

FOLDS = 5
_STEPS, _LEAST = 20, 2  # weights are twentieths, and no part may fall under a tenth
_HARMLESS = (Damage.TYPOS, Damage.BARE)
_TESTED = (Damage.SHUFFLE, Damage.REPEAT, Damage.SPLICE, *_HARMLESS)


def in_parallel(work: Callable, items: Iterable) -> list:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))


def _rated(file: Path, sample: int) -> list[Case]:
    stories = list(Corpus([file]))
    if 0 < sample < len(stories):
        stories = Random(0).sample(stories, sample)
    settings = Settings.of("any", "normal")
    records = in_parallel(lambda story: record_of(story, settings, False), stories)
    return list(scored_cases(stories, records))


def _parts(case: Case) -> dict[str, float | None]:
    return {name: case.measures[name] for name in PARTS}


def _best_weights(sets: list[list[Case]]) -> dict[str, float]:
    """Those with the best Spearman, on average and on the hardest set."""
    shares = product(range(_LEAST, _STEPS - _LEAST * (len(PARTS) - 1) + 1), repeat=len(PARTS))
    grid = np.array([each for each in shares if sum(each) == _STEPS]) / _STEPS
    found = []
    for cases in sets:
        parts = np.array([list(_parts(case).values()) for case in cases], float)
        scores = grid @ np.nan_to_num(parts).T / (grid @ ~np.isnan(parts).T).clip(1e-9)
        ours, theirs = rankdata(scores, axis=1), rankdata([c.columns["rating"] for c in cases])
        found.append(np.corrcoef(theirs, ours)[0, 1:])
    merit = np.mean(found, 0) + np.min(found, 0)
    return dict(zip(PARTS, grid[merit.argmax()].tolist(), strict=True))


def _blended(case: Case, weights: dict[str, float]) -> float | None:
    return None if case.measures["coherence"] is None else blend(_parts(case), weights)


def ratings(files: list[Path], sample: int, fit: bool) -> None:
    sets = [_rated(file, sample) for file in files]
    for fold in range(FOLDS):
        weights = _best_weights([[c for n, c in enumerate(s) if n % FOLDS != fold] for s in sets])
        for case in (case for cases in sets for case in cases[fold::FOLDS]):
            case.measures["cross-validated"] = _blended(case, weights)
    if fit:
        weights = _best_weights(sets)
        BLEND.write_text(json.dumps({"weights": weights}, indent=1) + "\n", "utf-8")
        print("saved", weights)
        for case in (case for cases in sets for case in cases):
            case.measures["coherence"] = _blended(case, weights)
    for file, cases in zip(files, sets, strict=True):
        unscored = sum(case.measures["coherence"] is None for case in cases)
        print(f"\n{file.name}, {len(cases)} stories; {unscored} with no score count as 0")
        people = [case.columns["rating"] for case in cases]
        lengths = [case.measures.get("length") or 0 for case in cases]
        for name in dict.fromkeys(name for case in cases for name in case.measures):
            values = [case.measures.get(name) or 0 for case in cases]
            plain = agreement.estimate(agreement.spearman, values, people)
            if plain.value is None:
                print(f"  {name:18} does not vary")
                continue
            fixed = agreement.spearman_at_fixed_length(values, people, lengths)
            print(f"  {name:18} Spearman {plain.value} [{plain.low}, {plain.high}]", end="")
            print("" if name == "length" else f", at fixed length {fixed:.3f}")


def tales(folders: list[Path], most: int, damages: list[Damage]) -> None:
    by_lang = defaultdict(list)
    for story in Corpus(folders):
        sentences, lang = admit(story.telling, None)
        by_lang[lang].append(replace(story, telling=[each.text for each in sentences]))
    for lang, stories in by_lang.items():
        pairs = [(story, stories[n - 1], lang) for n, story in enumerate(stories)]
        drops = in_parallel(lambda pair: _drops(*pair, most, damages), pairs)
        for damage in damages:
            found = [each[damage] for each in drops if damage in each]
            if damage in _HARMLESS:
                moves = list(map(abs, found))
                result = f"moves by {fmean(moves):.3f}, at most {max(moves):.3f}"
            else:
                result = f"original wins {sum(d > 0 for d in found)}, by {fmean(found):.3f}"
            print(f"{lang} {damage}: {len(found)} tales, {result}")


def _drops(
    story: Story, other: Story, lang: str, most: int, damages: list[Damage]
) -> dict[Damage, float]:
    told = list(story.telling[: most or None])
    whole = score_story(told, lang).coherence
    copies = {damage: perturb(told, damage, lang, other=other.telling) for damage in damages}
    return {d: whole - score_story(copy, lang).coherence for d, copy in copies.items() if copy}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=["ratings", "tales"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--fit", action="store_true", help="save the weights of the parts")
    parser.add_argument("--sample", type=int, default=0, help="stories from each set")
    parser.add_argument("--sentences", type=int, default=0, help="keep each tale's first N")
    parser.add_argument("--damage", nargs="+", type=Damage, default=_TESTED)
    options = parser.parse_args()
    if options.measure == "ratings":
        ratings(options.paths, options.sample, options.fit)
    else:
        tales(options.paths, options.sentences, options.damage)

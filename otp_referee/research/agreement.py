"""How well a measure agrees with people. A figure that is not defined is None, never zero."""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from otp_referee.base.imports import needing

stats = needing("scipy.stats", "research")

SEED = 0
RESAMPLES = 1000
_FEWEST = 3

Statistic = Callable[..., float]


class Estimate(NamedTuple):
    """A figure and its 95% bootstrap interval."""

    value: float | None
    low: float | None
    high: float | None


def spearman(scores: Any, ratings: Any) -> float:
    return float(stats.spearmanr(scores, ratings).statistic)


def kendall(scores: Any, ratings: Any) -> float:
    """Tau-b, which allows for ties."""
    return float(stats.kendalltau(scores, ratings).statistic)


def spearman_at_fixed_length(scores: Any, ratings: Any, lengths: Any) -> float:
    """The partial correlation: what is left of the agreement once length explains what it can."""
    if len(set(lengths)) == 1:
        return spearman(scores, ratings)
    r = np.corrcoef(stats.rankdata([scores, ratings, lengths], axis=1))
    left = (1 - r[0, 2] ** 2) * (1 - r[1, 2] ** 2)
    return float((r[0, 1] - r[0, 2] * r[1, 2]) / math.sqrt(left)) if left > 1e-9 else math.nan


def area_under_curve(scores: Any, faulty: Any) -> float:
    """The chance that a sound story outscores a faulty one."""
    sound = np.asarray(faulty) == 0
    if sound.all() or not sound.any():
        return math.nan
    sides = np.asarray(scores)[sound], np.asarray(scores)[~sound]
    wins = stats.mannwhitneyu(*sides, method="asymptotic").statistic
    return float(wins / len(sides[0]) / len(sides[1]))


def share(flags: Any) -> float:
    return float(np.mean(flags))


def estimate(statistic: Statistic, *columns: Sequence[float]) -> Estimate:
    """Rows are drawn again with replacement, from a fixed seed."""
    table = np.array(columns, float)
    if (size := table.shape[1]) < _FEWEST:
        return Estimate(None, None, None)
    random = np.random.default_rng(SEED)
    with warnings.catch_warnings(action="ignore"):  # a column of equal values gives NaN
        if math.isnan(value := statistic(*table)):
            return Estimate(None, None, None)
        draws = [statistic(*table[:, random.integers(size, size=size)]) for _ in range(RESAMPLES)]
    low, high = np.nanpercentile(draws, [2.5, 97.5]).tolist()
    return Estimate(round(value, 4), round(low, 4), round(high, 4))

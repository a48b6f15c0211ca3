"""From heads' logits to probabilities: logistic regressions on cases that the heads never saw."""

import json
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from models.lines import Line
from otp_referee.nlp.head import WEIGHTS, Clues
from otp_referee.referee.challenges.manners import ALOUD
from otp_referee.referee.options import Strictness

FILE = WEIGHTS / "calibrations.json"


def calibrate(
    name: str,
    clues: Sequence[Clues],
    labels: Sequence[float],
    weights: Sequence[float] | None = None,
    share: float | None = None,
    dissent: float = 0,
) -> np.ndarray:
    """Save the calibration, and give the cases' probabilities.

    `share` is how often the answer is yes at a table, where that is not as in the corpora.
    `dissent` is how often a table would give the other answer than the label's.
    """
    truth, counted = np.array(labels, bool), np.array(weights or [1] * len(labels), float)
    if share:
        counted[truth] *= share / (1 - share) * counted[~truth].sum() / counted[truth].sum()
    vectoriser = DictVectorizer(sparse=False)
    table = vectoriser.fit_transform([{k: float(v) for k, v in row.items()} for row in clues])
    both_ways = np.r_[table, table], np.r_[truth, ~truth]
    model = LogisticRegression(max_iter=2000)
    model.fit(*both_ways, np.r_[(1 - dissent) * counted, dissent * counted])
    found = dict(zip(vectoriser.feature_names_, model.coef_[0].round(4).tolist(), strict=True))
    stored = json.loads(FILE.read_bytes()) if FILE.exists() else {}
    stored[name] = {"bias": round(float(model.intercept_[0]), 4), "weights": found}
    FILE.write_text(json.dumps(stored, indent=1, sort_keys=True) + "\n", "utf-8")
    chances: np.ndarray = model.predict_proba(table)[:, 1]
    return chances


def calibrate_ground(
    ground: str,
    lines: Sequence[Line],
    clues: Sequence[Clues],
    weights: Sequence[float],
    share: float,
) -> None:
    """Calibrate a ground of challenge, and report what would be said aloud."""
    labels = [line.labels[ground] for line in lines]
    chances = calibrate(ground, clues, labels, weights, share)
    report(ground, [line.source for line in lines], labels, chances >= ALOUD[Strictness.NORMAL])


def report(title: str, kinds: Sequence[str], labels: Sequence[float], said: np.ndarray) -> None:
    """For each kind of case, how many of the true ones and of the false ones got a yes."""
    kind, truth = np.array(kinds), np.array(labels, bool)
    print(f"{title}, out of fold")
    for each in sorted(set(kinds)):
        counts = (said[(kind == each) & (truth == side)] for side in (True, False))
        print(f"  {each}: yes to " + ", and to ".join(f"{c.sum()} of {len(c)}" for c in counts))

"""Trains "memorable" and "evidence", which pick what a sentence is set against, with no pass."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from models.corpora import Narration, narrations
from models.heads import Regression, fold_of
from models.moments import replay
from models.passes import parses_remembered
from otp_referee.nlp.embedder import embed
from otp_referee.nlp.head import WEIGHTS
from otp_referee.referee.challenges.evidence import gather

_LOOSENESS = 0.5
# With fewer sentences to choose from, a story teaches nothing but their places.
_FEWEST_SENTENCES = 7


def train_evidence() -> None:
    told = [each for each in narrations() if any(f["against"] is not None for f in each.faults)]
    _train_memorable([each for each in told if fold_of(each.group) >= 0])
    with parses_remembered():
        _train_ranking([each for each in told if len(each.sentences) >= _FEWEST_SENTENCES])


def _train_memorable(told: list[Narration]) -> None:
    """Which sentences get contradicted, from their meaning alone."""
    vectors, labels = [], []
    for narration in told:
        forgotten = {fault["against"] for fault in narration.faults}
        for place in range(max(fault["at"] for fault in narration.faults)):
            vectors.append(embed(narration.sentences[place]))
            labels.append(place in forgotten)
    model = LogisticRegression(C=_LOOSENESS, class_weight="balanced").fit(vectors, labels)
    out, bias = np.float32(model.coef_[0]), np.float32(model.intercept_[0])
    np.savez(WEIGHTS / "memorable.npz", out=out, out_bias=bias)


def _train_ranking(told: list[Narration]) -> None:
    """Which earlier sentence a contradiction goes against, given that there is one."""
    clues, labels, groups = [], [], []
    for narration in told:
        for moment, memory in replay(narration):
            for evidence in gather(memory) if moment.fault else ():
                clues.append(evidence.clues)
                labels.append(evidence.place == moment.fault["against"])
                groups.append(narration.group)
    Regression.fit(clues, labels, groups).save("evidence")

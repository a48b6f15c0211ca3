"""Trains the pointer, which reads the reader's attention on each earlier sentence.

It says which one a fault goes against, and whether the reader looked back as it does at a fault.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from models.lines import Line
from models.networks import FOLDS, fold_of
from otp_referee.nlp.head import WEIGHTS

_RIDGE = 3e-3
_UNNOTICED = 0.3  # the weight of a fault that the head misses, for which it is less needed
_LOOKING_FREEDOM = 0.005  # the inverse of the ridge on looking back


class Look(NamedTuple):
    """A sentence, the head's logit on it, a row of clues on each earlier one, and its weight."""

    line: Line
    logit: float
    clues: np.ndarray
    weight: float


def train_pointer(looks: Sequence[Look]) -> list[float]:
    """Gives each sentence's score for looking back, from weights that never saw it."""
    back, right = np.zeros(len(looks)), []
    folds = np.array([fold_of(look.line.group) for look in looks])
    for fold in range(FOLDS):
        where, whether = _fit([looks[n] for n in np.flatnonzero(folds != fold).tolist()])
        for n in np.flatnonzero(folds == fold).tolist():
            line, logit, clues, _ = looks[n]
            back[n] = softmax(clues @ where) @ clues @ whether
            if line.against is not None and logit > 0 and line.source in ("game", "slip"):
                right.append((clues @ where).argmax() == line.against)
    print(f"pointer, out of fold: right for {sum(right)} of {len(right)} faults noticed in games")
    where, whether = _fit(looks)
    np.savez(WEIGHTS / "pointer.npz", where=where, whether=whether)
    return list(back)


def _fit(looks: Sequence[Look]) -> tuple[np.ndarray, np.ndarray]:
    where = _fit_where([look for look in looks if look.line.against is not None])
    table = np.array([softmax(look.clues @ where) @ look.clues for look in looks])
    mean, spread = table.mean(0), table.std(0) + 1e-4
    # Beside the head's logit, so that it learns only what the head lacks.
    columns = np.column_stack([(table - mean) / spread, [3 * look.logit for look in looks]])
    labels = [look.line.labels["contradiction"] for look in looks]
    model = LogisticRegression(C=_LOOKING_FREEDOM, max_iter=200)
    whether = model.fit(columns, labels, [look.weight for look in looks]).coef_[0, :-1] / spread
    # The first clue is constant, so that all the folds' scores share their zero.
    whether[0] = -mean[1:] @ whether[1:]
    return where, whether.astype(np.float32)


def _fit_where(faults: Sequence[Look]) -> np.ndarray:
    """A softmax over the earlier sentences."""
    table = torch.from_numpy(np.concatenate([each.clues - each.clues.mean(0) for each in faults]))
    spread, lengths = table.std(0) + 1e-4, torch.tensor([len(each.clues) for each in faults])
    inside = torch.arange(int(lengths.max())) < lengths[:, None]
    truth = torch.tensor([each.line.against for each in faults])
    counted = torch.tensor([1 if each.logit > 0 else _UNNOTICED for each in faults])
    weights = torch.zeros(table.shape[1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=40, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = torch.full(inside.shape, -1e4).masked_scatter(inside, table @ (weights / spread))
        errors = torch.nn.functional.cross_entropy(scores, truth, reduction="none")
        total = (errors * counted).mean() + _RIDGE * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    fitted: np.ndarray = (weights / spread).detach().numpy()
    return fitted

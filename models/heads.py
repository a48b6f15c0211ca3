"""Training of the heads that `otp_referee.nlp.head` runs.

One small network is trained for each fold of the train and validation splits. Each case is scored
by the network that did not see it, and those scores train the regression that gives a
probability. What ships is the mean of the networks, which is itself one wider network.
"""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from models.corpora import draw, split_of
from otp_referee.nlp.head import GROUPS, WEIGHTS, Question

SEED = 0
FOLDS = 4
_BATCH = 64
_DROPOUT = 0.3
_RATE = 1e-3
_LINEAR_SCALE = 0.1  # slows the weights on plain means, which overfit first


@dataclass
class Case:
    """NaN marks a label that is not known. States are kept in half precision to spare memory."""

    first: torch.Tensor
    states: torch.Tensor
    groups: torch.Tensor
    labels: Sequence[float]
    group: str
    weight: float = 1

    @classmethod
    def of(
        cls, question: Question, labels: Sequence[float], group: str, weight: float = 1
    ) -> "Case":
        states, groups = torch.tensor(question.states), torch.tensor(question.groups[1:])
        return cls(states[0].clone(), states[1:].half(), groups.long(), labels, group, weight)


def fold_of(group: str) -> int:
    """-1 for the test split, which nothing is trained on."""
    return -1 if split_of(group) == "test" else draw(group) // 7 % FOLDS


class _Networks(torch.nn.Module):
    """All the folds' networks side by side, so that one product serves them."""

    def __init__(self, size: int, width: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.width, self.dropout = width, dropout
        self.hidden = torch.nn.Parameter(torch.randn(size, FOLDS * width) * 0.3 / size**0.5)
        self.hidden_bias = torch.nn.Parameter(torch.zeros(GROUPS, FOLDS * width))
        self.on_means = torch.nn.Parameter(torch.zeros(FOLDS, (1 + GROUPS) * size, outputs))
        self.on_hidden = torch.nn.Parameter(torch.randn(FOLDS, GROUPS, 2, width, outputs) * 0.02)
        self.bias = torch.nn.Parameter(torch.zeros(FOLDS, outputs))

    def forward(
        self, first: torch.Tensor, states: torch.Tensor, groups: torch.Tensor
    ) -> torch.Tensor:
        """Logits by case, fold and output. Padding is of group GROUPS."""
        inside = functional.one_hot(groups, GROUPS + 1)[..., :GROUPS].float()
        share = (inside / inside.sum(1, keepdim=True).clamp(min=1)).transpose(1, 2)
        kept = functional.dropout(torch.ones(len(self.hidden), FOLDS), self.dropout, self.training)
        weights = self.hidden * kept.repeat_interleave(self.width, 1)
        hidden = (states @ weights + inside @ self.hidden_bias).relu()
        peaks = hidden.new_zeros(len(hidden), GROUPS + 1, hidden.shape[2])
        peaks = peaks.scatter_reduce(1, groups[..., None].expand_as(hidden), hidden, "amax")
        pooled = torch.stack([share @ hidden, peaks[:, :GROUPS]], 2).unflatten(3, (FOLDS, -1))
        means = torch.cat([first, (share @ states).flatten(1)], 1) * _LINEAR_SCALE
        pooled, means = (
            functional.dropout(x, self.dropout, self.training) for x in (pooled, means)
        )
        return (
            torch.einsum("bgpfw,fgpwo->bfo", pooled, self.on_hidden)
            + torch.einsum("bm,fmo->bfo", means, self.on_means)
            + self.bias
        )

    def merged(self) -> dict[str, torch.Tensor]:
        """The mean of the folds, in the order in which `head.read` pools."""
        first, *means = (self.on_means.mean(0) * _LINEAR_SCALE).chunk(1 + GROUPS)
        on_hidden = self.on_hidden.permute(1, 2, 0, 3, 4).flatten(2, 3) / FOLDS
        out = [first, *(part for g in range(GROUPS) for part in (means[g], *on_hidden[g]))]
        weights = {"hidden": self.hidden, "hidden_bias": self.hidden_bias, "out": torch.cat(out)}
        return weights | {"out_bias": self.bias.mean(0)}


class Head:
    """Trains on creation."""

    def __init__(
        self, cases: Sequence[Case], *, epochs: int = 6, width: int = 48, rate: float = _RATE
    ) -> None:
        torch.manual_seed(SEED)
        cases = [c for c in cases if fold_of(c.group) >= 0 and not np.isnan(c.labels).all()]
        sample = cases[:: max(1, len(cases) // 1500)]
        pieces = torch.cat([case.states for case in sample]).float()
        firsts = torch.stack([case.first for case in sample])
        self._scales = {"mean": pieces.mean(0), "spread": pieces.std(0)}
        self._scales |= {"first_mean": firsts.mean(0), "first_spread": firsts.std(0)}
        self._networks = _Networks(pieces.shape[1], width, len(cases[0].labels), _DROPOUT)
        self._fit(cases, epochs, rate)

    def refined(self, cases: Sequence[Case], *, epochs: int) -> "Head":
        """A copy that has gone on to learn a harder question."""
        other = deepcopy(self)
        other._fit([case for case in cases if fold_of(case.group) >= 0], epochs, _RATE)
        return other

    @torch.no_grad()
    def logits(self, cases: Sequence[Case]) -> np.ndarray:
        """Each case's logits, from networks that never saw its group."""
        logits = torch.zeros(len(cases), *self._networks.bias.shape)
        for batch in torch.tensor([len(case.states) for case in cases]).argsort().split(_BATCH):
            logits[batch] = self._run([cases[n] for n in batch.tolist()])
        folds = torch.tensor([fold_of(case.group) for case in cases])
        unseen = logits[torch.arange(len(cases)), folds.clamp(min=0)]
        return torch.where(folds[:, None] < 0, logits.mean(1), unseen).numpy()

    @torch.no_grad()
    def save(self, name: str) -> None:
        arrays = self._networks.merged() | self._scales
        arrays["hidden"] = arrays["hidden"].half()
        np.savez(WEIGHTS / f"{name}.npz", **{k: v.detach().numpy() for k, v in arrays.items()})

    def _fit(self, cases: Sequence[Case], epochs: int, rate: float) -> None:
        self._networks.train()
        labels = torch.tensor(np.array([case.labels for case in cases], np.float32))
        folds = torch.tensor([fold_of(case.group) for case in cases])
        weights = torch.tensor([case.weight for case in cases])[:, None] * ~labels.isnan()
        weights = weights[:, None] * (folds[:, None] != torch.arange(FOLDS))[..., None]
        truth = labels.nan_to_num()[:, None].expand(-1, FOLDS, -1)
        lengths = torch.tensor([len(case.states) for case in cases])
        optimiser = torch.optim.AdamW(self._networks.parameters(), weight_decay=0.1, fused=True)
        steps = epochs * -(-len(cases) // _BATCH)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
        for _ in range(epochs):
            # Cases of about one length go together, which spares padding.
            batches = (lengths * (1 + 0.5 * torch.rand(len(cases)))).argsort().split(_BATCH)
            for batch in (batches[n] for n in torch.randperm(len(batches))):
                logits = self._run([cases[n] for n in batch.tolist()])
                optimiser.zero_grad()
                functional.binary_cross_entropy_with_logits(
                    logits, truth[batch], weights[batch]
                ).backward()
                optimiser.step()
                schedule.step()
        self._networks.eval()

    def _run(self, cases: Sequence[Case]) -> torch.Tensor:
        scales, pad = self._scales, torch.nn.utils.rnn.pad_sequence
        first = (torch.stack([c.first for c in cases]) - scales["first_mean"]) / scales[
            "first_spread"
        ]
        states = pad([case.states for case in cases], batch_first=True).float()
        groups = pad([case.groups for case in cases], batch_first=True, padding_value=GROUPS)
        return self._networks(first, states.sub_(scales["mean"]).div_(scales["spread"]), groups)


def train_head(name: str, cases: Sequence[Case], epochs: int) -> np.ndarray:
    """Save the head `name`, and give the cases' logits."""
    head = Head(cases, epochs=epochs)
    head.save(name)
    return head.logits(cases)


@dataclass
class Regression:
    bias: float
    weights: dict[str, float]

    @classmethod
    def fit(
        cls,
        clues: Sequence[Mapping[str, float]],
        labels: Sequence[bool],
        groups: Sequence[str],
        weights: Sequence[float] | None = None,
        strength: float = 1.0,
    ) -> "Regression":
        """The test split is left out."""
        vectoriser = DictVectorizer(sparse=False)
        table = vectoriser.fit_transform([{k: float(v) for k, v in row.items()} for row in clues])
        kept = np.array([fold_of(group) >= 0 for group in groups])
        counted = np.array(weights or [1] * len(labels))[kept]
        model = LogisticRegression(C=1 / strength, max_iter=2000)
        model.fit(table[kept], np.array(labels)[kept], counted)
        found = zip(vectoriser.feature_names_, model.coef_[0].round(4).tolist(), strict=True)
        return cls(float(model.intercept_[0]), dict(found))

    def logit(self, clues: Mapping[str, float]) -> float:
        return self.bias + sum(value * self.weights.get(clue, 0) for clue, value in clues.items())

    def save(self, name: str) -> None:
        stored = json.dumps({"bias": round(self.bias, 4), "weights": self.weights}, indent=1)
        (WEIGHTS / f"{name}.json").write_text(stored + "\n", "utf-8")

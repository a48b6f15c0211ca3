"""Training of the heads that `otp_referee.nlp.head` runs.

One small network is trained for each fold of the train and validation splits. Each case is scored
by the network that did not see it, and those scores set the calibrations. All the networks ship,
and their logits are averaged.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import nan

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.corpora import draw
from otp_referee.nlp.head import POOLINGS, WEIGHTS

SEED = 0
FOLDS = 4
_BATCH = 48
_PLAIN_SCALE = 0.3  # slows the linear path, which overfits first


@dataclass(eq=False)
class Case:
    """`states` are in half precision. `fault` lists the tokens at which the first output shows."""

    states: np.ndarray
    labels: Mapping[str, float]
    group: str
    marked: Sequence[int] = ()
    weight: float = 1
    fault: Sequence[int] = ()


@dataclass(frozen=True)
class Recipe:
    """`poolings` switches each of the head's poolings on or off."""

    outputs: Sequence[str]
    poolings: Sequence[int] = (1, 1, 1, 0)
    epochs: int = 5
    width: int = 24
    rate: float = 1e-3
    dropout: float = 0.3
    decay: float = 0.1


def fold_of(group: str) -> int:
    return draw(group) // 7 % FOLDS


class Head(torch.nn.Module):  # type: ignore[misc]
    """All the folds' networks side by side, so that one product serves them. Trains on creation."""

    def __init__(self, cases: Sequence[Case], recipe: Recipe) -> None:
        super().__init__()
        torch.manual_seed(SEED)
        self.recipe = recipe
        cases = [case for case in cases if case.labels.keys() & set(recipe.outputs)]
        sample = _joined(cases[:: max(1, len(cases) // 600)]).float()
        self.mean, self.spread = sample.mean(0), sample.std(0)
        size, columns = sample.shape[1], POOLINGS * len(recipe.outputs)
        first = torch.randn(size, FOLDS, recipe.width + columns) * 0.3 / size**0.5
        first[..., recipe.width :] = 0
        self.first = torch.nn.Parameter(first)
        self.first_bias = torch.nn.Parameter(torch.zeros(first.shape[1:]))
        self.deep = torch.nn.Parameter(torch.randn(FOLDS, recipe.width, columns) * 0.1)
        labels = self._labels(cases)
        prior = labels.nanmean(0).clamp(1e-3, 1 - 1e-3).logit() - 3 * recipe.poolings[0]
        self.bias = torch.nn.Parameter(prior.repeat(FOLDS, 1))
        self.used = torch.tensor(recipe.poolings).repeat_interleave(len(recipe.outputs))
        self.gain = torch.cat([torch.ones(recipe.width), _PLAIN_SCALE * self.used])
        self._fit(cases, labels)

    def forward(self, cases: Sequence[Case]) -> tuple[Tensor, Tensor]:
        """Logits by case, fold and output; and each token's first score, by case and fold."""
        recipe, lengths = self.recipe, torch.tensor([len(case.states) for case in cases])
        kept = functional.dropout(
            torch.ones(len(self.first), FOLDS, 1), recipe.dropout, self.training
        )
        first = (self.first * (kept / self.spread[:, None, None])).flatten(1)
        # Not in bfloat16, which most processors emulate very slowly.
        projected = (_joined(cases).float().sub_(self.mean) @ first).unflatten(1, (FOLDS, -1))
        projected = (projected + self.first_bias) * self.gain
        hidden = functional.dropout(projected[..., : recipe.width].relu(), 0.1, self.training)
        deep = torch.einsum("tfw,fwc->tfc", hidden, self.deep * self.used)
        inside = torch.arange(int(lengths.max())) < lengths[:, None]
        scores = deep.new_zeros(*inside.shape, *deep.shape[1:])
        scores[inside] = projected[..., recipe.width :] + deep
        peaks, means, lasts, marks = scores.chunk(POOLINGS, -1)
        peaks = peaks.masked_fill(~inside[..., None, None], -1e4)
        marked = _mask(cases, [case.marked for case in cases])
        logits = (
            peaks.logsumexp(1)
            + means.sum(1) / lengths[:, None, None]
            + lasts[torch.arange(len(cases)), lengths - 1]
            + torch.einsum("bt,btfo->bfo", marked / marked.sum(1, keepdim=True).clamp(min=1), marks)
        )
        return logits + self.bias, peaks[..., 0]

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def unseen(self, cases: Sequence[Case]) -> list[tuple[dict[str, float], np.ndarray]]:
        """Each case's logits and salience, from the network that never saw its group."""
        answers = []
        for start in range(0, len(cases), 2 * _BATCH):
            batch = cases[start : start + 2 * _BATCH]
            for case, logits, peaks in zip(batch, *self(batch), strict=True):
                fold = fold_of(case.group)
                named = dict(zip(self.recipe.outputs, logits[fold].tolist(), strict=True))
                answers.append((named, peaks[: len(case.states), fold].softmax(0).numpy()))
        return answers

    def logits(self, cases: Sequence[Case]) -> list[dict[str, float]]:
        return [logits for logits, _ in self.unseen(cases)]

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def save(self, name: str) -> None:
        first = (self.first * self.gain / self.spread[:, None, None]).flatten(1).half()
        arrays = {
            "first": first,
            "first_bias": (self.first_bias * self.gain).flatten() - self.mean @ first.float(),
            "deep": self.deep * self.used,
            "bias": self.bias,
        }
        stored = {key: array.detach().numpy() for key, array in arrays.items()}
        np.savez_compressed(WEIGHTS / f"{name}.npz", outputs=self.recipe.outputs, **stored)

    def _labels(self, cases: Sequence[Case]) -> Tensor:
        rows = [[case.labels.get(name, nan) for name in self.recipe.outputs] for case in cases]
        return torch.tensor(np.array(rows, np.float32))

    def _fit(self, cases: Sequence[Case], labels: Tensor) -> None:
        recipe, loss = self.recipe, functional.binary_cross_entropy_with_logits
        folds = torch.tensor([fold_of(case.group) for case in cases])
        weights = torch.tensor([case.weight for case in cases])[:, None] * ~labels.isnan()
        weights = weights[:, None] * (folds[:, None] != torch.arange(FOLDS))[..., None]
        truth = labels.nan_to_num()[:, None].expand(-1, FOLDS, -1)
        optimiser = torch.optim.AdamW(self.parameters(), weight_decay=recipe.decay, fused=True)
        steps = recipe.epochs * -(-len(cases) // _BATCH)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, steps, pct_start=0.1)
        for _ in range(recipe.epochs):
            for batch in torch.randperm(len(cases)).split(_BATCH):
                chosen = [cases[n] for n in batch.tolist()]
                logits, peaks = self(chosen)
                total = loss(logits, truth[batch], weights[batch])
                # Where the words at fault are known, the score must come from them.
                fault = _mask(chosen, [case.fault for case in chosen])
                there = peaks.masked_fill(fault[..., None] == 0, -1e4).logsumexp(1)
                astray = (peaks.logsumexp(1) - there) * fault.any(1, keepdim=True)
                total += 0.3 * (astray * weights[batch][..., 0]).mean()
                optimiser.zero_grad()
                total.backward()
                optimiser.step()
                schedule.step()
        self.eval()


def _joined(cases: Sequence[Case]) -> Tensor:
    return torch.from_numpy(np.concatenate([case.states for case in cases]))


def _mask(cases: Sequence[Case], tokens: Sequence[Sequence[int]]) -> Tensor:
    mask = np.zeros((len(cases), max(len(case.states) for case in cases)), np.float32)
    for row, case, numbers in zip(mask, cases, tokens, strict=True):
        np.add.at(row[: len(case.states)], list(numbers), 1)
    return torch.from_numpy(mask)

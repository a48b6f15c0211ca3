"""Trains the head that finds contradictions, and the pointer that finds the earlier sentence."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch

from models.corpora import is_drawn
from models.lines import Line
from models.material import Material
from models.networks import FOLDS, Case, Head, Recipe, fold_of
from models.sentence_heads import calibrate_ground
from otp_referee.nlp.head import WEIGHTS, pointer_clues
from otp_referee.referee.rulings.mention import tokens_of

RECIPE = Recipe(("contradiction",), epochs=4, width=32, rate=5e-4)
_FAULT = 2  # the weight of a fault, or of its twin, against a plain sentence
_PLAIN = 0.4  # the share of short stories' sound sentences that it learns from
_RIDGE = 3e-3


def case_of(material: Material, line: Line) -> Case:
    case = material.case(
        line, _FAULT if line.labels["contradiction"] or line.source == "slip" else 1
    )
    if line.word:
        start = line.text.index(line.word)
        case.fault = tokens_of((start, start + len(line.word)), material.spans(line))
    return case


def train_contradiction(material: Material, memorable: Mapping[tuple[str, ...], float]) -> Head:
    lines = [line for line in material.lines + material.facts if "contradiction" in line.labels]
    endings = [each.line for each in material.endings if each.line.labels]
    cases = [case_of(material, line) for line in lines]
    taught = [
        case
        for line, case in zip(lines, cases, strict=True)
        if case.weight > 1 or line.source not in ("story", "damaged") or is_drawn(line.text, _PLAIN)
    ]
    head = Head(taught + [case_of(material, line) for line in endings], RECIPE)
    head.save("contradiction")
    answers = head.unseen(cases)
    calibrate_ground("contradiction", lines, [{"head": z["contradiction"]} for z, _ in answers])

    def clues(line: Line, salience: np.ndarray) -> np.ndarray:
        worth = [memorable.get(line.told[: n + 1], 0.0) for n in range(len(line.told))]
        return pointer_clues(material.passes.gaze(line.passage), salience, worth)

    # It is needed above all for the faults that get noticed.
    faults = [
        (line, clues(line, salience), 1 if z["contradiction"] > 0 else 0.3)
        for line, (z, salience) in zip(lines, answers, strict=True)
        if line.against is not None
    ]
    np.savez(WEIGHTS / "pointer.npz", weights=_fit_pointer(faults))
    right = []
    for fold in range(FOLDS):
        weights = _fit_pointer([each for each in faults if fold_of(each[0].group) != fold])
        right += [
            (rows @ weights).argmax() == line.against
            for line, rows, weight in faults
            if fold_of(line.group) == fold and weight == 1 and line.source in ("game", "slip")
        ]
    print(f"pointer, out of fold: right for {sum(right)} of {len(right)} faults noticed in games")
    return head


def _fit_pointer(faults: Sequence[tuple[Line, np.ndarray, float]]) -> np.ndarray:
    """A softmax over the earlier sentences."""
    table = torch.from_numpy(np.concatenate([rows - rows.mean(0) for _, rows, _ in faults]))
    spread, lengths = table.std(0) + 1e-4, torch.tensor([len(rows) for _, rows, _ in faults])
    inside = torch.arange(int(lengths.max())) < lengths[:, None]
    truth = torch.tensor([line.against for line, _, _ in faults])
    counted = torch.tensor([float(weight) for *_, weight in faults])
    weights = torch.zeros(table.shape[1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=60, line_search_fn="strong_wolfe")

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

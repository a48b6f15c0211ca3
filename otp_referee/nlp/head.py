"""A small trained head on the encoder's states. Its weights are plain arrays: no code runs."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from otp_referee.base.errors import RefereeError
from otp_referee.nlp.runtime import Floats

WEIGHTS = Path(__file__).with_name("weights")

GROUPS = 3

Clues = Mapping[str, float]


@dataclass(frozen=True)
class Question:
    """One pass of the encoder. Each piece is of group 0 (first text), 1 (second) or 2 (marked)."""

    states: Floats
    groups: NDArray[np.int8]


@cache
def _weights(name: str) -> dict[str, NDArray[np.float32]]:
    with np.load(_file(f"{name}.npz"), allow_pickle=False) as stored:
        return {key: array.astype(np.float32) for key, array in stored.items()}


def read(name: str, question: Question) -> Floats:
    """The logits of the head `name`.

    Each piece goes through one hidden layer before pooling, since a single word can settle a
    ruling and a plain mean would drown it.
    """
    w = _weights(name)
    groups = question.groups[1:]
    states = (question.states[1:] - w["mean"]) / w["spread"]
    # Piece by piece: one large product would wake BLAS's threads, which then spin on the cores.
    hidden = np.maximum((states[:, None] @ w["hidden"])[:, 0] + w["hidden_bias"][groups], 0)
    pooled = [(question.states[0] - w["first_mean"]) / w["first_spread"]]
    for group in range(GROUPS):
        inside = (groups == group).astype(np.float32)
        share = inside / max(1, inside.sum())
        pooled += [share @ states, share @ hidden, (hidden * inside[:, None]).max(0)]
    logits: Floats = np.concatenate(pooled) @ w["out"] + w["out_bias"]
    return logits


def probe(name: str, vector: Floats) -> float:
    """The logit of the linear head `name` on a sentence's vector."""
    w = _weights(name)
    return float(vector @ w["out"] + w["out_bias"])


def weigh(name: str, clues: Clues) -> float:
    """The probability that the logistic regression `name` gives to these clues."""
    bias, by_clue = _regression(name)
    logit = bias + sum(value * by_clue.get(clue, 0.0) for clue, value in clues.items())
    return 1 / (1 + math.exp(min(30, -logit)))


@cache
def _regression(name: str) -> tuple[float, dict[str, float]]:
    stored = json.loads(_file(f"{name}.json").read_bytes())
    return stored["bias"], stored["weights"]


def _file(name: str) -> Path:
    if not (WEIGHTS / name).is_file():
        raise RefereeError(f"the trained weights {name} are missing: reinstall otp-referee")
    return WEIGHTS / name

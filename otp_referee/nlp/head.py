"""Small trained heads on the reader's states. Their weights are plain arrays: no code runs."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.nlp.shape import Floats

WEIGHTS = Path(__file__).with_name("weights")
# How the tokens' scores become one: by log-sum-exp, by mean, the last, and the marked ones' mean.
POOLINGS = 4

Clues = Mapping[str, float]


class Answer(NamedTuple):
    """`salience` has each token's share in the first logit."""

    logits: dict[str, float]
    salience: Floats


def read(name: str, states: Floats, marked: Sequence[int] = ()) -> Answer:
    """What the head `name` makes of some tokens. It is the mean of a few networks.

    Each token is scored before any pooling: one word can settle a ruling, and a mean drowns it.
    """
    w = _arrays(name)
    peaks, means, lasts, marks = _scores(name, states)
    pooled = np.logaddexp.reduce(peaks) + means.mean(0) + lasts[-1] + w["bias"]
    if marked:
        pooled += marks[list(marked)].mean(0)
    logits = dict(zip(w["outputs"].tolist(), pooled.mean(0).tolist(), strict=True))
    first = peaks[..., 0].mean(1)
    return Answer(logits, np.exp(first - np.logaddexp.reduce(first)))


def read_by_token(name: str, states: Floats) -> Floats:
    """For a head that reads marked tokens alone: its logit on any words is the mean of theirs."""
    logits: Floats = (_scores(name, states)[-1] + _arrays(name)["bias"]).mean((1, 2))
    return logits


def point(clues: Floats) -> tuple[Floats, float]:
    """From a row of clues on each earlier sentence, the chance that a fault goes against it.

    Also how far the reader looked back as it does at a fault.
    """
    w = _arrays("pointer")
    scores = clues @ w["where"]
    chances = np.exp(scores - np.logaddexp.reduce(scores))
    return chances, float(chances @ clues @ w["whether"])


def pointer_clues(gaze: Floats, salience: Floats, memorable: Sequence[float]) -> Floats:
    """Where each head of attention looked, from the words at fault and from the whole sentence.

    The word at fault may only name who is meant, and what they do be told by the others.
    """
    at_fault, at_most = np.tensordot(salience, gaze, 1).T, gaze.max(0).T
    columns: list[Any] = [np.log(at_fault + 1e-4), np.log(gaze.mean(0).T + 1e-4), np.sqrt(at_most)]
    return np.column_stack([np.ones(len(memorable)), *columns, memorable]).astype(np.float32)


def weigh(name: str, clues: Clues) -> float:
    """The probability that the calibration `name`, a logistic regression, gives to these clues."""
    stored = _calibrations()[name]
    logit = stored["bias"] + sum(clues.get(clue, 0) * w for clue, w in stored["weights"].items())
    return 1 / (1 + math.exp(min(30, -logit)))


def _scores(name: str, states: Floats) -> list[Floats]:
    """For each pooling: by token, network and output."""
    w = _arrays(name)
    networks, width, _ = w["deep"].shape
    projected = (states @ w["first"] + w["first_bias"]).reshape(len(states), networks, -1)
    hidden, plain = projected[..., :width], projected[..., width:]
    scores = plain + np.einsum("tnw,nwc->tnc", np.maximum(hidden, 0), w["deep"])
    return np.split(scores, POOLINGS, -1)


@cache
def _arrays(name: str) -> dict[str, Any]:
    with np.load(_file(f"{name}.npz"), allow_pickle=False) as stored:
        return {k: v.astype(np.float32) if v.dtype.kind == "f" else v for k, v in stored.items()}


@cache
def _calibrations() -> Any:
    return json.loads(_file("calibrations.json").read_bytes())


def _file(name: str) -> Path:
    if not (WEIGHTS / name).is_file():
        raise RefereeError(tell("errors.weights", name=name))
    return WEIGHTS / name

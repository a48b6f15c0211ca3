"""One layer of the reader in floating point, which the integers are set by and tested against."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from otp_referee.nlp.shape import HEAD_WIDTH, HEADS, KEY_HEADS, ROTARY, Floats, turned

EPSILON = 1e-6


class Passed(NamedTuple):
    """`inputs` are what each of the layer's four products was given."""

    states: Floats
    keys: Floats
    values: Floats
    inputs: dict[str, Floats]


def run_layer(layer: int, weights: Mapping[str, Floats], states: Floats) -> Passed:
    count = len(states)
    asking = _normalised(states) * weights["input_layernorm"]
    queries, keys, values = (
        (asking @ weights[f"{part}_proj"].T).reshape(count, -1, HEAD_WIDTH) for part in "qkv"
    )
    if layer in ROTARY:
        queries, keys = (turned(each, np.arange(count)) for each in (queries, keys))
    shared_keys, shared_values = (each.repeat(HEADS // KEY_HEADS, 1) for each in (keys, values))
    scores = queries.transpose(1, 0, 2) @ shared_keys.transpose(1, 2, 0) * HEAD_WIDTH**-0.5
    scores[:, ~np.tri(count, dtype=bool)] = -np.inf
    attention = np.exp(scores - scores.max(-1, keepdims=True))
    attention /= attention.sum(-1, keepdims=True)
    attended = (attention @ shared_values.transpose(1, 0, 2)).transpose(1, 0, 2).reshape(count, -1)
    states = states + attended @ weights["o_proj"].T
    narrow = _normalised(states) * weights["post_attention_layernorm"]
    gate = narrow @ weights["gate_proj"].T
    wide = gate * (1 + np.tanh(gate / 2)) / 2 * (narrow @ weights["up_proj"].T)
    inputs = {"asking": asking, "attended": attended, "narrow": narrow, "wide": wide}
    return Passed(states + wide @ weights["down_proj"].T, keys, values, inputs)


def _normalised(states: Floats) -> Floats:
    spread: Floats = np.sqrt(np.square(states).mean(-1, keepdims=True) + EPSILON)
    return states / spread

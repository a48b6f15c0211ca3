"""The reader's layers as an ONNX graph whose products are in 8-bit integers.

Its peaks are too high for mixing alone, so each product's input is first levelled channel by
channel, which the weights undo.
"""

from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np
from onnx import ModelProto

from otp_referee.base.integer_graph import CONTRIB, IntegerGraph
from otp_referee.nlp.prepare.floating import EPSILON
from otp_referee.nlp.shape import (
    HEAD_WIDTH,
    HEADS,
    KEY_HEADS,
    LAYERS,
    POINTING,
    ROTARY,
    TAPS,
    WIDTH,
    Floats,
)


class Graph(IntegerGraph):
    """Add the layers in order."""

    def __init__(self, store: BinaryIO) -> None:
        super().__init__(store)
        self._states = "vectors"

    def add_layer(
        self, layer: int, weights: Mapping[str, Floats], inputs: Mapping[str, Floats]
    ) -> None:
        """`inputs` are samples of what each product is given."""
        query = weights["q_proj"] * np.float32(HEAD_WIDTH**-0.5)
        asking = np.concatenate([query, weights["k_proj"], weights["v_proj"]])
        level = _level(inputs["asking"], weights["v_proj"])
        normalised = self._normalised(weights["input_layernorm"] / level)
        (projected,) = self.products(normalised, asking * level)

        level = _level(inputs["attended"], weights["o_proj"])
        attended = self.op("Mul", self._attention(layer, projected), self.constant(1 / level))
        self._add(*self.products(attended, weights["o_proj"] * level))

        level = _level(inputs["narrow"], weights["up_proj"])
        wide_level = _level(inputs["wide"], weights["down_proj"])
        gate, up = self.products(
            self._normalised(weights["post_attention_layernorm"] / level),
            weights["gate_proj"] * level,
            weights["up_proj"] * level / wide_level[:, None],
        )
        wide = self.op("Mul", self.swish(gate), up)
        self._add(*self.products(wide, weights["down_proj"] * wide_level))
        if layer in TAPS:
            self._normalised(np.ones(WIDTH, np.float32), f"states{layer}")

    def model(self) -> ModelProto:
        cache = [f"{part}{layer}" for layer in range(LAYERS) for part in ("keys", "values")]
        outputs = [f"new_{name}" for name in cache] + [f"states{layer}" for layer in TAPS]
        outputs += [f"attention{layer}" for layer in POINTING]
        inputs = ["vectors", "cos", "sin", "mask", *cache]
        return self.finished("reader", inputs, outputs, integers=["places", "split"])

    def _attention(self, layer: int, projected: str) -> str:
        """The cache is read where it lies: joining it to the new keys would copy it."""
        sizes = self.constant(np.array([HEADS, KEY_HEADS, KEY_HEADS]) * HEAD_WIDTH)
        queries, keys, values = self.split(projected, sizes, 3)
        if layer in ROTARY:
            queries, keys = self._rotated(queries), self._rotated(keys)
        keys = self.shaped(keys, -1, KEY_HEADS, HEAD_WIDTH, name=f"new_keys{layer}")
        values = self.shaped(values, -1, KEY_HEADS, HEAD_WIDTH, name=f"new_values{layer}")
        queries = self.swapped(self.shaped(queries, -1, HEADS, HEAD_WIDTH))
        queries = self.shaped(queries, KEY_HEADS, -1, HEAD_WIDTH)
        scores = [self._by_head(queries, each, transB=1) for each in (f"keys{layer}", keys)]
        joined = self.op("Concat", *scores, axis=-1)
        attention = self.op(
            "Softmax", self.op("Add", joined, "mask"), axis=-1, name=f"attention{layer}"
        )
        on_cache, on_new = self.split(attention, "split", 2)
        parts = self._by_head(on_cache, f"values{layer}"), self._by_head(on_new, values)
        attended = self.shaped(self.op("Add", *parts), HEADS, -1, HEAD_WIDTH)
        return self.shaped(self.swapped(attended), -1, WIDTH)

    def _add(self, change: str) -> None:
        self._states = self.op("Add", self._states, change)

    def _normalised(self, gain: Floats, name: str = "") -> str:
        operands = self._states, self.constant(gain)
        return self.op("SimplifiedLayerNormalization", *operands, epsilon=EPSILON, name=name)

    def _rotated(self, rows: str) -> str:
        batch = self.op("Unsqueeze", rows, self.constant(np.array([0])))
        return self.op("RotaryEmbedding", batch, "places", "cos", "sin", domain=CONTRIB)

    def _by_head(self, rows: str, by_token: str, **options: Any) -> str:
        return self.op("FusedMatMul", rows, by_token, domain=CONTRIB, transBatchB=1, **options)


def _level(samples: Floats, weight: Floats) -> Floats:
    """What to divide each channel by, so that inputs and weights share its unevenness.

    Powers of two, so that every machine finds the same ones.
    """
    energy = np.square(samples).mean(0)
    ratio = (energy + 0.1 * np.median(energy)) / (np.square(weight).mean(0) + 1e-12)
    level: Floats = np.exp2(np.rint(np.log2(ratio / np.median(ratio)) / 4))
    return level

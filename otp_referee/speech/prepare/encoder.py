"""Parakeet's encoder, a FastConformer: a spectrogram in, a row for each frame of sound out."""

from typing import Any

import numpy as np
from onnx import ModelProto

from otp_referee.base.integer_graph import CONTRIB, IntegerGraph
from otp_referee.speech.model import MOST_FRAMES
from otp_referee.speech.prepare.weights import Floats, Weights

_LAYERS, _WIDTH, _HEADS, _HEAD_WIDTH = 24, 1024, 8, 128
_EPSILON = 1e-5


class Encoder(IntegerGraph):
    def model(self, weights: Weights) -> ModelProto:
        states = self._subsampled(weights.under("encoder.subsampling"))
        self._measure(states)
        for number in range(_LAYERS):
            states = self._layer(states, weights.under(f"encoder.layers.{number}"))
        (frames,) = self.products(states, weights["encoder_projector.weight"])
        self.op("Add", frames, self.constant(weights["encoder_projector.bias"]), name="frames")
        return self.finished("encoder", ["spectrogram"], ["frames"])

    def _subsampled(self, weights: Weights) -> str:
        def convolved(image: str, number: int, **options: Any) -> str:
            kernel, bias = (weights[f"layers.{number}.{part}"] for part in ("weight", "bias"))
            return self.op("Conv", image, self.constant(kernel), self.constant(bias), **options)

        halving = {"strides": [2, 2], "pads": [1, 1, 1, 1]}
        image = self.op("Relu", convolved(self.shaped("spectrogram", 1, 1, -1, 128), 0, **halving))
        for number in (2, 5):
            image = convolved(image, number, group=256, **halving)
            image = self.op("Relu", convolved(image, number + 1))
        linear = weights["linear.weight"]
        rows = self.shaped(self.op("Transpose", image, perm=[0, 2, 1, 3]), -1, linear.shape[1])
        rows = self.op("MatMul", rows, self.constant(linear.T))
        return self.op("Add", rows, self.constant(weights["linear.bias"]))

    def _measure(self, states: str) -> None:
        """The bounds that attention needs, which follow from the number of frames."""
        count = self.op("Shape", states, end=1)
        zero, one, heads, rest, most = map(self._number, (0, 1, _HEADS, -1, MOST_FRAMES))
        self._in_reach = self.op("Sub", most, count), self.op("Add", most, count), one
        self._skewed = self.op("Sub", count, one), rest, one
        self._by_query = self.op("Concat", heads, count, rest, axis=0)
        self._by_key = zero, count, rest

    def _layer(self, states: str, weights: Weights) -> str:
        for block, norm, name in (
            (self._feed_forward, "feed_forward1", "feed_forward1"),
            (self._attention, "self_att", "self_attn"),
            (self._convolution, "conv", "conv"),
            (self._feed_forward, "feed_forward2", "feed_forward2"),
        ):
            rows = self._normalised(states, weights.under(f"norm_{norm}"))
            states = self.op("Add", states, block(rows, weights.under(name)))
        return self._normalised(states, weights.under("norm_out"))

    def _feed_forward(self, rows: str, weights: Weights) -> str:
        (wide,) = self.products(rows, weights["linear1.weight"])
        return self.products(self.swish(wide), weights["linear2.weight"] / np.float32(2))[0]

    def _attention(self, rows: str, weights: Weights) -> str:
        scale = np.float32(_HEAD_WIDTH**-0.5)
        asking = (
            weights["q_proj.weight"] * scale,
            weights["k_proj.weight"],
            weights["v_proj.weight"],
        )
        queries, keys, values = (
            self.swapped(self.shaped(each, -1, _HEADS, _HEAD_WIDTH))
            for each in self.products(rows, *asking)
        )

        def scores(bias: str, against: str) -> str:
            biased = self.op("Add", queries, self.constant(weights[bias][:, None] * scale))
            return self.op("FusedMatMul", biased, against, transB=1, domain=CONTRIB)

        distances = _distances() @ weights["relative_k_proj.weight"].T
        distances = distances.reshape(-1, _HEADS, _HEAD_WIDTH).transpose(1, 0, 2)
        by_distance = scores("bias_v", self.op("Slice", self.constant(distances), *self._in_reach))
        # Read in rows that are one shorter, each query's distances line up with the keys.
        skewed = self.op("Slice", self.shaped(by_distance, _HEADS, -1), *self._skewed)
        by_place = self.op("Slice", self.op("Reshape", skewed, self._by_query), *self._by_key)
        attention = self.op("Softmax", self.op("Add", scores("bias_u", keys), by_place), axis=-1)
        attended = self.swapped(self.op("MatMul", attention, values))
        return self.products(self.shaped(attended, -1, _WIDTH), weights["o_proj.weight"])[0]

    def _convolution(self, rows: str, weights: Weights) -> str:
        signal, gate = self.products(rows, *np.split(weights["pointwise_conv1.weight"][..., 0], 2))
        gated = self.op("Mul", signal, self.op("Sigmoid", gate))
        gain = weights["norm.weight"] / np.sqrt(weights["norm.running_var"] + _EPSILON)
        bias = weights["norm.bias"] - gain * weights["norm.running_mean"]
        kernel = (weights["depthwise_conv.weight"] * gain[:, None, None])[:, None]
        # As an image one row high: only images get the runtime's fast convolution.
        image = self.op("Transpose", self.shaped(gated, 1, 1, -1, _WIDTH), perm=[0, 3, 1, 2])
        operands = image, self.constant(kernel), self.constant(bias)
        image = self.op("Conv", *operands, group=_WIDTH, pads=[0, 4, 0, 4])
        rows = self.shaped(self.op("Transpose", image, perm=[0, 2, 3, 1]), -1, _WIDTH)
        return self.products(self.swish(rows), weights["pointwise_conv2.weight"][..., 0])[0]

    def _normalised(self, states: str, weights: Weights) -> str:
        operands = states, self.constant(weights["weight"]), self.constant(weights["bias"])
        return self.op("LayerNormalization", *operands, epsilon=_EPSILON)

    def _number(self, value: int) -> str:
        return self.constant(np.array([value]))


def _distances() -> Floats:
    """Sines and cosines for each distance from a key to its query, the greatest first."""
    paces = 10_000 ** -(np.arange(0, _WIDTH, 2) / _WIDTH)
    angles = np.arange(MOST_FRAMES - 1, -MOST_FRAMES - 1, -1)[:, None] * paces
    return np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, _WIDTH).astype(np.float32)

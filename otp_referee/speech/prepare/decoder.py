"""Parakeet's decoder: what it expects after the pieces so far, and what a frame makes of that."""

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto

from otp_referee.base.integer_graph import IntegerGraph
from otp_referee.speech.model import DECODER_WIDTH
from otp_referee.speech.prepare.weights import Weights


class Predictor(IntegerGraph):
    """One step of two LSTM layers. `memory` is the output and the cell of each."""

    def model(self, weights: Weights, kept: NDArray[np.intp]) -> ModelProto:
        quarters = self.constant(np.array([DECODER_WIDTH] * 4))
        row = self.op("Gather", self.constant(weights["decoder.embedding.weight"][kept]), "piece")
        memory, remembered = self.split("memory", quarters, 4), []
        lstm = weights.under("decoder.lstm")
        for layer in range(2):
            output, cell = memory[2 * layer : 2 * layer + 2]
            weight = np.hstack([lstm[f"weight_ih_l{layer}"], lstm[f"weight_hh_l{layer}"]])
            bias = lstm[f"bias_ih_l{layer}"] + lstm[f"bias_hh_l{layer}"]
            joined = self.op("Concat", row, output, axis=-1)
            # The first step is all zeros, which no scale would turn into integers.
            (gates,) = self.products(
                self.op("Add", joined, self.constant(np.float32(1e-9))), weight
            )
            enter, keep, new, show = self.split(
                self.op("Add", gates, self.constant(bias)), quarters, 4
            )
            entering = self._gated(self.op("Tanh", new), enter)
            cell = self.op("Add", self._gated(cell, keep), entering)
            row = self._gated(self.op("Tanh", cell), show)
            remembered += [row, cell]
        self.op("Concat", *remembered, axis=-1, name="remembered")
        projector = weights.under("decoder.decoder_projector")
        operands = row, self.constant(projector["weight"]), self.constant(projector["bias"])
        self.op("Gemm", *operands, transB=1, name="expected")
        return self.finished("predictor", ["memory"], ["expected", "remembered"], ["piece"])

    def _gated(self, row: str, gate: str) -> str:
        return self.op("Mul", row, self.op("Sigmoid", gate))


class Joiner(IntegerGraph):
    """`scores` are those of each piece that is kept, then of each number of frames to go on by."""

    def model(self, weights: Weights, kept: NDArray[np.intp]) -> ModelProto:
        weight, bias = weights["joint.head.weight"], weights["joint.head.bias"]
        rows = np.r_[kept, kept[-1] + 1 : len(bias)]
        # What all the rows share changes no choice, and would use up the integers' range.
        weight = weight[rows] - weight[kept].mean(0)
        (scores,) = self.products(self.op("Relu", self.op("Add", "frame", "expected")), weight)
        self.op("Add", scores, self.constant(bias[rows]), name="scores")
        return self.finished("joiner", ["frame", "expected"], ["scores"])

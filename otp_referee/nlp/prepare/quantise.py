"""8-bit layers that keep the embedder's answers, where plain dynamic quantisation blurs them.

A few channels run a hundred times higher than the rest: those stay in floating point. The others
are scaled token by token, so a result never depends on what else is in the input's batch.
"""

from functools import partial
from typing import Any

import torch

# Seven bits for weights: processors without VNNI overflow on eight.
_WEIGHT_RANGE = 63
_CHANNELS_PER_OUTLIER = 64


class _IntegerProduct(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(_: Any, rows: Any, weight: Any, scale: Any, one: Any, zero: Any) -> Any:
        return rows.round() @ weight.float() * scale

    @staticmethod
    def symbolic(graph: Any, rows: Any, weight: Any, scale: Any, one: Any, zero: Any) -> Any:
        integers = graph.op("QuantizeLinear", rows, one, zero)
        product = graph.op(
            "com.microsoft::MatMulIntegerToFloat", integers, weight, one, scale, zero
        )
        return product.setType(rows.type().with_sizes([None, None, weight.type().sizes()[1]]))


class _IntegerLinear(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, linear: Any, peaks: Any) -> None:
        super().__init__()
        outliers = peaks.topk(len(peaks) // _CHANNELS_PER_OUTLIER).indices.sort().values
        usual = torch.ones_like(peaks).index_fill(0, outliers, 0)
        weight = linear.weight.detach() * usual
        scale = weight.abs().amax(1) / _WEIGHT_RANGE
        buffers = {
            "outliers": outliers,
            "usual": usual,
            "outlier_weight": linear.weight.detach()[:, outliers].T.contiguous(),
            "weight": (weight / scale[:, None]).round().T.contiguous().to(torch.int8),
            "scale": scale,
            "bias": linear.bias.detach(),
            "one": torch.tensor(1.0),
            "zero": torch.tensor(128, dtype=torch.uint8),
        }
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer)

    def forward(self, rows: Any) -> Any:
        usual = rows * self.usual
        step = usual.abs().amax(-1, keepdim=True) / 127
        product = _IntegerProduct.apply(usual / step, self.weight, self.scale, self.one, self.zero)
        return product * step + (rows[..., self.outliers] @ self.outlier_weight + self.bias)


def quantise(network: Any, samples: list[Any]) -> None:
    """Replace the network's linear layers. `samples` are inputs that show the outliers."""
    linears = {name: m for name, m in network.named_modules() if isinstance(m, torch.nn.Linear)}
    peaks = {name: torch.zeros(linear.in_features) for name, linear in linears.items()}

    def record(name: str, _: Any, inputs: Any) -> None:
        peaks[name] = peaks[name].maximum(inputs[0].abs().amax((0, 1)))

    for name, linear in linears.items():
        linear.register_forward_pre_hook(partial(record, name))
    with torch.no_grad():
        for sample in samples:
            network(sample)
    for name, linear in linears.items():
        network.set_submodule(name, _IntegerLinear(linear, peaks[name]))

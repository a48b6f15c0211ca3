"""The reader's graph run by PyTorch, for GPUs, where ONNX Runtime lacks its integer products.

It takes the very weights that the processor uses, so the heads need no other training.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor
from torch.nn import functional


def _rotated(rows: Tensor, places: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    cos, sin = (each[places].unsqueeze(-2) for each in (cos, sin))
    first, second = rows.unflatten(-1, (-1, 2 * cos.shape[-1])).chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1).flatten(-2)


def _by_head(rows: Tensor, by_token: Tensor, **options: int) -> Tensor:
    by_head = by_token.transpose(0, 1)
    return rows @ (by_head.mT if options.get("transB") else by_head)


# The integers are held as floats, with no offset, so that their products run anywhere.
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "Abs": torch.abs,
    "Add": torch.add,
    "Concat": lambda *parts, axis: torch.cat(parts, axis),
    "Div": torch.div,
    "FusedMatMul": _by_head,
    "MatMul": torch.matmul,
    "MatMulIntegerToFloat": lambda rows, weight, _, scale, __: rows @ weight.float() * scale,
    "Mul": torch.mul,
    "QuantizeLinear": lambda rows, *_: rows.round(),
    "QuickGelu": lambda rows, alpha: rows * torch.sigmoid(alpha * rows),
    "ReduceMax": lambda rows, axes: rows.amax(axes.tolist(), keepdim=True),
    "Reshape": lambda rows, shape: rows.reshape(shape.tolist()),
    "RotaryEmbedding": _rotated,
    "SimplifiedLayerNormalization": lambda rows, gain, epsilon: functional.rms_norm(
        rows, gain.shape, gain, epsilon
    ),
    "Softmax": lambda rows, axis: rows.softmax(axis),
    "Split": lambda rows, sizes, axis: rows.split(sizes.tolist(), axis),
    "Transpose": lambda rows, perm: rows.permute(perm),
    "Unsqueeze": lambda rows, axes: rows.unsqueeze(axes.item()),
}


class TorchSession:
    """Stands in for an ONNX Runtime session. Threads may share one."""

    def __init__(self, graph: Path, device: str) -> None:
        model = onnx.load(graph, load_external_data=False).graph
        self._device = device
        self._constants = {}
        for stored in model.initializer:
            self._constants[stored.name] = self._tensor(
                numpy_helper.to_array(stored, str(graph.parent))
            )
            stored.ClearField("raw_data")
        self._nodes = [
            (node, {each.name: helper.get_attribute_value(each) for each in node.attribute})
            for node in model.node
        ]
        self._last_use = {name: n for n, node in enumerate(model.node) for name in node.input}

    def run(self, outputs: Sequence[str], inputs: Mapping[str, Any]) -> list[Any]:
        values = self._constants | {name: self._tensor(array) for name, array in inputs.items()}
        for place, (node, options) in enumerate(self._nodes):
            made = _OPERATIONS[node.op_type](*map(values.get, node.input), **options)
            values |= zip(node.output, made if isinstance(made, tuple) else [made], strict=True)
            for name in set(node.input) - set(outputs):
                if self._last_use[name] == place:
                    del values[name]
        return [values[name].cpu().numpy() for name in outputs]

    def _tensor(self, array: Any) -> Tensor:
        """Shapes stay on the processor, so that reading one does not wait for the GPU."""
        return torch.tensor(array, device="cpu" if array.dtype == "int64" else self._device)

"""Writing an ONNX graph whose products are in 8-bit integers.

A few channels run far higher than the rest, which ruins plain quantisation. So each product's
input is mixed by a Hadamard matrix, which spreads the peaks, and the weights undo it. Each row of
the input has its own scale.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

WEIGHTS_FILE = "weights.bin"
CONTRIB = "com.microsoft"
_WEIGHT_RANGE = 63  # seven bits: processors without VNNI overflow on eight
_BLOCK = 64
_HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6) * _BLOCK**-0.5).astype(np.float32)
_PAGE = 1 << 16  # weights that start on a page can be mapped from disk


class IntegerGraph:
    """Each method adds nodes, and gives the name of their result.

    Weights go straight to `store`, the folder's `WEIGHTS_FILE`, so memory stays small.
    """

    def __init__(self, store: BinaryIO) -> None:
        self._store = store
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._hadamard = self.constant(_HADAMARD)
        self._one, self._zero = self.constant(np.float32(1)), self.constant(np.uint8(128))

    def finished(
        self, name: str, inputs: Iterable[str], outputs: Iterable[str], integers: Iterable[str] = ()
    ) -> ModelProto:
        """`integers` are further inputs. All the others are in floating point."""

        def declared(names: Iterable[str], kind: int = TensorProto.FLOAT) -> list[Any]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        given = declared(inputs) + declared(integers, TensorProto.INT64)
        graph = helper.make_graph(self._nodes, name, given, declared(outputs), self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def products(self, rows: str, *weights: NDArray[np.float32]) -> list[str]:
        """`rows` times the transpose of each weight."""
        width = weights[0].shape[1]
        mixed = self.op("MatMul", self.shaped(rows, -1, _BLOCK), self._hadamard)
        mixed = self.shaped(mixed, -1, width)
        peak = self.op("ReduceMax", self.op("Abs", mixed), self.constant(np.array([-1])))
        step = self.op("Mul", peak, self.constant(np.float32(1 / 127)))
        integers = self.op("QuantizeLinear", self.op("Div", mixed, step), self._one, self._zero)
        products = []
        for weight in weights:
            weight = (weight.reshape(-1, _BLOCK) @ _HADAMARD).reshape(-1, width)
            scale = np.abs(weight).max(1) / _WEIGHT_RANGE
            stored = self._stored(np.rint(weight / scale[:, None]).astype(np.int8).T)
            operands = integers, stored, self._one, self.constant(scale), self._zero
            product = self.op("MatMulIntegerToFloat", *operands, domain=CONTRIB)
            products.append(self.op("Mul", product, step))
        return products

    def swish(self, rows: str) -> str:
        return self.op("QuickGelu", rows, alpha=1.0, domain=CONTRIB)

    def swapped(self, rows: str) -> str:
        return self.op("Transpose", rows, perm=[1, 0, 2])

    def shaped(self, rows: str, *shape: int, name: str = "") -> str:
        return self.op("Reshape", rows, self.constant(np.array(shape)), name=name)

    def split(self, rows: str, sizes: str, count: int) -> list[str]:
        names = [f"node{len(self._nodes)}.{part}" for part in range(count)]
        self._nodes.append(helper.make_node("Split", [rows, sizes], names, axis=-1))
        return names

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, array: Any) -> str:
        name = f"constant{len(self._constants)}"
        # NumPy's plain integers have had 32 bits on Windows.
        array = array.astype(np.int64) if array.dtype.kind == "i" else array
        self._constants.append(numpy_helper.from_array(np.asarray(array), name))
        return name

    def _stored(self, weight: Any) -> str:
        self._store.write(bytes(-self._store.tell() % _PAGE))
        tensor = TensorProto(
            name=f"weight{len(self._constants)}",
            dims=weight.shape,
            data_type=TensorProto.INT8,
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": WEIGHTS_FILE, "offset": self._store.tell(), "length": weight.size}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._store.write(weight.tobytes())
        self._constants.append(tensor)
        return str(tensor.name)

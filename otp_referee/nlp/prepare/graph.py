"""The reader's layers as an ONNX graph whose products are in 8-bit integers.

A few channels run far higher than the rest, which ruins plain quantisation. So each product's
input is first levelled channel by channel, then mixed by a Hadamard matrix, which spreads what
is left of the peaks; the weights undo both. Each token has its own scale.
"""

from collections.abc import Mapping
from functools import reduce
from typing import Any, BinaryIO

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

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

WEIGHTS_FILE = "weights.bin"
_CONTRIB = "com.microsoft"
_WEIGHT_RANGE = 63  # seven bits: processors without VNNI overflow on eight
_BLOCK = 64
_HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6) * _BLOCK**-0.5).astype(np.float32)
_PAGE = 1 << 16  # weights that start on a page can be mapped from disk


class Graph:
    """Add the layers in order. Their weights go straight to `store`, so memory stays small."""

    def __init__(self, store: BinaryIO) -> None:
        self._store = store
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._states = "vectors"
        self._hadamard = self._constant(_HADAMARD)
        self._one, self._zero = self._constant(np.float32(1)), self._constant(np.uint8(128))

    def add_layer(
        self, layer: int, weights: Mapping[str, Floats], inputs: Mapping[str, Floats]
    ) -> None:
        """`inputs` are samples of what each product is given."""
        query = weights["q_proj"] * np.float32(HEAD_WIDTH**-0.5)
        asking = np.concatenate([query, weights["k_proj"], weights["v_proj"]])
        level = _level(inputs["asking"], weights["v_proj"])
        normalised = self._normalised(weights["input_layernorm"] / level)
        (projected,) = self._products(normalised, asking * level)

        level = _level(inputs["attended"], weights["o_proj"])
        attended = self._op("Mul", self._attention(layer, projected), self._constant(1 / level))
        self._add(*self._products(attended, weights["o_proj"] * level))

        level = _level(inputs["narrow"], weights["up_proj"])
        wide_level = _level(inputs["wide"], weights["down_proj"])
        gate, up = self._products(
            self._normalised(weights["post_attention_layernorm"] / level),
            weights["gate_proj"] * level,
            weights["up_proj"] * level / wide_level[:, None],
        )
        wide = self._op("Mul", self._op("QuickGelu", gate, alpha=1.0, domain=_CONTRIB), up)
        self._add(*self._products(wide, weights["down_proj"] * wide_level))
        if layer in TAPS:
            self._normalised(np.ones(WIDTH, np.float32), f"states{layer}")

    def model(self) -> ModelProto:
        def declared(names: list[str], kind: int = TensorProto.FLOAT) -> list[Any]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        cache = [f"{part}{layer}" for layer in range(LAYERS) for part in ("keys", "values")]
        inputs = declared(["vectors", "cos", "sin", "mask", *cache])
        inputs += declared(["places", "split"], TensorProto.INT64)
        outputs = [f"new_{name}" for name in cache] + [f"states{layer}" for layer in TAPS]
        outputs += [f"attention{layer}" for layer in POINTING]
        graph = helper.make_graph(self._nodes, "reader", inputs, declared(outputs), self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def _attention(self, layer: int, projected: str) -> str:
        """The cache is read where it lies: joining it to the new keys would copy it."""
        sizes = self._constant(np.array([HEADS, KEY_HEADS, KEY_HEADS]) * HEAD_WIDTH)
        queries, keys, values = self._split(projected, sizes, 3)
        if layer in ROTARY:
            queries, keys = self._rotated(queries), self._rotated(keys)
        keys = self._shaped(keys, -1, KEY_HEADS, HEAD_WIDTH, name=f"new_keys{layer}")
        values = self._shaped(values, -1, KEY_HEADS, HEAD_WIDTH, name=f"new_values{layer}")
        queries = self._swapped(self._shaped(queries, -1, HEADS, HEAD_WIDTH))
        queries = self._shaped(queries, KEY_HEADS, -1, HEAD_WIDTH)
        scores = [self._by_head(queries, each, transB=1) for each in (f"keys{layer}", keys)]
        joined = self._op("Concat", *scores, axis=-1)
        attention = self._op(
            "Softmax", self._op("Add", joined, "mask"), axis=-1, name=f"attention{layer}"
        )
        on_cache, on_new = self._split(attention, "split", 2)
        parts = self._by_head(on_cache, f"values{layer}"), self._by_head(on_new, values)
        attended = self._shaped(self._op("Add", *parts), HEADS, -1, HEAD_WIDTH)
        return self._shaped(self._swapped(attended), -1, WIDTH)

    def _products(self, rows: str, *weights: Floats) -> list[str]:
        width = weights[0].shape[1]
        mixed = self._op("MatMul", self._shaped(rows, -1, _BLOCK), self._hadamard)
        mixed = self._shaped(mixed, -1, width)
        peak = self._op("ReduceMax", self._op("Abs", mixed), self._constant(np.array([-1])))
        step = self._op("Mul", peak, self._constant(np.float32(1 / 127)))
        integers = self._op("QuantizeLinear", self._op("Div", mixed, step), self._one, self._zero)
        products = []
        for weight in weights:
            weight = (weight.reshape(-1, _BLOCK) @ _HADAMARD).reshape(-1, width)
            scale = np.abs(weight).max(1) / _WEIGHT_RANGE
            stored = self._stored(np.rint(weight / scale[:, None]).astype(np.int8).T)
            operands = integers, stored, self._one, self._constant(scale), self._zero
            product = self._op("MatMulIntegerToFloat", *operands, domain=_CONTRIB)
            products.append(self._op("Mul", product, step))
        return products

    def _add(self, change: str) -> None:
        self._states = self._op("Add", self._states, change)

    def _normalised(self, gain: Floats, name: str = "") -> str:
        operands = self._states, self._constant(gain)
        return self._op("SimplifiedLayerNormalization", *operands, epsilon=EPSILON, name=name)

    def _rotated(self, rows: str) -> str:
        batch = self._op("Unsqueeze", rows, self._constant(np.array([0])))
        return self._op("RotaryEmbedding", batch, "places", "cos", "sin", domain=_CONTRIB)

    def _by_head(self, rows: str, by_token: str, **options: Any) -> str:
        return self._op("FusedMatMul", rows, by_token, domain=_CONTRIB, transBatchB=1, **options)

    def _swapped(self, rows: str) -> str:
        return self._op("Transpose", rows, perm=[1, 0, 2])

    def _shaped(self, rows: str, *shape: int, name: str = "") -> str:
        return self._op("Reshape", rows, self._constant(np.array(shape)), name=name)

    def _split(self, rows: str, sizes: str, count: int) -> list[str]:
        names = [f"node{len(self._nodes)}.{part}" for part in range(count)]
        self._nodes.append(helper.make_node("Split", [rows, sizes], names, axis=-1))
        return names

    def _op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def _constant(self, array: Any) -> str:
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


def _level(samples: Floats, weight: Floats) -> Floats:
    """What to divide each channel by, so that inputs and weights share its unevenness.

    Powers of two, so that every machine finds the same ones.
    """
    energy = np.square(samples).mean(0)
    ratio = (energy + 0.1 * np.median(energy)) / (np.square(weight).mean(0) + 1e-12)
    level: Floats = np.exp2(np.rint(np.log2(ratio / np.median(ratio)) / 4))
    return level

"""The tensors of a safetensors file, read one at a time."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    """Those whose names start with `prefix`."""

    file: Any
    prefix: str = ""

    def __getitem__(self, name: str) -> Floats:
        tensor: Floats = self.file.get_tensor(self.prefix + name)
        return tensor

    def under(self, name: str) -> "Weights":
        return Weights(self.file, f"{self.prefix}{name}.")

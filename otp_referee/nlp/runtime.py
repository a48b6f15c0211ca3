"""A prepared transformer on ONNX Runtime: word pieces in, one state a piece out."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial, wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from otp_referee.base.errors import RefereeError
from otp_referee.base.pretrained import Model

Floats = NDArray[np.float32]
Loaded = TypeVar("Loaded")


@dataclass
class Settings:
    """Read when a model is first used. A pass gains little from more threads."""

    device: str = "cpu"
    threads: int = min(4, max(1, (os.cpu_count() or 1) // 4))
    # Start sooner and run slower, when a process has only one question to answer.
    one_question: bool = False


settings = Settings()


def loaded_once(load: Callable[..., Loaded]) -> Callable[..., Loaded]:
    """Like `cache`, but a second thread waits for the first instead of loading a copy."""
    lock, remembered = threading.Lock(), cache(load)

    @wraps(load)
    def get(*arguments: Any) -> Loaded:
        with lock:
            return remembered(*arguments)

    return get


class Transformer:
    def __init__(self, model: Model) -> None:
        from otp_referee.nlp.pieces import Cutter

        providers = _providers(settings.device)
        with model.loading() as folder:
            self.cut = Cutter(folder)
            table = np.load(folder / "pieces.npy", mmap_mode="r")
            layout = table.dtype, "r", table.offset, table.shape
            # Mapped anew for each pass: a lasting map would hold every page that a long tale met.
            self._table = partial(np.memmap, str(folder / "pieces.npy"), *layout)
            self._session = _session(str(folder / "model.onnx"), providers)

    def states(self, pieces: list[int]) -> Floats:
        inputs = {"pieces": self._table()[pieces].astype(np.float32)[None]}
        states: Floats = self._session.run(None, inputs)[0][0]
        return states


def _providers(device: str) -> list[Any]:
    import onnxruntime

    kind, _, number = device.partition(":")
    if kind == "cpu":
        return ["CPUExecutionProvider"]
    if kind != "cuda" or not (number or "0").isdecimal():
        raise RefereeError(f"unknown device “{device}”: use cpu, cuda or cuda:N")
    if "CUDAExecutionProvider" not in onnxruntime.get_available_providers():
        raise RefereeError(f"device {device} needs an NVIDIA GPU and onnxruntime-gpu")
    return [("CUDAExecutionProvider", {"device_id": int(number or 0)}), "CPUExecutionProvider"]


def _session(path: str, providers: list[Any]) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = settings.threads
    # Idle threads would take the cores from the other model, and from speech recognition.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if settings.one_question:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.disable_prepacking", "1")
    return onnxruntime.InferenceSession(path, options, providers=providers)

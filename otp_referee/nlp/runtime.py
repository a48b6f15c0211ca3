"""A prepared transformer on ONNX Runtime: word pieces in, one state a piece out."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from otp_referee.base.downloads import Model
from otp_referee.base.errors import RefereeError

Floats = NDArray[np.float32]
Loaded = TypeVar("Loaded")


@dataclass
class Settings:
    """Read when a model is first used. 0 threads leaves the choice to ONNX Runtime."""

    device: str = "cpu"
    threads: int = 0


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
        from tokenizers import Tokenizer

        providers = _providers(settings.device)
        with model.loading() as folder, ThreadPoolExecutor(1) as beside:
            tokenizer = beside.submit(Tokenizer.from_file, str(folder / "tokenizer.json"))
            self._pieces = np.load(folder / "pieces.npy", mmap_mode="r")
            self._session = _session(str(folder / "model.onnx"), providers)
            self.tokenizer = tokenizer.result()

    def states(self, pieces: list[int]) -> Floats:
        inputs = {"pieces": self._pieces[pieces].astype(np.float32)[None]}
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
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=providers)

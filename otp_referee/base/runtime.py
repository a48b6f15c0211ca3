"""ONNX Runtime, set up in one way for every model."""

import os
from pathlib import Path
from typing import Any

_MOST_THREADS = 6  # past that, a short pass waits on memory and not on the cores


def usual_threads() -> int:
    return min(_MOST_THREADS, os.cpu_count() or 1)


def session(graph: Path, threads: int) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads
    # Idle threads would take the cores from other tables, and from other models.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # No two passes have the same shape, so plans for one would only pile up.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])

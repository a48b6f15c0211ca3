"""What a token costs, against the bare integer products: python -m benchmarks.reader"""

import json
import tempfile
import time
from pathlib import Path

import onnxruntime

from benchmarks.narration import narration
from otp_referee import Models, Referee
from otp_referee.nlp.catalogue import READER
from otp_referee.nlp.reader import Reader

_SENTENCES = 100


class _Profiled(Models):
    def __init__(self, folder: str) -> None:
        super().__init__()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self.threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/reader"
        self.session = onnxruntime.InferenceSession(READER.folder() / "model.onnx", options)

    def _load_reader(self) -> Reader:
        return Reader(READER.folder(), self.session)


def main() -> None:
    sentences = narration("fr")[:_SENTENCES]
    with tempfile.TemporaryDirectory() as folder:
        models = _Profiled(folder)
        referee = Referee("fr", models=models)
        referee.warm_up()
        start = time.perf_counter()
        for sentence in sentences:
            referee.hear(sentence)
        whole = time.perf_counter() - start
        events = json.loads(Path(models.session.end_profiling()).read_bytes())
    products = [e for e in events if e.get("args", {}).get("op_name") == "MatMulIntegerToFloat"]
    bare = sum(event["dur"] for event in products) / 1e6
    tokens = sum(referee.tale.reading(told.index).tokens for told in referee.tale)
    print(
        f"a token, verdict included: {1e3 * whole / tokens:.1f} ms, "
        f"{whole / bare:.2f} times its integer products"
    )


if __name__ == "__main__":
    main()

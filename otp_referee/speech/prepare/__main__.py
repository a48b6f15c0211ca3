"""Prepare Parakeet: SOURCE FOLDER."""

import json
import re
import sys
from pathlib import Path

import numpy as np
from safetensors import safe_open

from otp_referee.base.integer_graph import WEIGHTS_FILE
from otp_referee.speech.prepare.decoder import Joiner, Predictor
from otp_referee.speech.prepare.encoder import Encoder
from otp_referee.speech.prepare.weights import Weights

# The pieces of other alphabets go, and so do those of control, which have angle brackets.
_LATIN = re.compile("[ -;?-\xffœŒ€▁]+")


def prepare(source: Path, folder: Path) -> None:
    numbers = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    pieces = {number: piece for piece, number in numbers.items() if _LATIN.fullmatch(piece)}
    pieces[len(numbers)] = ""  # The blank, which says that a frame starts no piece.
    kept = np.array(sorted(pieces))
    (folder / "pieces.json").write_text(json.dumps([pieces[n].replace("▁", " ") for n in kept]))
    with (
        safe_open(source / "model.safetensors", "numpy") as file,
        (folder / WEIGHTS_FILE).open("wb") as store,
    ):
        weights = Weights(file)
        for model in (
            Encoder(store).model(weights),
            Predictor(store).model(weights, kept),
            Joiner(store).model(weights, kept),
        ):
            (folder / f"{model.graph.name}.onnx").write_bytes(model.SerializeToString())


if __name__ == "__main__":
    prepare(Path(sys.argv[1]), Path(sys.argv[2]))

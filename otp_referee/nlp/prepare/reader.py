"""Prepare the reader: SOURCE FOLDER. SOURCE holds the tokenizer, and a file for each tensor."""

import shutil
import sys
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from otp_referee.base.integer_graph import WEIGHTS_FILE
from otp_referee.nlp.prepare.floating import run_layer
from otp_referee.nlp.prepare.graph import Graph
from otp_referee.nlp.shape import INSTRUCTION, LAYERS, WIDTH, Floats, widened

# It shows which channels run high, so any prose would do. The tests read it again, in integers.
SAMPLE = (
    "The old king died that winter, and his daughter took the crown.\n"
    "so then um the frog jumps in the well and finds a key\n"
    "“Where are you going with my three geese?” cried Wenna.\n"
    "Card: Stolen Goods\nSaid?\n"
    "Il était une fois un meunier qui n'avait qu'un âne, et l'âne était boiteux.\n"
    "« Où vas-tu ? » demanda le loup.\n"
    "Elle a perdu sa bague ; alors, elle pleure, elle cherche partout !\n"
    "Trois jours passent, et du coup personne ne sait plus où est le château.\n"
    "At dawn the king rode out to hunt, though nobody had seen a deer for forty years.\n"
)


def _weights(source: Path, layer: int) -> dict[str, Floats]:
    weights = {}
    for file in source.glob(f"model.layers.{layer}.*.weight"):
        name, flat = file.name.split(".")[-2], widened(np.fromfile(file, np.uint16))
        shape = (-1,) if "norm" in name else (WIDTH, -1) if name == "down_proj" else (-1, WIDTH)
        weights[name] = flat.reshape(shape)
    return weights


def prepare(source: Path, folder: Path) -> None:
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    shutil.copyfile(source / "model.embed_tokens.weight", folder / "tokens.bin")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    opening, sample = (
        tokenizer.encode(text, add_special_tokens=False).ids for text in (INSTRUCTION, SAMPLE)
    )
    table = np.memmap(folder / "tokens.bin", np.uint16, "r").reshape(-1, WIDTH)
    states, cache = widened(table[opening + sample]), []
    with (folder / WEIGHTS_FILE).open("wb") as store:
        graph = Graph(store)
        for layer in range(LAYERS):
            weights = _weights(source, layer)
            states, keys, values, inputs = run_layer(layer, weights, states)
            # The first token runs thousands of times higher than any other, so the instruction
            # is only ever read here, in floating point.
            cache.append([keys[: len(opening)], values[: len(opening)]])
            graph.add_layer(layer, weights, {k: v[len(opening) :] for k, v in inputs.items()})
    (folder / "model.onnx").write_bytes(graph.model().SerializeToString())
    np.save(folder / "opening.npy", cache)
    np.save(folder / "sample.npy", states[len(opening) :])


if __name__ == "__main__":
    prepare(Path(sys.argv[1]), Path(sys.argv[2]))

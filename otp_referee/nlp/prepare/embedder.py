"""Prepare the embedder for ONNX Runtime: SOURCE FOLDER.

The table of word pieces, most of the model's weight, is cut to the Latin script and saved apart,
to be mapped from disk. The layers run in 8-bit integers.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch

from otp_referee.nlp.pieces import save_cutter
from otp_referee.nlp.prepare.quantise import quantise

_LATIN = re.compile("[\x20-\xffœŒŸ▁‘’“”–—…€]+")
# Only shows which channels run high, so any prose would do.
_CALIBRATION = (
    ("The old king died that winter, and his daughter took the crown.", "He rode out at dawn."),
    ("Il était une fois un meunier qui n'avait qu'un âne.", "« Où vas-tu ? » demanda le loup."),
    ("so then um the frog jumps in the well and finds a key", "This sentence mentions: Key."),
    ("Elle a perdu sa bague ; alors, elle pleure, elle cherche partout !", "Trois jours passent."),
)


class _FromPieces(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, pieces: Any) -> Any:
        return self.model(inputs_embeds=pieces).last_hidden_state


def _load_embedder(source: Path) -> tuple[Any, Any]:
    from sentence_transformers import SentenceTransformer

    options = {"attn_implementation": "eager"}
    model = SentenceTransformer(str(source), device="cpu", model_kwargs=options)[0].auto_model
    model.pooler = None
    return model.embeddings.word_embeddings, _FromPieces(model)


def _samples(table: Any, source: Path) -> list[Any]:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(source)
    return [table(tokenizer(*pair, return_tensors="pt")["input_ids"]) for pair in _CALIBRATION]


def _save_pieces(table: Any, source: Path, folder: Path) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    # The special pieces come first, so they keep their numbers.
    kept = [n for n, (piece, _) in enumerate(vocabulary) if _LATIN.fullmatch(piece)]
    tokenizer["model"]["vocab"] = [vocabulary[n] for n in kept]
    save_cutter(tokenizer, folder)
    np.save(folder / "pieces.npy", table.weight.detach().numpy()[kept].astype(np.float16))


def _save_graph(network: Any, sample: Any, folder: Path) -> None:
    draft = folder / "draft.onnx"
    torch.onnx.export(
        network,
        (sample,),
        draft,
        dynamo=False,
        opset_version=20,
        input_names=["pieces"],
        dynamic_axes={"pieces": {1: "length"}},
    )
    # Fold the constants now rather than at each start. This level suits every processor.
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(folder / "model.onnx")
    options.add_session_config_entry(
        "session.optimized_model_external_initializers_file_name", "weights.bin"
    )
    onnxruntime.InferenceSession(str(draft), options, providers=["CPUExecutionProvider"])
    draft.unlink()


if __name__ == "__main__":
    source, folder = map(Path, sys.argv[1:])
    table, network = _load_embedder(source)
    _save_pieces(table, source, folder)
    samples = _samples(table, source)
    quantise(network.eval(), samples)
    _save_graph(network, samples[0].detach(), folder)

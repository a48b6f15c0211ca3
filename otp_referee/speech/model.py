"""Whisper's weights, converted once for faster-whisper."""

from pathlib import Path

from otp_referee.base.downloads import fetch_files
from otp_referee.base.pretrained import Model, run_builder

_REPO = "openai/whisper-small"
_REVISION = "973afd24965f72e36ca33b3055d56a652f456b4d"
_KEPT = ("tokenizer.json", "preprocessor_config.json")
_FILES = {
    "added_tokens.json": "9715fd2243b6f06a5858b5e32950d2853f73dd5bc201aafcf76f5082a2d8acd1",
    "config.json": "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
    "generation_config.json": "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53",
    "merges.txt": "2df2990a395e35e8dfbc7511e08c12d56018d8d04691e0133e5d63b21e154dc6",
    "model.safetensors": "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
    "normalizer.json": "bf1c507dc8724ca9cf9903640dacfb69dae2f00edee4f21ceba106a7392f26dd",
    "preprocessor_config.json": "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666",
    "special_tokens_map.json": "e67ae3a0aaa99abcd9f187138e12db1f65c16a14761c50ef10eef2c174a7a691",
    "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
    "tokenizer_config.json": "2a4c4281cf9f51ac6ccc406fdc711a087afe6530f671fa7b80953edc498275ce",
    "vocab.json": "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
}


def _build(source: Path, folder: Path) -> None:
    fetch_files(_REPO, _REVISION, _FILES, source)
    run_builder(
        "ctranslate2.converters.transformers",
        *("--model", source, "--output_dir", folder / "whisper"),
        *("--quantization", "int8", "--copy_files", *_KEPT),
    )


WHISPER = Model("whisper", f"{_REVISION[:8]}-1", _REPO, "Apache-2.0", 971, _build)

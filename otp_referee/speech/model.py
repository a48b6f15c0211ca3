"""Whisper's weights, converted once for faster-whisper."""

import shutil
from pathlib import Path

from otp_referee.base.downloads import Model, fetch_files, run_builder

_REPO = "openai/whisper-small"
_REVISION = "973afd24965f72e36ca33b3055d56a652f456b4d"
_KEPT = ("tokenizer.json", "preprocessor_config.json")
_FILES = (
    *_KEPT,
    "added_tokens.json",
    "config.json",
    "generation_config.json",
    "merges.txt",
    "model.safetensors",
    "normalizer.json",
    "special_tokens_map.json",
    "tokenizer_config.json",
    "vocab.json",
)


def _build(folder: Path) -> None:
    source = folder / "source"
    fetch_files(_REPO, _REVISION, _FILES, source)
    run_builder(
        "ctranslate2.converters.transformers",
        *("--model", source, "--output_dir", folder / "whisper"),
        *("--quantization", "int8", "--copy_files", *_KEPT),
    )
    shutil.rmtree(source)


WHISPER = Model("whisper", f"{_REVISION[:8]}-1", _REPO, "Apache-2.0", 971, _build)

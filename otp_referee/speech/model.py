"""Parakeet: where its weights come from, and its measurements."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from otp_referee.base.downloads import fetch_files
from otp_referee.base.pretrained import Model, run_builder

_REPO = "nvidia/parakeet-tdt-0.6b-v3"
_REVISION = "541d1f99c6b0c3cd0b11a95167540bb8edefd82b"
_FILES = {
    "tokenizer.json": "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91",
    "model.safetensors": "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11",
}

FRAME = 0.08  # seconds of sound for each row that the encoder gives
MOST_FRAMES = 320  # the graph holds its positions ready for so many
DECODER_WIDTH = 640


@cache
def is_installed() -> bool:
    """Whether the `speech` extra is."""
    return find_spec("silero_vad") is not None


def _build(downloads: Path, folder: Path) -> None:
    fetch_files(_REPO, _REVISION, _FILES, downloads)
    run_builder("otp_referee.speech.prepare", downloads, folder)


PARAKEET = Model("parakeet", f"{_REVISION[:8]}-1", _REPO, "CC-BY-4.0", 2509, _build)

"""The pretrained models, each pinned by revision or checksum."""

import shutil
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from otp_referee.base.downloads import Model, fetch_files, run_builder

_TOKENIZER = ("tokenizer.json", "tokenizer_config.json")


def _transformer(
    name: str, repo: str, revision: str, licence: str, megabytes: int, *extra_files: str
) -> Model:
    def build(folder: Path) -> None:
        files = "config.json", "model.safetensors", *_TOKENIZER, *extra_files
        fetch_files(repo, revision, files, folder / "source")
        run_builder("otp_referee.nlp.export", name, folder / "source", folder)
        shutil.rmtree(folder / "source")

    return Model(name, f"{revision[:8]}-2", repo, licence, megabytes, build)


ENCODER = _transformer(
    "encoder",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    "MIT",
    574,
)
EMBEDDER = _transformer(
    "embedder",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "Apache-2.0",
    480,
    "modules.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
)


def _fetch_pipeline(name: str, checksum: str, folder: Path) -> None:
    import asyncio

    from rattler import Channel
    from rattler.networking.client import Client
    from rattler.package_streaming import download_and_extract

    url = f"{Channel('conda-forge').base_url}noarch/spacy-model-{name}-3.8.0-pyhd8ed1ab_0.conda"
    asyncio.run(download_and_extract(Client(), url, folder / "source", bytes.fromhex(checksum)))
    (folder / "source/site-packages" / name / f"{name}-3.8.0").rename(folder / "pipeline")
    shutil.rmtree(folder / "source")


def _pipeline(name: str, licence: str, megabytes: int, checksum: str) -> Model:
    build = partial(_fetch_pipeline, name, checksum)
    return Model(name, "3.8.0", f"spaCy's {name}", licence, megabytes, build)


PIPELINES = {
    "en": _pipeline(
        "en_core_web_md",
        "MIT",
        30,
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    ),
    "fr": _pipeline(
        "fr_core_news_md",
        "LGPL-LR",
        40,
        "39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab",
    ),
}


def is_installed(model: Model) -> bool:
    """Whether the user already has this spaCy pipeline as a package."""
    return model in PIPELINES.values() and find_spec(model.name) is not None


def fetch_for(lang: str) -> None:
    """Fetch now, with its progress in sight, whatever refereeing in `lang` still lacks."""
    for model in (ENCODER, EMBEDDER, PIPELINES[lang]):
        if not is_installed(model):
            model.folder()

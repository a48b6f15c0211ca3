"""The pretrained models, each pinned by revision or checksum."""

import csv
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from otp_referee.base.downloads import fetch, fetch_files, hub_url
from otp_referee.base.pretrained import Model, run_builder

_READER = "HuggingFaceTB/SmolLM3-3B", "fcdab600285a1a9288ed2b08a38e2499bb9cca79"
_READER_TOKENIZER = "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"
# Where each tensor in use lies in the model's first file, and its digest.
_READER_TENSORS = Path(__file__).with_name("reader_tensors.csv")
_EMBEDDER = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
_EMBEDDER_FILES = {
    "1_Pooling/config.json": "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23",
    "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    "modules.json": "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460",
    "sentence_bert_config.json": "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f",
    "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    "tokenizer_config.json": "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b",
}


def _build_reader(downloads: Path, folder: Path) -> None:
    fetch_files(*_READER, {"tokenizer.json": _READER_TOKENIZER}, downloads)
    url = hub_url(*_READER, "model-00001-of-00002.safetensors")
    for tensor in csv.DictReader(_READER_TENSORS.read_text("utf-8").splitlines()):
        span = int(tensor["start"]), int(tensor["stop"])
        fetch(url, downloads / tensor["name"], sha256=tensor["sha256"], span=span)
    run_builder("otp_referee.nlp.prepare.reader", downloads, folder)


def _build_embedder(downloads: Path, folder: Path) -> None:
    fetch_files(*_EMBEDDER, _EMBEDDER_FILES, downloads)
    run_builder("otp_referee.nlp.prepare.embedder", downloads, folder)


READER = Model("reader", f"{_READER[1][:8]}-1", _READER[0], "Apache-2.0", 3668, _build_reader)
EMBEDDER = Model(
    "embedder", f"{_EMBEDDER[1][:8]}-2", _EMBEDDER[0], "Apache-2.0", 480, _build_embedder
)


def _fetch_pipeline(name: str, checksum: str, downloads: Path, folder: Path) -> None:
    from rattler import Channel
    from rattler.package_streaming import extract

    package = f"spacy-model-{name}-3.8.0-pyhd8ed1ab_0.conda"
    url = f"{Channel('conda-forge').base_url}noarch/{package}"
    with TemporaryDirectory(dir=folder) as unpacked:
        extract(fetch(url, downloads / package, sha256=checksum), Path(unpacked))
        Path(unpacked, "site-packages", name, f"{name}-3.8.0").rename(folder / "pipeline")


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

"""The pretrained models, each pinned by revision or checksum."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from otp_referee.base.downloads import fetch, fetch_files
from otp_referee.base.pretrained import Model, run_builder

_ENCODER_FILES = {
    "config.json": "4e4430c95100d613df80fa01276f231931e1b535557cf62fbb3cc50323e50cca",
    "model.safetensors": "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e",
    "tokenizer.json": "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810",
    "tokenizer_config.json": "df9fd3a4482cc4a866788244824573fab8e74dadd1609d4f0e5997f9e96921dc",
}
_EMBEDDER_FILES = {
    "1_Pooling/config.json": "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23",
    "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    "modules.json": "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460",
    "sentence_bert_config.json": "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f",
    "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    "tokenizer_config.json": "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b",
}


def _transformer(
    name: str, repo: str, revision: str, licence: str, megabytes: int, files: dict[str, str]
) -> Model:
    def build(downloads: Path, folder: Path) -> None:
        fetch_files(repo, revision, files, downloads)
        run_builder("otp_referee.nlp.export", name, downloads, folder)

    return Model(name, f"{revision[:8]}-2", repo, licence, megabytes, build)


ENCODER = _transformer(
    "encoder",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    "MIT",
    574,
    _ENCODER_FILES,
)
EMBEDDER = _transformer(
    "embedder",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "Apache-2.0",
    480,
    _EMBEDDER_FILES,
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


def fetch_for(lang: str) -> None:
    """Fetch now, with its progress in sight, whatever refereeing in `lang` still lacks."""
    for model in (ENCODER, EMBEDDER, PIPELINES[lang]):
        if not is_installed(model):
            model.folder()

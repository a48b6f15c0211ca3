"""The one owner of the loaded models."""

import re
import threading
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import import_lightly
from otp_referee.base.languages import tell
from otp_referee.base.runtime import session, usual_threads
from otp_referee.base.text import excerpt
from otp_referee.nlp.catalogue import EMBEDDER, PIPELINES, READER, is_installed

if TYPE_CHECKING:
    from otp_referee.nlp.embedder import Embedder
    from otp_referee.nlp.parser import Parser
    from otp_referee.nlp.reader import Reader

Loaded = TypeVar("Loaded")

_UNUSED_PIPES = ["ner", "lemmatizer", "senter", "tokenizer"]


class Models:
    """Each is fetched and loaded on first use. Any number of referees and threads may share them.

    `device`, for the reader, is "cpu", "cuda" or "cuda:N".
    `threads` is how many one pass may use.
    """

    def __init__(self, device: str = "cpu", threads: int | None = None) -> None:
        if not re.fullmatch(r"cpu|cuda(:[0-9]+)?", device):
            raise RefereeError(tell("errors.device", device=excerpt(device)))
        self.device = device
        self.threads = threads or usual_threads()
        self._loaded: dict[str, Any] = {}
        self._loading: dict[str, threading.Lock] = {}

    @property
    def reader(self) -> "Reader":
        return self._once("reader", self._load_reader)

    @property
    def embedder(self) -> "Embedder":
        return self._once("embedder", self._load_embedder)

    def parser(self, lang: str) -> "Parser":
        return self._once(lang, partial(_load_parser, lang))

    def fetch(self, lang: str) -> None:
        """Fetch now whatever `lang` still lacks, so that no later ruling needs the network."""
        for model in (READER, EMBEDDER, PIPELINES[lang]):
            if not is_installed(model):
                model.folder()

    def _once(self, name: str, load: Callable[[], Loaded]) -> Loaded:
        """A second thread waits for the first, instead of loading a copy."""
        with self._loading.setdefault(name, threading.Lock()):
            if name not in self._loaded:
                self._loaded[name] = load()
        loaded: Loaded = self._loaded[name]
        return loaded

    def _load_reader(self) -> "Reader":
        from otp_referee.nlp.reader import Reader

        if self.device == "cpu":
            with READER.loading() as folder:
                return Reader(folder, session(folder / "model.onnx", self.threads))
        import torch

        from otp_referee.nlp.torch_session import TorchSession

        if int(self.device.partition(":")[2] or 0) >= torch.cuda.device_count():
            raise RefereeError(tell("errors.no_gpu", device=self.device))
        with READER.loading() as folder:
            return Reader(folder, TorchSession(folder / "model.onnx", self.device))

    def _load_embedder(self) -> "Embedder":
        from otp_referee.nlp.embedder import Embedder

        with EMBEDDER.loading() as folder:
            return Embedder(folder, session(folder / "model.onnx", 1))


def shared_models(device: str = "cpu", threads: int | None = None) -> Models:
    """One copy for the whole process, which every referee gets unless it is given another."""
    with _sharing:
        return _shared(device, threads)


_shared, _sharing = cache(Models), threading.Lock()


def _load_parser(lang: str) -> "Parser":
    from otp_referee.nlp.parser import Parser

    model = PIPELINES[lang]
    with warnings.catch_warnings(action="ignore"):
        spacy = import_lightly("spacy")

        if is_installed(model):
            return Parser(spacy.load(model.name, exclude=_UNUSED_PIPES), lang)
        with model.loading() as folder:
            return Parser(spacy.load(folder / "pipeline", exclude=_UNUSED_PIPES), lang)

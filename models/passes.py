"""The transformers' passes, kept on disk, so that a second training takes minutes."""

import os
import pickle
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

import numpy as np

from otp_referee.lexicon.grammar import DATA, fingerprint
from otp_referee.nlp import catalogue, embedder, encoder, parser, runtime
from otp_referee.story import memory

FOLDER = Path(__file__).parents[1] / "build" / "passes"
Item = TypeVar("Item")
Result = TypeVar("Result")


def remember_passes() -> None:
    runtime.settings.threads = 1  # `in_parallel` uses the cores better
    FOLDER.mkdir(parents=True, exist_ok=True)
    for module, model in ((encoder, catalogue.ENCODER), (embedder, catalogue.EMBEDDER)):
        transformer = module.transformer()
        file = FOLDER / f"{model.name}-{model.version}.sqlite"
        transformer.states = _remembering(transformer.states, file)


@contextmanager
def parses_remembered() -> Iterator[None]:
    """The stories are replayed several times, and parsing is most of a replay."""
    sources = [Path(parser.__file__), *DATA.glob("*/*.toml")]
    file = FOLDER / f"parses-{fingerprint(sources)}.pickle"
    known = pickle.loads(file.read_bytes()) if file.exists() else {}

    def parse(text: str, lang: str) -> list[parser.Word]:
        if (text, lang) not in known:
            known[text, lang] = parser.parse(text, lang)
        return known[text, lang]

    try:
        with patch.object(memory, "parse", parse):
            yield
    finally:
        file.write_bytes(pickle.dumps(known))


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def _remembering(run: Callable[[list[int]], np.ndarray], file: Path) -> Callable[..., np.ndarray]:
    store = sqlite3.connect(file, check_same_thread=False, isolation_level=None, timeout=60)
    store.executescript(
        "PRAGMA page_size = 32768; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
        "CREATE TABLE IF NOT EXISTS passes (key BLOB PRIMARY KEY, first BLOB, rest BLOB)"
    )
    lock = threading.Lock()

    def states(pieces: list[int]) -> np.ndarray:
        key = sha256(np.array(pieces).tobytes()).digest()[:16]
        with lock:
            row = store.execute("SELECT first, rest FROM passes WHERE key = ?", [key]).fetchone()
        if row is None:
            # The first piece barely varies, so half precision would blur it.
            fresh = run(pieces)
            row = fresh[0].tobytes(), fresh[1:].astype(np.float16).tobytes()
            with lock:
                store.execute("INSERT OR IGNORE INTO passes VALUES (?, ?, ?)", [key, *row])
        first = np.frombuffer(row[0], np.float32)
        return np.vstack([first, np.frombuffer(row[1], np.float16).reshape(-1, len(first))])

    return states

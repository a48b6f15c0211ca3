"""The reader's passes over the corpora, kept on disk, so that a run can stop and go on.

Passages that open alike are read as one tree: a tale is read once, whatever branches off it.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

import numpy as np

from otp_referee.nlp.reader import Reader
from otp_referee.nlp.shape import HEADS, POINTING, TAPS, WIDTH, Floats

FOLDER = Path(__file__).parents[1] / "build" / "passes"
_CHUNK = 256  # tokens in a pass
_JOB = 6_000  # characters of trees that one thread takes at a time


@dataclass(frozen=True)
class Passage:
    """`text`, read after the pieces of `context`. With `points`, its attention is kept too."""

    context: tuple[str, ...]
    text: str
    points: bool = False

    @cached_property
    def key(self) -> bytes:
        return sha256(repr((self.context, self.text, self.points)).encode()).digest()[:16]


@dataclass(eq=False)
class _Node:
    """A token of a tree. `path` lists the nodes that lead to it, and ends with itself."""

    token: int
    path: list[int]
    children: dict[int, int] = field(default_factory=dict)


class Passes:
    def __init__(self, reader: Reader, version: str) -> None:
        FOLDER.mkdir(parents=True, exist_ok=True)
        self.reader = reader
        self._lock = threading.Lock()
        self._store = sqlite3.connect(
            FOLDER / f"reader-{version}.sqlite", check_same_thread=False, timeout=300
        )
        self._store.executescript(
            "PRAGMA page_size = 65536; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS passes (key BLOB PRIMARY KEY, states BLOB, gaze BLOB)"
        )

    def states(self, passage: Passage) -> np.ndarray:
        """A row for each token, in half precision."""
        return self._column("states", passage).reshape(-1, len(TAPS) * WIDTH)

    def gaze(self, passage: Passage) -> Floats:
        """By token and head, the share of attention that went to each piece of the context."""
        shape = -1, len(POINTING) * HEADS, len(passage.context)
        return self._column("gaze", passage).reshape(shape).astype(np.float32)

    def missing(self, passages: Iterable[Passage]) -> list[Passage]:
        known = {key for (key,) in self._store.execute("SELECT key FROM passes")}
        return [each for each in dict.fromkeys(passages) if each.key not in known]

    def read(self, passages: Iterable[Passage]) -> None:
        jobs, start, tokens = list(_jobs(self.missing(passages))), time.monotonic(), 0
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for done, count in enumerate(pool.map(self._read_job, jobs), 1):
                tokens += count
                pace = tokens / (time.monotonic() - start)
                print(f"passes: {done} of {len(jobs)}, {pace:.0f} tokens a second", flush=True)

    def _column(self, name: str, passage: Passage) -> np.ndarray:
        query = f"SELECT {name} FROM passes WHERE key = ?"
        return np.frombuffer(self._store.execute(query, [passage.key]).fetchone()[0], np.float16)

    def _read_job(self, passages: Sequence[Passage]) -> int:
        pieces = {piece for each in passages for piece in (*each.context, each.text)}
        cut = {piece: self.reader.cut(piece).numbers for piece in pieces}
        nodes, paths = _tree(
            [[token for piece in (*p.context, p.text) for token in cut[piece]] for p in passages]
        )
        own = [path[-len(cut[p.text]) :] for p, path in zip(passages, paths, strict=True)]
        pointing = {n for p, ns in zip(passages, own, strict=True) if p.points for n in ns}
        states, attention = self._read_tree(nodes, pointing)
        rows = []
        for passage, numbers in zip(passages, own, strict=True):
            gaze = None
            if passage.points:
                *starts, end = accumulate((len(cut[piece]) for piece in passage.context), initial=0)
                shares = np.stack([attention[number][:, :end] for number in numbers])
                gaze = np.add.reduceat(shares, starts, -1).astype(np.float16).tobytes()
            rows.append((passage.key, states[numbers].tobytes(), gaze))
        with self._lock, self._store:
            self._store.executemany("INSERT OR IGNORE INTO passes VALUES (?, ?, ?)", rows)
        return len(nodes)

    def _read_tree(
        self, nodes: Sequence[_Node], pointing: set[int]
    ) -> tuple[np.ndarray, dict[int, Floats]]:
        """The nodes come depth first, so a chunk needs only its first node's path in the cache."""
        cache, opening = self.reader.opening, self.reader.opening.shape[2]
        states, attention = [], {}
        for start in range(0, len(nodes), _CHUNK):
            chunk = nodes[start : start + _CHUNK]
            column = np.zeros(len(nodes), int)
            in_sight = [*chunk[0].path[:-1], *range(start, start + len(chunk))]
            column[in_sight] = opening + np.arange(len(in_sight))
            sight = np.zeros((len(chunk), opening + len(in_sight)), bool)
            sight[:, :opening] = True
            for row, node in enumerate(chunk):
                sight[row, column[node.path]] = True
            read = self.reader.read([node.token for node in chunk], cache, sight)
            states.append(read.states.astype(np.float16))
            for row, node in enumerate(chunk):
                if start + row in pointing:
                    shares = np.concatenate([layer[:, row] for layer in read.attention])
                    attention[start + row] = shares[:, column[node.path]]
            if following := nodes[start + _CHUNK : start + _CHUNK + 1]:
                kept = [*range(opening), *column[following[0].path[:-1]]]
                cache = np.concatenate([cache, read.cache], 2).take(kept, 2)
        return np.concatenate(states), attention


def _tree(texts: Sequence[list[int]]) -> tuple[list[_Node], list[list[int]]]:
    """The nodes, depth first, and each text's path."""
    root, nodes, paths = _Node(-1, []), list[_Node](), dict[int, list[int]]()
    for place in sorted(range(len(texts)), key=texts.__getitem__):
        node = root
        for token in texts[place]:
            if token not in node.children:
                node.children[token] = len(nodes)
                nodes.append(_Node(token, [*node.path, len(nodes)]))
            node = nodes[node.children[token]]
        paths[place] = node.path
    return nodes, [paths[place] for place in range(len(texts))]


def _jobs(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Passages with the same first piece stay together."""
    trees: dict[str, list[Passage]] = {}
    for passage in passages:
        trees.setdefault((*passage.context, passage.text)[0], []).append(passage)
    job: list[Passage] = []
    for tree in trees.values():
        job += tree
        if sum(len(each.text) for each in job) >= _JOB:
            yield job
            job = []
    if job:
        yield job

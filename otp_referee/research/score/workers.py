"""Many stories at once: on threads, in processes or on a Dask cluster, and always in order.

A story is scored whole by one worker, pass by pass, so that its score cannot depend on its batch.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

from otp_referee.base.errors import RefereeError
from otp_referee.base.imports import needing, spare_torch
from otp_referee.base.languages import choose_user_language, tell, user_language
from otp_referee.research.io.columns import Story
from otp_referee.research.io.rows import Fields
from otp_referee.research.score.settings import Settings
from otp_referee.research.score.story import record_of

_MOST_THREADS = 4  # past that, Python's own share of the work holds them up
_AHEAD = 8  # stories in flight for each worker
_PATIENCE = 10  # seconds, for a scheduler to answer

Submit = Callable[[Story], Any]


@dataclass(frozen=True)
class Run:
    """With neither `workers` nor `scheduler`, a few threads share one copy of the models."""

    settings: Settings
    sentences: bool = False
    workers: int | None = None
    scheduler: str | None = None

    def records(self, stories: Iterable[Story]) -> Iterator[Fields]:
        if self.workers and self.scheduler:
            raise RefereeError(tell("research.error.workers_or_scheduler"))
        waiting = iter(stories)
        if (first := next(waiting, None)) is None:
            return
        with self._cluster(self.scheduler) if self.scheduler else self._here() as (submit, width):
            for future in _in_order(submit, chain([first], waiting), width * _AHEAD):
                record: Fields = future.result()
                if record["signature"] != self.settings.signature:
                    raise RefereeError(
                        tell("research.error.worker_signature", signature=record["signature"])
                    )
                yield record

    @contextmanager
    def _here(self) -> Iterator[tuple[Submit, int]]:
        pool: Executor
        if self.workers and self.workers > 1:
            width, context = self.workers, multiprocessing.get_context("spawn")
            pool = ProcessPoolExecutor(width, context, _start_worker)
        else:
            width = self.workers or min(_MOST_THREADS, os.cpu_count() or 1)
            pool = ThreadPoolExecutor(width)
        try:
            yield (lambda story: pool.submit(_work, self, user_language(), story)), width
            pool.shutdown()
        except BrokenExecutor:
            raise RefereeError(tell("research.error.worker_died")) from None
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    @contextmanager
    def _cluster(self, address: str) -> Iterator[tuple[Submit, int]]:
        dask = needing("distributed", "cluster")
        try:
            client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise RefereeError(tell("research.error.no_scheduler", address=address)) from None
        with client:
            try:
                client.wait_for_workers(1, timeout=6 * _PATIENCE)
                work = partial(_work, self, user_language())
                yield partial(client.submit, work, pure=False), sum(client.nthreads().values())
            except (TimeoutError, dask.KilledWorker, dask.client.CancelledError) as error:
                raise RefereeError(
                    tell("research.error.cluster", address=address, cause=error)
                ) from None


def _work(run: Run, reader_language: str, story: Story) -> Fields:
    """The models load on a worker's first story, and stay."""
    if user_language() != reader_language:
        choose_user_language(reader_language)
    # Processes side by side fill the cores, so each keeps its passes to one thread.
    settings = replace(run.settings, threads=1) if (run.workers or 0) > 1 else run.settings
    return record_of(story, settings, run.sentences)


def _in_order(submit: Submit, stories: Iterator[Story], ahead: int) -> Iterator[Any]:
    flying: deque[Any] = deque()
    try:
        for story in stories:
            flying.append(submit(story))
            while flying and (len(flying) >= ahead or flying[0].done()):
                yield flying.popleft()
    except RefereeError:  # the stories before a bad file still get their scores
        yield from flying
        raise
    yield from flying


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    spare_torch()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()

"""Passes side by side. They use the cores far better than one pass on several threads does."""

import threading
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial, wraps
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Other = TypeVar("Other")

_MOST_AT_ONCE = 4


def each(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    waiting = list(items)
    if len(waiting) < 2:
        return list(map(work, waiting))
    with ThreadPoolExecutor(_MOST_AT_ONCE) as pool:
        return list(pool.map(work, waiting))


def both(one: Callable[[], Result], other: Callable[[], Other]) -> tuple[Result, Other]:
    with ThreadPoolExecutor(1) as beside:
        second = beside.submit(other)
        return one(), second.result()


def shared(most: int) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Like `lru_cache`, but a second thread waits for the first instead of doing its work again."""

    def decorate(work: Callable[..., Result]) -> Callable[..., Result]:
        finding = threading.Lock()

        @lru_cache(most)
        def job(*arguments: Hashable) -> "tuple[threading.Lock, Callable[[], Result]]":
            return threading.Lock(), cache(partial(work, *arguments))

        @wraps(work)
        def result(*arguments: Hashable) -> Result:
            with finding:
                working, do = job(*arguments)
            with working:
                return do()

        return result

    return decorate

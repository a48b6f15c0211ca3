"""Passes side by side. They use the cores far better than one pass on several threads does."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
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

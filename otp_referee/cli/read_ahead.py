"""Keeps a second core busy when the next sentence is already there, as in a file."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from queue import Queue

from otp_referee.base.errors import RefereeError
from otp_referee.table.calls import hear_call
from otp_referee.transcript.sentence import Sentence


def read_ahead(sentences: Iterable[Sentence], lang: str) -> Iterator[Sentence]:
    """The same sentences, as soon, while a thread makes the longest pass of those to come."""
    coming = iter(sentences)
    if (first := next(coming, None)) is None:
        return
    yield first  # its verdict fetches and loads the models
    from otp_referee.referee.challenges.hearing import CONTEXT, last_in_context

    told = deque([] if hear_call(first.text, lang) else [first.text], CONTEXT + 1)
    queue: Queue[Sentence | BaseException | None] = Queue(maxsize=1)

    def read() -> None:
        try:
            for said in coming:
                queue.put(said)
                if not hear_call(said.text, lang):
                    told.append(said.text)
                    with suppress(RefereeError):  # its verdict meets the same error, and shows it
                        last_in_context(list(told))
            queue.put(None)
        except BaseException as error:
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    while (event := queue.get()) is not None:
        if isinstance(event, BaseException):
            raise event
        yield event

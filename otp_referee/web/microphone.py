"""The table's microphone: sound from the host's page, sentences into the tale."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.speech import Listener
from otp_referee.transcript.sentence import Sentence
from otp_referee.web.room import Room

# Seconds for which a tap lets the Storyteller finish their sentence.
_BREATH = 3.0


class Microphone:
    """`notify` tells the host's page of words that could not go into the tale."""

    def __init__(self, room: Room, rate: int, notify: Callable[[str], Awaitable[None]]) -> None:
        self._room, self._rate, self._notify = room, rate, notify
        self._breathing = asyncio.Event()
        self._breathing.set()
        self._listener: Listener | None = None
        self._writing: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        # Waiting for the next sentence blocks a thread for as long as the microphone is on.
        self._thread = ThreadPoolExecutor(1, f"microphone-{room.setup.code}")

    async def open(self) -> None:
        """Load Parakeet, which the first time means fetching it."""
        async with self._lock:
            await self._listen()

    async def hear(self, pcm: bytes) -> None:
        table = self._room.table
        async with self._lock:
            if not (table and table.state.hears_tale) or self._room.is_asking:
                self._cut()
                speaking = False
            else:
                listener = self._listener or await self._listen()
                await asyncio.to_thread(listener.push, pcm, self._rate)
                speaking = listener.speaking
        self._set_speaking(speaking)

    async def catch_up(self) -> None:
        """Wait until all that was said is in the tale."""
        if not self._writing:  # Parakeet is still loading, and has heard nothing.
            return
        with suppress(TimeoutError):
            await asyncio.wait_for(self._breathing.wait(), _BREATH)
        await self._drain()

    async def close(self) -> None:
        self._set_speaking(False)
        await self._drain()
        self._thread.shutdown(wait=False)

    async def _drain(self) -> None:
        async with self._lock:
            self._cut()
            writing = self._writing
        if writing:
            await asyncio.shield(writing)

    def _set_speaking(self, speaking: bool) -> None:
        if speaking == self._breathing.is_set():
            (self._breathing.clear if speaking else self._breathing.set)()
            self._room.clock.stir(speaking=speaking)
            self._room.changed()

    async def _listen(self) -> Listener:
        self._listener = await asyncio.to_thread(Listener, self._room.lang)
        self._writing = asyncio.create_task(self._write_down(self._listener, self._writing))
        return self._listener

    def _cut(self) -> None:
        """Closing a Listener is the one way to learn that it has given all that it heard."""
        if self._listener:
            self._listener.close()
            self._listener = None

    async def _write_down(self, listener: Listener, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier
        sentences = iter(listener)
        while sentence := await self._next(sentences):
            try:
                await self._room.say(sentence.text, start=sentence.start, end=sentence.end)
            except RefereeError as error:
                lang = self._room.lang
                await self._notify(
                    say(lang, "web.error.unwritten", text=sentence.text, cause=error)
                )

    async def _next(self, sentences: Iterator[Sentence]) -> Sentence | None:
        try:
            return await asyncio.wrap_future(self._thread.submit(next, sentences, None))
        except Exception as error:  # Taps wait for this task, and must not fail with it.
            await self._notify(say(self._room.lang, "web.error.deaf", cause=error))
            self._cut()
            return None

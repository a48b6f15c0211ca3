"""A page's microphone: its sound in, and sentences into the tale while it is the open one."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.speech import Listener
from otp_referee.transcript.sentence import Sentence
from otp_referee.web.room import Room


class Microphone:
    """`digest` is that of its page's token. `notify` tells that page of words that were lost."""

    def __init__(
        self, room: Room, digest: str, rate: int, notify: Callable[[str], Awaitable[None]]
    ) -> None:
        self.digest, self.draft = digest, ""
        self._room, self._rate, self._notify = room, rate, notify
        self._breathing = asyncio.Event()
        self._breathing.set()
        self._listener: Listener | None = None
        self._writing: asyncio.Task[None] | None = None
        self._is_closing = False
        # How long the tale was after this microphone's last sentence.
        self._told: int | None = None

    @property
    def is_ready(self) -> bool:
        return self._writing is not None and not self._writing.done()

    async def open(self) -> None:
        """Load the recogniser, which the first time means fetching it."""
        loop = asyncio.get_running_loop()

        def on_draft(text: str) -> None:
            loop.call_soon_threadsafe(self._show, text)

        self._listener = await asyncio.to_thread(Listener, self._room.lang, on_draft=on_draft)
        self._writing = asyncio.create_task(self._write_down(self._listener))

    async def hear(self, pcm: bytes) -> None:
        assert self._listener
        if self._room.open_microphone is self:
            self._listener.resume()
            await asyncio.to_thread(self._listener.push, pcm, self._rate)
        elif not self._listener.paused:
            self._listener.pause()
        self._set_speaking(self._listener.speaking)

    async def catch_up(self, breath: float) -> None:
        """Wait until all that was said is in the tale. A voice under way has `breath` seconds."""
        if not (self._listener and self._writing):
            return
        with suppress(TimeoutError):
            await asyncio.wait_for(self._breathing.wait(), breath)
        written = [] if self._is_closing else [asyncio.wrap_future(self._listener.catch_up())]
        await asyncio.wait([*written, self._writing], return_when=asyncio.FIRST_COMPLETED)

    async def close(self) -> None:
        self._is_closing = True
        self._set_speaking(False)
        if self._listener and self._writing:
            self._listener.close()
            await asyncio.shield(self._writing)

    def _show(self, draft: str) -> None:
        self.draft = draft
        self._room.changed()

    def _set_speaking(self, speaking: bool) -> None:
        if speaking == self._breathing.is_set():
            (self._breathing.clear if speaking else self._breathing.set)()
            self._room.clock.stir(speaking=speaking)
            self._room.changed()

    async def _write_down(self, listener: Listener) -> None:
        # Waiting for the next sentence blocks a thread for as long as the microphone is on.
        thread, sentences = ThreadPoolExecutor(1, "microphone"), iter(listener)
        try:
            while sentence := await asyncio.wrap_future(thread.submit(next, sentences, None)):
                await self._write(sentence)
        except Exception as error:  # Taps wait for this task, and must not fail with it.
            await self._notify(say(self._room.lang, "web.error.deaf", cause=error))
        finally:
            listener.close()
            thread.shutdown(wait=False)

    async def _write(self, sentence: Sentence) -> None:
        room = self._room
        try:
            # Each microphone has its own clock, so a gap after another's sentence means nothing.
            start = sentence.start if len(room.dealt_table.state.tale) == self._told else None
            teller = room.holder(self.digest)
            await room.say(sentence.text, teller, start=start, end=sentence.end)
            self._told, self.draft = len(room.dealt_table.state.tale), ""
        except RefereeError as error:
            lost = say(room.lang, "web.error.unwritten", text=sentence.text, cause=error)
            await self._notify(lost)

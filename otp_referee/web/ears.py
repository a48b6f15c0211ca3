"""The table's microphone: sound from the host's page, sentences into the tale."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.game import moves
from otp_referee.speech import Listener
from otp_referee.speech.sound import Resampler
from otp_referee.speech.voice import VoiceDetector
from otp_referee.table.calls import Call, hear_call
from otp_referee.transcript.sentence import Sentence
from otp_referee.web.room import Room

# Seconds for which a tap lets the Storyteller finish their sentence.
_BREATH = 3.0


class Ears:
    """`notify` tells the host's page of words that could not go into the tale."""

    def __init__(self, room: Room, rate: int, notify: Callable[[str], Awaitable[None]]) -> None:
        self._room, self._rate, self._notify = room, rate, notify
        self._resampler = Resampler(rate)
        self._voice: VoiceDetector | None = None
        self._voice_heard = False
        self._breathing = asyncio.Event()
        self._breathing.set()
        self._listener: Listener | None = None
        self._writing: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        # Waiting for the next sentence blocks a thread for as long as the microphone is on.
        self._thread = ThreadPoolExecutor(1, f"ears-{room.plan.code}")

    async def open(self) -> None:
        """Load Whisper, which the first time means fetching it."""
        self._voice = await asyncio.to_thread(VoiceDetector)
        async with self._lock:
            await self._listen()

    async def hear(self, pcm: bytes) -> None:
        table = self._room.table
        async with self._lock:
            # Talk during a vote, or after the end, is no part of the tale.
            if (
                not table
                or table.state.winner
                or (table.state.dispute and table.state.dispute.voters)
            ):
                self._cut()
                speaking = False
            else:
                listener = self._listener or await self._listen()
                speaking = await asyncio.to_thread(self._push, listener, pcm)
        self._set_speaking(speaking)

    async def catch_up(self, player: str | None) -> None:
        """Wait until all that was said is in the tale, lest a quick tap be ruled on too soon."""
        if not self._writing:  # Whisper is still loading, and has heard nothing.
            return
        self._room.tapped = player
        self._room.changed()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._breathing.wait(), _BREATH)
            await self._drain()
        finally:
            self._room.tapped = None
            self._room.changed()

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

    def _push(self, listener: Listener, pcm: bytes) -> bool:
        """Whether someone is speaking, which a Listener keeps to itself."""
        assert self._voice
        listener.push(pcm, self._rate)
        for samples in self._resampler(pcm):
            self._voice_heard |= bool(list(self._voice.hear(samples)))
        return self._voice_heard and not self._voice.quiet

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
                await self._add(sentence)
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

    async def _add(self, sentence: Sentence) -> None:
        teller, call = self._room.game.state.teller, hear_call(sentence.text, self._room.lang)
        if not call:
            await self._room.push(moves.Tell(teller, sentence.text, sentence.start, sentence.end))
        # Whoever says "I pass" and taps as well passes once.
        elif call is Call.PASS and self._room.tapped != teller:
            await self._room.push(moves.Pass(teller))

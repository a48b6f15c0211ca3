"""One table of the server: its setup, its game, and the pages that watch it.

All of it runs on the event loop, and hands the disk and the models to threads.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import told_in
from otp_referee.base.messages import say
from otp_referee.cards.card import Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.matching.matcher import Matcher, deck_matcher
from otp_referee.table.box import Box
from otp_referee.table.saved.folder import new_game_path
from otp_referee.table.settings import Settings
from otp_referee.table.table import Said, Table
from otp_referee.web import limits
from otp_referee.web.clock import Clock
from otp_referee.web.room_setup import RoomSetup, digest, new_token, write_setup

T = TypeVar("T")
# Seconds for which a tap lets the Storyteller finish their sentence, or only their word.
_BREATH, _WORD = 3.0, 0.3


class Lent(Protocol):
    """What a room needs of a `Microphone`."""

    digest: str
    draft: str

    @property
    def is_ready(self) -> bool: ...

    async def catch_up(self, breath: float) -> None: ...


@dataclass(eq=False)
class Guest:
    """An open page. With no `player`, it is the table screen, or someone who only looks in."""

    digest: str
    player: str | None
    is_onlooker: bool = False
    # While someone asks whether a card counts, what is said is not the tale.
    is_asking: bool = False
    # Set when the page has to be drawn again. A slow phone skips pictures, and holds up nobody.
    stale: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_host(self) -> bool:
        return self.player is None and not self.is_onlooker


class Room:
    def __init__(self, setup: RoomSetup, path: Path, table: Table | None, seed: int | None) -> None:
        self.setup, self.path, self.table = setup, path, table
        self.guests: list[Guest] = []
        self.clock = Clock()
        self.microphones: list[Lent] = []
        # First come, first served: whoever takes it first has their card down first (R15).
        self.turnstile = asyncio.Lock()
        # Whose tap waits for the microphone to catch up.
        self.tapped: str | None = None
        # For the words under way. It is compiled apart from the event loop.
        self.matcher: Matcher | None = None
        self.trouble: str | None = None
        self.closed = False
        self.last_seen = time.time()
        self._seed = seed
        # A thread of its own, so that no table queues behind another's ruling.
        self._referee = ThreadPoolExecutor(1, f"referee-{setup.code}")
        self._woken_for: object = None
        self._waking = 0
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def lang(self) -> str:
        return self.setup.choices.lang

    @property
    def waking(self) -> bool:
        return self._waking > 0

    @property
    def dealt_table(self) -> Table:
        if not self.table:
            raise self.setup.error("not_begun")
        return self.table

    @property
    def game_name(self) -> str:
        """That of the saved game on the table, or none in the lobby."""
        return Path(self.setup.game or "").stem

    @property
    def is_asking(self) -> bool:
        return any(guest.is_asking for guest in self.guests)

    @property
    def open_microphone(self) -> Lent | None:
        """The one that hears the tale: the Storyteller's own, or else the table screen's."""
        if not (self.table and self.table.state.hears_tale) or self.is_asking:
            return None
        ready, teller = (
            [each for each in self.microphones if each.is_ready],
            self.table.state.teller,
        )
        own = (each for each in ready if self.holder(each.digest) == teller)
        shared = (each for each in ready if self.setup.is_screen(each.digest))
        return next(own, None) or next(shared, None)

    def holder(self, held: str) -> str | None:
        """The player whose token has that digest."""
        return next((seat.name for seat in self.setup.seats if seat.digest == held), None)

    def is_playing(self, name: str) -> bool:
        return self.table is not None and name in self.table.state.players

    def attendance(self) -> list[dict[str, object]]:
        here = {guest.player for guest in self.guests}
        return [
            {"name": s.name, "gentle": s.gentle, "phone": bool(s.digest), "here": s.name in here}
            for s in self.setup.seats
        ]

    def open_box(self) -> Box:
        """As its file now is."""
        if not self.table:
            return Box.of_user(self.lang, own_cards=self.setup.choices.cards == "box")
        self.table.box.read()
        return self.table.box

    def guest(self, token: str) -> Guest | None:
        """Whoever holds that token."""
        held = digest(token)
        player = self.holder(held)
        return Guest(held, player) if player or self.setup.is_screen(held) else None

    def welcomes(self, guest: Guest) -> bool:
        seated = any(seat.digest == guest.digest for seat in self.setup.seats)
        return not self.closed and (
            seated or guest.is_onlooker or self.setup.is_screen(guest.digest)
        )

    async def add_screen(self) -> str:
        """A token for one more table screen."""
        token = new_token()
        async with self.turnstile:
            screens = (*self.setup.screens, digest(token))[-limits.SCREENS_PER_TABLE :]
            await self.adopt(replace(self.setup, screens=screens), self.table)
        return token

    def enter(self, guest: Guest) -> None:
        self.guests.append(guest)
        # The oldest gives way: it may be what is left of a phone that fell asleep.
        twins = [other for other in self.guests if other.digest == guest.digest]
        for other in twins[: -limits.PAGES_PER_TOKEN]:
            self.leave(other)
        self.consult()

    def leave(self, guest: Guest) -> None:
        guest.stale.set()
        if guest in self.guests:
            self.guests.remove(guest)
        self.changed()

    def changed(self) -> None:
        self.last_seen = time.time()
        if self.table:
            self.clock.follow(self.table.state, stopped=self.is_asking)
        for guest in self.guests:
            guest.stale.set()

    async def adopt(self, setup: RoomSetup, table: Table | None) -> None:
        """The setup is on disk before it counts."""
        if self.closed:
            raise self.setup.error("closed")
        await asyncio.to_thread(write_setup, setup, self.path)
        if table is not self.table:
            self.clock = Clock()
        self.setup, self.table = setup, table
        names = {seat.digest: seat.name for seat in setup.seats}
        for guest in self.guests:
            guest.player = names.get(guest.digest, guest.player)
        self.consult()

    async def deal(self) -> None:
        """The first game or, after one, the next (R6)."""
        table = await asyncio.to_thread(self._new_table)
        assert table.path
        await self.adopt(replace(self.setup, game=table.path.name), table)

    async def stop_game(self) -> None:
        await self.adopt(replace(self.setup, game=None), None)

    async def push(self, move: moves.PlayerMove | moves.TableMove, seen: int | None = None) -> None:
        await self.follow(await asyncio.to_thread(self.dealt_table.push, move, seen))

    async def say(self, text: str, player: str | None = None, **times: float | None) -> Said:
        table, pause = self.dealt_table, self.clock.pause
        said = await asyncio.to_thread(table.say, text, player, pause=pause, **times)
        self.consult()
        return said

    async def follow(self, events: Iterable[Event], *, back: bool = False) -> None:
        """Keep the seats in step with what has just happened, or been taken `back`."""
        setup = self.setup
        for event in events:
            if event.kind is Happened.LEFT and event.player and not back:
                setup = setup.without(event.player)
            elif event.kind is Happened.RENAMED and event.player:
                old, new = (event.text, event.player) if back else (event.player, event.text)
                # An undo may bring back a name that a latecomer has asked for since.
                setup = setup.freeing(new, old).renaming(old, new)
        setup = setup.with_players(self.dealt_table.state.players)
        if setup != self.setup:
            await self.adopt(setup, self.table)
        self.consult()

    async def hear_out(self, player: str | None, *, cutting_in: bool = False) -> None:
        """Let the microphones catch up, lest a quick tap be ruled on too soon."""
        if microphone := self.open_microphone:
            # The table's microphone would give the rest of the sentence to whoever cut in.
            breath = _WORD if cutting_in and self.holder(microphone.digest) else _BREATH
            self.tapped = player
            self.changed()
            try:
                await asyncio.gather(*(each.catch_up(breath) for each in self.microphones))
            finally:
                self.tapped = None
                self.changed()

    def consult(self) -> None:
        """Show what has changed, and have the referee catch up with it."""
        if self.closed:
            return
        wanted = self.lang, self.setup.deck
        if self.guests and wanted != self._woken_for:
            self._woken_for = wanted
            self._waking += 1
            self._in_background(partial(self._wake, *wanted), waking=True)
        if self.table:
            self._in_background(self.table.deliberate)
        self.changed()

    async def on_referee_thread(self, work: Callable[..., T], *arguments: object) -> T:
        with told_in(self.lang):
            context = copy_context()
        return await asyncio.wrap_future(self._referee.submit(context.run, work, *arguments))

    def close(self) -> None:
        """Games stay in their folder; only the seats are forgotten."""
        self.closed = True
        self.path.unlink(missing_ok=True)
        self.changed()

    def _new_table(self) -> Table:
        path = new_game_path(f"-{self.setup.code}")
        if self.table and all(self.is_playing(seat.name) for seat in self.setup.seats):
            return self.table.next_game(path)
        setup = self.setup.game_setup()
        if self.table:  # Someone has joined since, but R6 still holds.
            setup = replace(setup, starters=self.table.state.next_starters)
        setup = setup if self._seed is None else replace(setup, seed=self._seed)
        box = Box.of_user(setup.lang, own_cards=not setup.deck)
        # The picture hides hints, not the game, so that the host may change their mind.
        settings = Settings(self.setup.choices.strictness)
        return Table.start(setup.drawn_by_lot(), settings, path=path, box=box)

    def _in_background(self, work: Callable[[], object], *, waking: bool = False) -> None:
        async def run() -> None:
            before = self.trouble
            try:
                news = await self.on_referee_thread(work)
            except Exception as error:  # Whatever it is, the table must not wait in the dark.
                if not isinstance(error, RefereeError):
                    logging.getLogger(__name__).exception("the referee failed")
                news, self.trouble = None, say(self.lang, "web.error.referee", cause=error)
            else:
                if news or waking:
                    self.trouble = None
            self._waking -= waking
            if news or waking or self.trouble != before:
                self.changed()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def wake_again(self) -> None:
        """After trouble, such as a download that failed."""
        self._woken_for = None
        self.consult()

    def _wake(self, lang: str, deck: Deck | None) -> None:
        """Compile the deck and load the models while people take their seats."""
        from otp_referee.referee.referee import Referee

        self.matcher = deck_matcher((deck or built_in_deck(lang)).cards, lang)
        referee = Referee(lang, deck=deck)
        referee.warm_up()
        referee.hear(say(lang, "web.server.rehearsal"))

"""One table of the server: its plan, its game, and the pages that watch it.

All of it runs on the event loop, and hands the disk and the models to threads.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.cards.card import Deck
from otp_referee.game import moves
from otp_referee.table import saved
from otp_referee.table.box import Box
from otp_referee.table.settings import Settings
from otp_referee.table.table import Table
from otp_referee.web import limits
from otp_referee.web.clock import Clock
from otp_referee.web.plan import Plan, digest, new_token, write_plan

if TYPE_CHECKING:
    from otp_referee.web.ears import Ears

T = TypeVar("T")


@dataclass(eq=False)
class Guest:
    """An open page. With no `player`, it is the host's: the table screen."""

    digest: str
    player: str | None
    # Set when the page has to be drawn again. A slow phone skips pictures, and holds up nobody.
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Room:
    def __init__(self, plan: Plan, path: Path, table: Table | None, seed: int | None) -> None:
        self.plan, self.path, self.table = plan, path, table
        self.guests: list[Guest] = []
        self.clock = Clock()
        self.ears: Ears | None = None
        # First come, first served: whoever takes it first has their card down first (R15).
        self.turnstile = asyncio.Lock()
        # Whose tap waits for the microphone to catch up.
        self.tapped: str | None = None
        self.trouble: str | None = None
        self.closed = False
        self.last_seen = time.time()
        self._seed = seed
        # A thread of its own, so that no table queues behind another's ruling.
        self._referee = ThreadPoolExecutor(1, f"referee-{plan.code}")
        self._woken_for: object = None
        self._waking = 0
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def lang(self) -> str:
        return self.plan.choices.lang

    @property
    def waking(self) -> bool:
        return self._waking > 0

    @property
    def game(self) -> Table:
        if not self.table:
            raise self.plan.error("not_begun")
        return self.table

    def guest(self, token: str) -> Guest | None:
        """Whoever holds that token."""
        holders = {seat.digest: seat.name for seat in self.plan.seats} | {self.plan.host: None}
        held = digest(token)
        return Guest(held, holders[held]) if held in holders else None

    def welcomes(self, guest: Guest) -> bool:
        held = (self.plan.host, *(seat.digest for seat in self.plan.seats))
        return not self.closed and guest.digest in held

    def enter(self, guest: Guest) -> None:
        self.guests.append(guest)
        # The oldest gives way: it may be what is left of a phone that fell asleep.
        twins = [other for other in self.guests if other.digest == guest.digest]
        for other in twins[: -limits.PAGES_PER_TOKEN]:
            self.leave(other)
        self.consult()

    def leave(self, guest: Guest) -> None:
        self.changed()
        if guest in self.guests:
            self.guests.remove(guest)

    def changed(self) -> None:
        self.last_seen = time.time()
        if self.table:
            self.clock.follow(self.table.state)
        for guest in self.guests:
            guest.stale.set()

    async def adopt(self, plan: Plan, table: Table | None) -> None:
        """The plan is on disk before it counts."""
        if self.closed:
            raise self.plan.error("closed")
        await asyncio.to_thread(write_plan, plan, self.path)
        if table is not self.table:
            self.clock = Clock()
        self.plan, self.table = plan, table
        self.consult()

    async def deal(self) -> None:
        """The first game or, after one, the next (R6)."""
        table = await asyncio.to_thread(self._new_table)
        assert table.path
        await self.adopt(replace(self.plan, game=table.path.name, book=new_token()), table)

    async def push(self, move: moves.PlayerMove | moves.TableMove) -> None:
        await asyncio.to_thread(self.game.push, move)
        self.consult()

    def consult(self) -> None:
        """Show what has changed, and have the referee catch up with it."""
        if self.closed:
            return
        wanted = self.lang, self.plan.deck
        if self.guests and wanted != self._woken_for:
            self._woken_for = wanted
            self._waking += 1
            self._in_background(partial(_wake, *wanted), waking=True)
        if self.table:
            self._in_background(self.table.deliberate)
        self.changed()

    async def on_referee_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._referee.submit(work))

    def close(self) -> None:
        """Games stay in their folder; only the seats are forgotten."""
        self.closed = True
        self.path.unlink(missing_ok=True)
        self.changed()

    def _new_table(self) -> Table:
        path = saved.new_game_path()
        path = saved.free_path(path.with_stem(f"{path.stem}-{self.plan.code}"))
        if self.table:
            return self.table.next_game(path)
        setup = self.plan.setup()
        setup = setup if self._seed is None else replace(setup, seed=self._seed)
        box = Box.of_user(setup.lang, own_cards=not setup.deck)
        # The picture hides hints, not the game, so that the host may change their mind.
        return Table.start(setup, Settings(self.plan.choices.strictness), path=path, box=box)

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


def _wake(lang: str, deck: Deck | None) -> None:
    """Load the models and compile the deck while people take their seats."""
    from otp_referee.referee.referee import Referee

    referee = Referee(lang, deck=deck)
    referee.warm_up()
    referee.hear(say(lang, "web.server.rehearsal"))

"""A game at one keyboard: read a line, make the move, show what came of it."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.cli.play import wording
from otp_referee.cli.play.keyboard import Keyboard
from otp_referee.cli.play.screen import Screen
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.table.entries import Heard
from otp_referee.table.event_words import narrate
from otp_referee.table.news import ruling_event
from otp_referee.table.table import Table

if TYPE_CHECKING:
    from otp_referee.speech import Listener

_RECALLED = 6


class KeyboardGame:
    """The table, its screen and its keyboard. `guided` adds tips and the first look at hands."""

    def __init__(self, table: Table, keyboard: Keyboard, *, guided: bool) -> None:
        self.table = table
        self.keyboard = keyboard
        self.screen = Screen(table.lang)
        self.guided = guided
        self.microphone: Listener | None = None
        # How long the Storyteller was last silent, when a microphone times it.
        self.pause: float | None = None
        self._aside = False
        self._tips: set[str] = set()
        # Spoken sentences arrive on a thread of their own.
        self._moving = threading.RLock()

    def open(self) -> None:
        """Show the deal or, for a game that is resumed, where it stood."""
        table, screen = self.table, self.screen
        if table.view().undo:
            self.show_tale(_RECALLED)
            self._catch_up()
            state = table.state
            if state.dispute and state.dispute.voters:
                assert state.dispute.ruling
                screen.events([state.dispute.event, ruling_event(state.dispute.ruling)])
            elif state.winner:
                screen.events([Event(Happened.WON, state.winner)])
            else:
                screen.events([Event(Happened.TURN, state.teller)])
        else:
            if self.guided and table.setup.deck:
                for player in table.state.players:
                    self.show_hand(player)
            screen.events(table.events)
            self._tip("start" if table.setup.deck else "start_own_box")
        if self.microphone:
            self._tip("listening")
        self._advise(())
        self._show_exhibits()
        self._attend()

    def prompt(self) -> str:
        state = self.table.state
        if state.dispute and state.dispute.voters:
            key = f"play.vote.{state.dispute.claim.kind}"
            return f"  {say(self.table.lang, key, player=state.dispute.awaited[0])} "
        return "> " if state.winner else f"{state.teller} > "

    def hear(self, text: str, start: float | None = None, end: float | None = None) -> None:
        """A line that is no command: a vote, a call, or the next sentence of the tale."""
        with self._moving:
            state = self.table.state
            if state.dispute and state.dispute.voters and end is None:
                upheld = wording.yes_or_no(text)
                if upheld is None:
                    raise RefereeError(say(self.table.lang, "play.unknown.yes_or_no"))
                self.make(moves.Vote(state.dispute.awaited[0], upheld))
                return
            asked = self.table.queries
            said = self.table.say(text, start=start, end=end, pause=self.pause)
            if said.events:
                self._show(said.events)
            if said.answer:
                self.screen.line(f"{said.answer.outcome} {said.answer.why}", "italic")
            if said.call:
                self.screen.say(f"play.call.{said.call}", "cyan")
            elif (queries := self.table.queries) and queries != asked:
                key = "play.call.doubt_whose" if queries[1:] else "play.call.doubt"
                self.screen.say(key, "cyan", question=queries[0].question)

    def make(self, move: moves.PlayerMove | moves.TableMove) -> None:
        with self._moving:
            self._show(self.table.push(move))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """While a command runs, what is said is table talk, and the silence clock starts again."""
        self._aside = True
        self._attend()
        try:
            yield
        finally:
            self._aside = False
            self._attend()

    def undo(self) -> None:
        with self._moving:
            undone = self.table.undo()
            self.screen.say("table.undone", "cyan", text=narrate(undone[0], self.table.lang))
            self._catch_up()

    def redo(self) -> None:
        with self._moving:
            self._show(self.table.redo())

    def show_hand(self, player: str) -> None:
        self.keyboard.show_privately(self.screen, player, self.screen.hand(self.table.view(player)))

    def show_tale(self, last: int | None = None) -> None:
        view = self.table.view()
        heard = {heard.sentence: heard for heard in view.heard if view.settings.hints}
        for index, sentence in list(enumerate(view.game.tale))[-last if last else 0 :]:
            self.screen.sentence(sentence, heard.get(index), f"{index + 1:>3}  ")
        if view.game.line:
            self.screen.cards("play.line", (laid.card for laid in view.game.line))

    def warm_up(self) -> None:
        """Load the models while people read their cards."""

        def load() -> None:
            # The first ruling meets the same trouble, and reports it.
            with suppress(RefereeError):
                self.table.warm_up()

        threading.Thread(target=load, daemon=True).start()

    def _attend(self) -> None:
        """The microphone hears the tale, and neither a vote nor the talk after the game."""
        state = self.table.state
        if self.microphone and (self._aside or not state.hears_tale):
            self.microphone.pause()
        elif self.microphone:
            self.microphone.resume()

    def _show(self, events: tuple[Event, ...]) -> None:
        """What a move brought about, and what the referee makes of it."""
        self.pause = None
        # A sentence is shown once it has been heard, with its elements in colour.
        told = [event for event in events if event.kind is Happened.TOLD]
        others = [event for event in events if event.kind is not Happened.TOLD]
        if not told:
            self.screen.events(others)
        try:
            news = self._catch_up()
        except RefereeError:
            # The sentence is in the tale all the same, and must not seem lost.
            self.screen.events(events if told else ())
            raise
        if told:
            self.screen.events(others)
        happened = {event.kind for event in (*events, *news)}
        if Happened.VOTE_OPENED in happened:
            self._show_exhibits()
        if Happened.COUNTED in happened and (offer := self.table.view().offer):
            lesson, lang = offer.lesson, self.table.lang
            words = lesson.words or say(lang, "play.lesson.words")
            sign = "=" if lesson.counts else "!="
            self.screen.say(
                "play.lesson.offer", "cyan", card=lesson.card.name, sign=sign, words=words
            )
        self._advise([*events, *news])
        self._attend()

    def _show_exhibits(self) -> None:
        for exhibit in self.table.view().exhibits:
            self.screen.say("play.exhibit", label=exhibit.label, text=exhibit.text)

    def _catch_up(self) -> list[Event]:
        if not self.table.view().deliberating:
            return []
        with self.screen.thinking():
            news = self.table.deliberate()
        for item in news:
            if not isinstance(item, Heard):
                self.screen.events([item])
            elif not (sentence := self.table.state.tale[item.sentence]).aside:
                self.screen.sentence(sentence, item if self.table.settings.hints else None)
                self.screen.remarks(item)
        return [item for item in news if isinstance(item, Event)]

    def _advise(self, events: Iterable[Event]) -> None:
        """Say what can be done next, at the moment when it helps."""
        state, happened = self.table.state, {event.kind: event for event in events}
        if happened.keys() == {Happened.TALKED}:
            return
        ruled = happened.get(Happened.RULED)
        if state.winner:
            self._tip("won", again=True)
        elif state.dispute:
            return
        elif Happened.PASSED in happened:
            key = "discard" if state.setup.deck else "discard_own_box"
            self._tip(key, again=True, player=state.may_discard)
        elif Happened.CHALLENGE_UPHELD in happened and state.questioned:
            self._tip("send_back", again=True, card=state.questioned.card.name)
        elif ruled and not ruled.upheld and state.open_appeals:
            self._tip("appeal")
        elif Happened.TOLD in happened:
            self._tip("play" if state.setup.options.interruptions else "play_alone")
        if not state.winner and not state.hands[state.teller] and Happened.TOLD not in happened:
            self._tip("end", again=True, player=state.teller)

    def _tip(self, key: str, again: bool = False, **fields: object) -> None:
        if self.guided and (again or key not in self._tips):
            self._tips.add(key)
            self.screen.say(f"play.tip.{key}", "cyan", **fields)

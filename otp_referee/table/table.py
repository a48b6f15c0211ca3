"""A game in progress, for the terminal and the web alike.

Five methods may be slow, and belong on a worker thread: `warm_up`, `say`, `deliberate`, `ask` and
`foresee`. All the others return at once, even while those run. A screen's loop is:

    table.push(move)      # or `say`: checked, saved, and visible in `view`
    table.deliberate()    # the referee hears new sentences and rules on the claim, if any
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import LONGEST_SENTENCE, excerpt, printable
from otp_referee.cards.card import Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.game.setup import Setup
from otp_referee.game.state import State
from otp_referee.lexicon.concepts import lexicon
from otp_referee.referee.talk.set_phrases import Call, has_cue, set_phrase
from otp_referee.referee.talk.talk import Talk
from otp_referee.table import overheard
from otp_referee.table.box import Box, TakeBack
from otp_referee.table.entries import Entry, Heard, Redo, Title, Undo
from otp_referee.table.event_words import narrate
from otp_referee.table.judge import Judge
from otp_referee.table.lessons import Lesson, Offer, offer
from otp_referee.table.news import News, ruling_event
from otp_referee.table.record import LONGEST_TALE, WORDED, Record
from otp_referee.table.saved.loading import load
from otp_referee.table.saved.log import Log
from otp_referee.table.settings import Settings
from otp_referee.table.speaking import take_apart, tidy
from otp_referee.table.view import TableView, open_queries, view

_TALE_CHANGES = (*WORDED, Happened.STRUCK, Happened.RESTORED)


class Said(NamedTuple):
    """What came of a line. `call` is one that could not be made into a move."""

    events: tuple[Event, ...] = ()
    call: Call | None = None
    answer: News | None = None


class Table:
    """Safe to share between threads. Make one with `start` or `resume`."""

    def __init__(
        self, record: Record, settings: Settings, log: Log | None, box: Box | None
    ) -> None:
        self.setup = record.game.setup
        self.lang = self.setup.lang
        self.settings = settings
        self.box = box or Box(self.lang)
        self.path = log.path if log else None
        # The number of a last line that `resume` found cut short, for the screen to report.
        self.torn_line: int | None = None
        self._record = record
        self._log = log
        # With their own box, people are listened to for our elements until theirs are known.
        self._judge = Judge(
            self.lang, settings, self.box, self.setup.deck or built_in_deck(self.lang)
        )
        self._pending = overheard.Pending()
        # The sentences that have changed since the judge last looked.
        self._changed: set[int] = set()
        self._offer: Offer | None = None
        # How to take out of the box what a move put there, with that move's place in the game.
        self._boxed: list[tuple[int, TakeBack]] = []
        self._playing = threading.RLock()
        self._judging = threading.Lock()

    @classmethod
    def start(
        cls,
        setup: Setup,
        settings: Settings | None = None,
        *,
        path: Path | None = None,
        box: Box | None = None,
    ) -> "Table":
        """Deal a new game. It is saved in `path`, if there is one, which must be a new file."""
        for ending in setup.deck.endings if setup.deck else ():
            if len(ending) > LONGEST_SENTENCE:
                fields = {"text": excerpt(ending), "most": LONGEST_SENTENCE}
                raise RefereeError(say(setup.lang, "table.error.long_ending", **fields))
        settings = settings or Settings()
        return cls(
            Record(setup), settings, Log.create(path, setup, settings) if path else None, box
        )

    @classmethod
    def resume(cls, path: Path, *, user_box: bool = False) -> "Table":
        """Carry on with a saved game. Call `deliberate` next: a ruling may have been pending."""
        game = load(path)
        setup = game.header.setup
        box = Box.of_user(setup.lang, own_cards=not setup.deck) if user_box else None
        table = cls(game.record, game.header.settings, game.log, box)
        table.torn_line = game.torn_line
        return table

    def next_game(self, path: Path | None = None) -> "Table":
        """The same people and options, with a new deal (R6)."""
        with self._playing:
            setup = self._record.game.next_setup()
        return Table.start(setup, self.settings, path=path, box=self.box)

    @property
    def state(self) -> State:
        """Every secret of the game. Send players a `view`, never this."""
        return self._record.game.state

    @property
    def events(self) -> list[Event]:
        """All that has happened since the deal, less what was undone. All of it is public."""
        with self._playing:
            return list(self._record.game.events)

    @property
    def queries(self) -> list[overheard.Query]:
        """Every player's doubtful calls. They may show a hand: a `view` has only its own."""
        with self._playing:
            return list(open_queries(self._record, self._pending))

    @property
    def title(self) -> str:
        return self._record.title

    def view(self, player: str | None = None) -> TableView:
        """What `player` may see or, if they are not in the game, what everyone may."""
        with self._playing:
            seated = player if player in self.state.hands else None
            return view(self._record, self.settings, self._offer, self._pending, seated)

    def card(self, name: str) -> Card | None:
        """The card of that name in the deck or, if people hold their own, in their box."""
        return (self.setup.deck or self.box.deck).get(name)

    def guess_card(self, name: str) -> Card:
        """For a card new to the box: have its category and mark confirmed, then lay it down."""
        if ours := built_in_deck(self.lang).get(name):
            return replace(ours, interrupt=False)  # Our marks are not those of their box.
        name = " ".join(printable(name).split())
        return lexicon(self.lang).card(name[:1].upper() + name[1:])

    def say(
        self,
        text: str,
        player: str | None = None,
        *,
        start: float | None = None,
        end: float | None = None,
        pause: float | None = None,
    ) -> Said:
        """A line from `player`, the Storyteller by default: the tale, table talk or a call.

        A line with an `end`, in seconds, was spoken, and is not heard during a dispute. `pause`
        is the last silence, should it be challenged.
        """
        sentences = take_apart(text, self.lang)
        with self._playing:
            state = self.state
            if end is not None and not state.hears_tale:
                return Said()
            if len(state.tale) + len(sentences) > LONGEST_TALE:
                raise RefereeError(say(self.lang, "table.error.long_tale", most=LONGEST_TALE))
            # A microphone hears everyone, and so may a shared keyboard.
            caller = player if end is None else None
            player, said = player or state.teller, Said()
            self._record.check(moves.Tell(player, sentences[0]))
        for place, sentence in enumerate(sentences):
            phrase = set_phrase(sentence, self.lang)
            talk = self._overhear(sentence, phrase, is_spoken=end is not None)
            with self._playing:
                # A move may have been made meanwhile, even by the line's own first sentence.
                if talk.aside and not self.state.hears_tale:
                    continue
                # The sentences of one breath have no pause between them.
                times = end if place else start, end
                teller = self.state.teller if talk.aside else player
                is_command = end is None and phrase not in (None, Call.CHAT)
                tell = moves.Tell(teller, sentence, *times, talk.aside)
                told = () if is_command else self.push(tell)
            made = Said() if talk.call in (None, Call.CHAT) else self._obey(talk, caller, pause)
            said = made._replace(events=said.events + told + made.events)
        return said

    def push(
        self, move: moves.PlayerMove | moves.TableMove, seen: int | None = None
    ) -> tuple[Event, ...]:
        """Make a move, which is on disk when this returns. `RefereeError` means nothing changed.

        `seen` is the `moment` of the view that it was chosen on. If it is stale, it is refused.
        """
        move = self._tidy(move)
        with self._playing:
            self._check(move, seen)
            before = self.state
            with self._keeping(move):
                events = self._add(move)
            if not isinstance(move, moves.Tell):
                self._offer = offer(before, events)
            return events

    def undo(self, seen: int | None = None) -> tuple[Event, ...]:
        """Take back the last thing that a player did. Gives the events that no longer stand."""
        with self._playing:
            self._check(Undo(), seen)
            events, self._offer = self._add(Undo()), None
            while self._boxed and self._boxed[-1][0] > len(self._record.game.history):
                self._boxed.pop()[1]()
            return events

    def redo(self, seen: int | None = None) -> tuple[Event, ...]:
        """Put back what the last undo took, with the same ruling and the same cards drawn."""
        with self._playing:
            self._check(Redo(), seen)
            made = self._record.to_redo
            with self._keeping(made.move if made else None):
                return self._add(Redo())

    def name_tale(self, title: str) -> None:
        with self._playing:
            self._add(Title(" ".join(printable(title).split())))

    def teach(self, lesson: Lesson) -> None:
        """For this game and the next. If a vote led to it, undoing that vote takes it back."""
        with self._playing:
            take_back = self.box.teach(lesson.card, lesson.words, lesson.counts)
            if self._offer and self._offer.lesson.card.name == lesson.card.name:
                history = self._record.game.history
                vote = max(n for n, made in enumerate(history, 1) if made.move.kind != "tell")
                self._boxed.append((vote, take_back))
                self._offer = None

    def warm_up(self) -> None:
        """Load the models ahead of the first sentence. Slow."""
        with self._judging:
            self._judge.warm_up(self._show_judge()[0])

    def deliberate(self) -> list[Event | Heard]:
        """Let the referee catch up, and give what came of it. Slow; harmless at any time."""
        news: list[Event | Heard] = []
        with self._judging:
            while True:
                state, heard = self._show_judge()
                index = next((n for n in range(len(state.tale)) if n not in heard), None)
                # Players may undo or move on meanwhile: stale work is dropped.
                if index is not None:
                    noticed = self._judge.hear(state, index)
                    with self._playing:
                        if self.state.tale[: index + 1] == state.tale[: index + 1]:
                            self._add(noticed)
                            news.append(noticed)
                elif state.dispute and not state.dispute.ruling:
                    ruling = self._judge.rule(state, state.dispute.claim, heard)
                    with self._playing:
                        if self.state.dispute is state.dispute:
                            news += self._add(ruling)
                else:
                    return news

    def ask(self, card: Card, player: str | None = None) -> moves.Rule:
        """The ruling that `player`, by default a listener, would get on this card. Slow.

        It costs nothing, and takes the card to be in their hand, so that it gives no hand away.
        """
        state = self.state
        player = player or min(state.players, key=lambda p: (p == state.teller, p in state.gentle))
        lay = moves.Play if player == state.teller else moves.Interrupt
        return self.foresee(lay(player, card))

    def foresee(self, claim: moves.Play | moves.Interrupt | moves.Challenge) -> moves.Rule:
        """The ruling that the claim would get, or the rule that forbids it. Slow."""
        with self._judging:
            state, heard = self._show_judge()
            return self._judge.foresee(state, claim, heard)

    def _overhear(self, text: str, phrase: Call | None, *, is_spoken: bool) -> Talk:
        """What is typed is meant for the tale, unless it is plainly a call."""
        if phrase in (Call.PASS, Call.CHAT) and not is_spoken:
            return Talk(True, phrase)
        if not (is_spoken or phrase or has_cue(text, self.lang)):
            return Talk()
        with self._judging:
            state = self._show_judge()[0]
            talk = self._judge.overhear(state, text, overheard.scene(state))
        is_plain = talk.aside and talk.call is not Call.CHAT and talk.confidence >= overheard.SURE
        return talk if is_spoken or phrase or is_plain else Talk()

    def _obey(self, talk: Talk, caller: str | None, pause: float | None) -> Said:
        """Do what the tap would do, or ask, or answer."""
        if talk.card:
            known = self.card(talk.card.name)
            talk = replace(talk, card=known or self.guess_card(talk.card.name))
        with self._playing:
            state, now = self.state, self._record.moments.now
        pending = overheard.Pending(now, len(state.tale))
        if talk.call is Call.QUESTION and talk.card:
            asked = say(self.lang, "table.query.asked", card=talk.card.name)
            ruled = narrate(ruling_event(self.ask(talk.card)), self.lang)
            self._pending = replace(pending, answer=News(asked, ruled))
            return Said(answer=self._pending.answer)
        possible = overheard.possible_moves(state, talk, pause)
        called = [move for move in possible if caller in (None, move.player)]
        if len(called) == 1 and overheard.is_safe(state, talk, called[0], self.foresee):
            return Said(self.push(called[0], now))
        queries = tuple(overheard.query(move, self.lang) for move in called)
        self._pending = replace(pending, queries=queries) if queries else self._pending
        return Said(call=talk.call if talk.aside and not queries else None)

    def _show_judge(self) -> tuple[State, dict[int, Heard]]:
        """The game as it is now, once the judge knows which sentences have changed."""
        with self._playing:
            self._judge.note(self._changed)
            self._changed.clear()
            return self.state, dict(self._record.heard)

    def _check(self, entry: Entry, seen: int | None) -> None:
        self._record.check(entry)
        if seen is not None and self._record.moments.is_stale(entry, seen):
            raise RefereeError(say(self.lang, "table.error.stale"))

    def _add(self, entry: Entry) -> tuple[Event, ...]:
        self._record.check(entry)
        if self._log:
            self._log.append(entry)
        events = self._record.add(entry)
        self._changed.update(e.sentence or 0 for e in events if e.kind in _TALE_CHANGES)
        return events

    @contextmanager
    def _keeping(self, move: moves.Move | None) -> Iterator[None]:
        """A real card enters the box when it is laid down, and leaves it if that is undone."""
        if self.setup.deck or not isinstance(move, moves.Play | moves.Interrupt):
            yield
            return
        place, take_back = len(self._record.game.history) + 1, self.box.keep(move.card)
        try:
            yield
        except RefereeError:
            take_back()
            raise
        self._boxed.append((place, take_back))

    def _tidy(self, move: moves.PlayerMove | moves.TableMove) -> moves.PlayerMove | moves.TableMove:
        match move:
            case moves.Tell():
                text = tidy(move.text, self.lang)
                return replace(move, text=text, start=_time(move.start), end=_time(move.end))
            case moves.Correct():
                return replace(move, text=tidy(move.text, self.lang))
            case moves.Challenge():
                return replace(move, pause=_time(move.pause))
            case moves.End() if not self.setup.deck:
                return replace(move, ending=tidy(move.ending, self.lang))
        return move


def _time(seconds: float | None) -> float | None:
    """JSON has no infinity, and a clock that gives one has timed nothing."""
    return seconds if seconds is not None and isfinite(seconds) else None

"""A game in progress, for the terminal and the web alike.

Three methods are slow and belong on a worker thread: `warm_up`, `deliberate` and `ask`.
All the others return at once, even while those run. A screen's loop is:

    table.push(move)      # checked, saved, and visible in `view`
    table.deliberate()    # the referee hears new sentences and rules on the claim, if any
"""

import threading
from dataclasses import replace
from math import isfinite
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import fold, printable
from otp_referee.cards.card import LONGEST_NAME, Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.game.game import Made
from otp_referee.game.setup import Setup
from otp_referee.game.state import State
from otp_referee.lexicon.concepts import lexicon
from otp_referee.table import saved
from otp_referee.table.box import Box
from otp_referee.table.entries import Entry, Heard, Undo
from otp_referee.table.judge import Judge
from otp_referee.table.narration import narrate
from otp_referee.table.record import Record
from otp_referee.table.settings import Settings
from otp_referee.table.view import TableView, hints

LONGEST_SENTENCE = 1_000
LONGEST_TALE = 2_000
_LATEST_EVENTS = 40


class Table:
    """Safe to share between threads. Make one with `start` or `resume`."""

    def __init__(
        self, record: Record, settings: Settings, log: saved.Log | None, box: Box | None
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
        cards = (self.setup.deck or built_in_deck(self.lang)).cards
        self._judge = Judge(self.lang, settings, self.box, cards)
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
        settings = settings or Settings()
        log = saved.Log.create(path, setup, settings) if path else None
        return cls(Record(setup), settings, log, box)

    @classmethod
    def resume(cls, path: Path, *, user_box: bool = False) -> "Table":
        """Carry on with a saved game. Call `deliberate` next: a ruling may have been pending."""
        game = saved.load(path)
        setup = game.record.game.setup
        box = Box.of_user(setup.lang, own_cards=not setup.deck) if user_box else None
        table = cls(game.record, game.settings, game.log, box)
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
            return self._record.game.events

    def view(self, player: str | None = None) -> TableView:
        """What `player` may see or, with no player, what everyone may."""
        with self._playing:
            game, heard = self._record.game, self._record.heard
            events = game.events
            latest = tuple(events[-_LATEST_EVENTS:])
            return TableView(
                game=game.view(player),
                settings=self.settings,
                heard=tuple(heard.values()),
                hints=tuple(hints(game.state, heard, player))
                if player and self.settings.hints
                else (),
                events=latest,
                narration=tuple(narrate(event, self.lang) for event in latest),
                earlier_events=len(events) - len(latest),
                deliberating=self._unheard() is not None or self._awaits_ruling(),
                can_undo=bool(game.history),
            )

    def card(self, name: str) -> Card | None:
        """The card of that name in the deck or, if people hold their own, in their box."""
        return (self.setup.deck or self.box.deck).get(name)

    def guess_card(self, name: str) -> Card:
        """For a card new to the box: have its category and mark confirmed, then lay it down."""
        name = " ".join(printable(name).split())
        return lexicon(self.lang).card(name[:1].upper() + name[1:])

    def push(self, move: moves.PlayerMove | moves.TableMove) -> tuple[Event, ...]:
        """Make a move, which is on disk when this returns. `RefereeError` means nothing changed."""
        move = self._tidy(move)
        with self._playing:
            made = self._record.game.preview(move)
            if not self.setup.deck and isinstance(move, moves.Play | moves.Interrupt):
                self.box.keep(move.card)
            if lesson := _lesson(made):
                self.box.teach(*lesson)
            return self._add(move)

    def undo(self) -> tuple[Event, ...]:
        """Take back the last thing that a player did. Gives the events that no longer stand."""
        with self._playing:
            history = self._record.game.history
            if history and (lesson := _lesson(history[-1])):
                self.box.teach(lesson[0], lesson[1], None)
            return self._add(Undo())

    def warm_up(self) -> None:
        """Load the models ahead of the first sentence. Slow."""
        with self._judging:
            self._judge.warm_up()

    def deliberate(self) -> list[Event | Heard]:
        """Let the referee catch up, and give what came of it. Slow; harmless at any time."""
        news: list[Event | Heard] = []
        with self._judging:
            while True:
                with self._playing:
                    state, index = self.state, self._unheard()
                    awaited, last = self._awaits_ruling(), self._last_challenge_ruling()
                # Players may undo or move on meanwhile: stale work is dropped.
                if index is not None:
                    heard = self._judge.hear(state, index)
                    with self._playing:
                        if self.state.tale[index : index + 1] == state.tale[index : index + 1]:
                            self._add(heard)
                            news.append(heard)
                elif awaited and state.dispute:
                    ruling = self._judge.rule(state, state.dispute, last)
                    with self._playing:
                        if self.state.dispute is state.dispute:
                            news += self._add(ruling)
                else:
                    return news

    def ask(self, card: Card, *, last: int = LONGEST_TALE) -> moves.Rule:
        """Whether the open sentences, `last` at most, say the card, at no cost to anyone. Slow."""
        state = self.state
        told = [index for index, sentence in enumerate(state.tale) if not sentence.struck]
        if not told:
            raise RefereeError(say(self.lang, "table.error.nothing_told"))
        with self._judging:
            sentences = state.open_sentences[-last:] or told[-1:]
            return self._judge.card(state, card, sentences, must_matter=False)

    def _add(self, entry: Entry) -> tuple[Event, ...]:
        self._record.check(entry)
        if self._log:
            self._log.append(entry)
        return self._record.add(entry)

    def _unheard(self) -> int | None:
        heard = self._record.heard
        return next((index for index in range(len(self.state.tale)) if index not in heard), None)

    def _awaits_ruling(self) -> bool:
        return self.state.dispute is not None and self.state.dispute.ruling is None

    def _last_challenge_ruling(self) -> moves.Rule | None:
        """The ruling on the challenge that called a card into question."""
        if self.state.questioned:
            for made in reversed(self._record.game.history):
                if any(event.kind is Happened.CHALLENGE_UPHELD for event in made.events):
                    ruled = made.before.dispute.ruling if made.before.dispute else None
                    return made.move if isinstance(made.move, moves.Rule) else ruled
        return None

    def _tidy(self, move: moves.PlayerMove | moves.TableMove) -> moves.PlayerMove | moves.TableMove:
        match move:
            case moves.Tell():
                if len(self.state.tale) >= LONGEST_TALE:
                    raise RefereeError(say(self.lang, "table.error.long_tale", most=LONGEST_TALE))
                text = self._sentence(move.text)
                return replace(move, text=text, start=_time(move.start), end=_time(move.end))
            case moves.Challenge():
                return replace(move, pause=_time(move.pause))
            case moves.End() if not self.setup.deck:
                return replace(move, ending=self._sentence(move.ending))
        return move

    def _sentence(self, text: str) -> str:
        if len(text) > LONGEST_SENTENCE:
            cause = say(self.lang, "errors.too_long", length=len(text), limit=LONGEST_SENTENCE)
            raise RefereeError(cause)
        if not fold(text):
            raise RefereeError(say(self.lang, "errors.empty_sentence"))
        return " ".join(printable(text).split())


def _time(seconds: float | None) -> float | None:
    """JSON has no infinity, and a clock that gives one has timed nothing."""
    return seconds if seconds is not None and isfinite(seconds) else None


def _lesson(made: Made) -> tuple[Card, str, bool] | None:
    """The card, the words and whether they count, if this move's vote overruled the referee."""
    dispute = made.before.dispute
    count = next((event for event in made.events if event.kind is Happened.COUNTED), None)
    if not (count and dispute and isinstance(dispute.claim, moves.Play | moves.Interrupt)):
        return None
    ruling = dispute.ruling
    if not (ruling and ruling.teachable and ruling.span) or ruling.upheld == count.upheld:
        return None
    assert ruling.sentence is not None
    words = made.before.tale[ruling.sentence].text[slice(*ruling.span)]
    return (dispute.claim.card, words, not ruling.upheld) if len(words) <= LONGEST_NAME else None

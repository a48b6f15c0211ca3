"""The keyboard of a real terminal: completion, and the state of the game always in sight."""

from collections.abc import Callable, Iterator
from textwrap import wrap

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style
from rich.console import RenderableType

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import fold, printable
from otp_referee.cli.play import wording
from otp_referee.cli.play.screen import Screen, card_label
from otp_referee.table.table import Table

_STYLE = Style.from_dict({"bottom-toolbar": "noreverse", "prompt": "bold", "faint": "#888888"})


class Terminal:
    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._history = InMemoryHistory()

    def read(self, prompt: Callable[[], str], table: Table) -> str:
        peeking = False
        keys = KeyBindings()

        @keys.add("f2")
        def peek(event: KeyPressEvent) -> None:
            nonlocal peeking
            peeking = not peeking

        session: PromptSession[str] = PromptSession(
            prompt,
            key_bindings=keys,
            history=self._history,
            completer=_Completer(table),
            bottom_toolbar=lambda: _toolbar(table) + (_peek(table) if peeking else []),
            style=_STYLE,
            # A spoken sentence or a spoken pass changes the game while the prompt waits.
            refresh_interval=0.5,
            reserve_space_for_menu=5,
            # The game prints the line back, with its elements in colour.
            erase_when_done=True,
        )
        try:
            with patch_stdout(raw=True):
                return session.prompt().strip()
        except KeyboardInterrupt:
            if session.default_buffer.text:
                return ""
            raise EOFError from None

    def answer(self, question: str, choices: tuple[str, ...] = ()) -> str:
        completer = WordCompleter(list(choices), ignore_case=True) if choices else None
        session: PromptSession[str] = PromptSession(completer=completer, style=_STYLE)
        try:
            return session.prompt(f"  {printable(question)} ").strip()
        except KeyboardInterrupt:
            raise EOFError from None

    def show_privately(self, screen: Screen, player: str, secret: RenderableType) -> None:
        """On the alternate screen, which leaves nothing to scroll back to."""
        with screen.console.screen(hide_cursor=False):
            screen.blank()
            self.answer(say(self._lang, "play.hand.look_away", player=player))
            screen.console.clear()
            screen.blank()
            screen.console.print(secret)
            screen.blank()
            self.answer(say(self._lang, "play.hand.hide"))
            screen.console.clear()

    def complain(self, screen: Screen, error: RefereeError) -> None:
        screen.line(str(error), "red")


class _Completer(Completer):
    """Card names come from the whole deck: completing from a hand would show it to everyone."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed, lang = document.text_before_cursor, self._table.lang
        if not typed.startswith("/"):
            return
        word, space, rest = typed[1:].partition(" ")
        if not space:
            for command in wording.commands(lang).values():
                if fold(command.name).startswith(fold(word)):
                    yield Completion(command.name, -len(word), display_meta=command.help)
            return
        for choice in self._choices(word, rest):
            yield from _completions(*choice)

    def _choices(self, word: str, rest: str) -> Iterator[tuple[str, list[str]]]:
        table = self._table
        names: dict[str, Callable[[], list[str]]] = {
            "card": lambda: sorted({c.name for c in (table.setup.deck or table.box.deck).cards}),
            "ground": lambda: list(wording.grounds(table.lang).values()),
        }
        command = wording.find_command(word, table.lang)
        takes = wording.commands(table.lang)[command].takes if command else ()
        if "player" in takes:
            player, rest = wording.split_player(rest, table.state.players, prefixes=False)
            if not player:
                yield rest, list(table.state.players)
                return
        for kind in set(takes) & set(names):
            if rest or kind == "ground":
                yield rest, names[kind]()


def _completions(typed: str, choices: list[str]) -> Iterator[Completion]:
    for choice in choices:
        if fold(choice).startswith(fold(typed)) and choice != typed:
            yield Completion(printable(choice), -len(typed))


def _toolbar(table: Table) -> StyleAndTextTuples:
    game, lang = table.view().game, table.lang
    width = get_app().output.get_size().columns
    parts: StyleAndTextTuples = [("class:faint", "-" * width + "\n")]
    for seat in game.seats:
        style = "bold reverse" if seat.player == game.teller else ""
        parts += [(style, f" {seat.player} {seat.cards} "), ("", " ")]
    label = say(lang, "play.line") + " "
    keys = say(lang, "play.toolbar_own_box" if game.own_box else "play.toolbar")
    parts += [("class:faint", "  " + keys), ("", "\n " + label)]
    shown: StyleAndTextTuples = []
    room = width - len(label) - 4
    for laid in reversed(game.line):
        name = card_label(laid.card) + "  "
        room -= len(name)
        if room < 0:
            shown.append(("class:faint", "… "))
            break
        shown.append((f"bold {laid.card.category.colour}", name))
    return parts + shown[::-1]


def _peek(table: Table) -> StyleAndTextTuples:
    """The Storyteller's cards, until the key is pressed again or the line is sent."""
    game = table.view(table.state.teller).game
    width = get_app().output.get_size().columns
    parts: StyleAndTextTuples = []
    room = 0
    for card in game.hand:
        name = f" {card_label(card)} "
        if len(name) > room:
            parts.append(("", "\n"))
            room = width
        room -= len(name)
        parts.append((f"bold {card.category.colour}", name))
    for ending in filter(None, (*game.endings, game.shared_ending)):
        said = printable(say(table.lang, "play.hand.ending", text=ending))
        parts += [("italic", f"\n {line}") for line in wrap(said, max(10, width - 2))]
    return parts

"""How a game looks in a terminal. Players' words only ever go into `Text`, never into markup."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from threading import current_thread, main_thread

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from otp_referee.base.messages import say
from otp_referee.base.text import printable
from otp_referee.cards.card import Card
from otp_referee.game.events import Event, Happened
from otp_referee.game.state import Sentence
from otp_referee.table.entries import Heard
from otp_referee.table.event_words import narrate
from otp_referee.table.view import TableView

INTERRUPT_MARK = "*"
_STYLES = {
    Happened.TURN: "bold",
    Happened.WON: "bold green",
    Happened.CUT: "dim",
    Happened.TALKED: "dim",
    Happened.VOTED: "dim",
    Happened.RULED: "italic",
    Happened.VOTE_OPENED: "bold",
}


class Screen:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.console = Console(markup=False, highlight=False, emoji=False)

    def say(self, key: str, /, style: str = "", **fields: object) -> None:
        self.line(say(self.lang, key, **fields), style)

    def line(self, text: str, style: str = "") -> None:
        self._indented(Text(printable(text), style))

    def blank(self) -> None:
        self.console.print()

    def thinking(self) -> AbstractContextManager[object]:
        # Beside the main thread, a prompt is on the screen and a spinner would fight with it.
        if not self.console.is_terminal or current_thread() is not main_thread():
            return nullcontext()
        return self.console.status(Text(say(self.lang, "play.thinking"), "dim"), spinner="line")

    def events(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind is Happened.TOLD:
                self.sentence(Sentence(event.player or "", event.text))
                continue
            text = Text(printable(narrate(event, self.lang)), _STYLES.get(event.kind, ""))
            if event.card:
                text.highlight_words([event.card.name], f"bold {event.card.category.colour}")
            if event.kind in (Happened.TURN, Happened.WON):
                self.blank()
            self._indented(text)

    def sentence(self, sentence: Sentence, heard: Heard | None = None, label: str = "") -> None:
        style = "dim" if sentence.aside else "dim strike" if sentence.struck else ""
        text = Text(printable(sentence.text), style)
        for mention in heard.mentions if heard else ():
            text.stylize(mention.category.colour, *mention.span)
        name = f"({say(self.lang, 'rulings.display.aside')})" if sentence.aside else sentence.teller
        teller = Text(f"{label}{name} > ", "dim" if sentence.aside else "bold")
        self.console.print(teller + text, soft_wrap=not self.console.is_terminal)

    def remarks(self, heard: Heard) -> None:
        for challenge in heard.challenges:
            self.say("play.remark", "italic yellow", reason=challenge.reason)

    def hand(self, view: TableView) -> RenderableType:
        game = view.game
        cards = Grid.grid(padding=(0, 2))
        for card in sorted(game.hand, key=lambda card: (card.category, card.name)):
            about = say(self.lang, f"language.category.{card.category}")
            if card.interrupt:
                about += ", " + say(self.lang, "deck.interrupt")
            cards.add_row(card_text(card), Text(about, "dim"))
        parts: list[RenderableType] = [
            Text(say(self.lang, "play.hand.title", player=game.player), "bold"),
            Padding(cards, (1, 2), expand=False),
        ]
        for ending in filter(None, (*game.endings, game.shared_ending)):
            parts.append(Text(printable(say(self.lang, "play.hand.ending", text=ending)), "italic"))
        parts += [Text(printable(hint.reason), "green") for hint in view.hints]
        return Padding(Group(*parts), (0, 0, 0, 2), expand=False)

    def columns(self, rows: Iterable[tuple[str, str]]) -> None:
        grid = Grid.grid(padding=(0, 2))
        grid.add_column(style="bold", no_wrap=True)
        for row in rows:
            grid.add_row(*map(Text, row))
        self.console.print(Padding(grid, (0, 0, 0, 2), expand=False))

    def cards(self, key: str, cards: Iterable[Card]) -> None:
        self._indented(Text(say(self.lang, key) + " ") + Text(", ").join(map(card_text, cards)))

    def _indented(self, text: Text) -> None:
        if self.console.is_terminal:
            self.console.print(Padding(text, (0, 0, 0, 2), expand=False))
        else:
            self.console.print(Text("  ") + text, soft_wrap=True)


def card_label(card: Card) -> str:
    return printable(card.name) + INTERRUPT_MARK * card.interrupt


def card_text(card: Card) -> Text:
    return Text(card_label(card), f"bold {card.category.colour}")

"""The commands of a game. Their names and their help are in each language's `play.toml`."""

from collections.abc import Callable
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, fold
from otp_referee.cli.play import wording
from otp_referee.cli.play.arguments import Arguments, ChangedMind
from otp_referee.cli.play.sitting import Sitting
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.table import rulebook, saved, storybook


def run(sitting: Sitting) -> None:
    """Play until the players leave."""
    try:
        sitting.open()
        while True:
            try:
                _obey(sitting, sitting.keyboard.read(sitting.prompt, sitting.table))
            except RefereeError as error:
                sitting.keyboard.complain(sitting.screen, error)
    except EOFError:
        return


def _obey(sitting: Sitting, line: str) -> None:
    if line == "?":
        line = "/help"
    if not line.startswith("/"):
        if line:
            sitting.hear(line)
        return
    word, _, typed = line[1:].strip().partition(" ")
    command = wording.find_command(word, sitting.table.lang)
    if not command:
        raise RefereeError(say(sitting.table.lang, "play.unknown.command", name=excerpt(word)))
    action: Callable[[str], None] = getattr(_Commands(sitting), f"do_{command}")
    try:
        with sitting.aside():
            action(typed.strip())
    except ChangedMind as instead:
        _obey(sitting, instead.line)


class _Commands:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.table = sitting.table
        self.screen = sitting.screen
        self.teller = sitting.table.state.teller
        self.arguments = Arguments(sitting.table, sitting.keyboard)

    def do_play(self, typed: str) -> None:
        hints = self.table.view(self.teller).hints
        if not typed and len(hints) == 1:
            typed = hints[0].card.name
        self.sitting.make(moves.Play(self.teller, self.arguments.held_card(self.teller, typed)))

    def do_interrupt(self, typed: str) -> None:
        player, name = self.arguments.rival(typed, self.teller)
        self.sitting.make(moves.Interrupt(player, self.arguments.held_card(player, name)))

    def do_challenge(self, typed: str) -> None:
        player, ground = self.arguments.rival(typed, self.teller)
        pause = self.sitting.pause
        self.sitting.make(moves.Challenge(player, self.arguments.ground(ground), pause))

    def do_send_back(self, typed: str) -> None:
        questioned = self.table.state.questioned
        player = self.arguments.rival(typed, questioned.player)[0] if questioned else self.teller
        self.sitting.make(moves.SendBack(player))

    def do_pass(self, typed: str) -> None:
        self.sitting.make(moves.Pass(self.teller))

    def do_discard(self, typed: str) -> None:
        player = self.table.state.may_discard
        card = self.arguments.held_card(player, typed) if player and self.table.setup.deck else None
        self.sitting.make(moves.Discard(player or self.teller, card))

    def do_end(self, typed: str) -> None:
        self.sitting.make(moves.End(self.teller, self.arguments.ending(typed)))

    def do_hand(self, typed: str) -> None:
        if not self.table.setup.deck:
            raise RefereeError(say(self.table.lang, "play.hand.own_box"))
        self.sitting.show_hand(self.arguments.player(typed) if typed else self.teller)

    def do_appeal(self, typed: str) -> None:
        self.sitting.make(moves.Appeal())

    def do_count(self, typed: str) -> None:
        self.sitting.make(moves.CloseVote())

    def do_undo(self, typed: str) -> None:
        self.sitting.undo()

    def do_strike(self, typed: str) -> None:
        told = [
            index for index, sentence in enumerate(self.table.state.tale) if not sentence.struck
        ]
        chosen = [index for index in told if typed in ("", str(index))]
        self.sitting.make(moves.Strike(chosen[-1] if chosen else -1))

    def do_ask(self, typed: str) -> None:
        card = self.arguments.any_card(typed)
        self.screen.say("play.asked", card=card.name)
        with self.screen.thinking():
            ruling = self.table.ask(card)
        self.screen.events(
            [Event(Happened.RULED, text=ruling.reason, upheld=ruling.upheld, close=ruling.close)]
        )

    def do_teach(self, typed: str) -> None:
        name, equals, words = typed.partition("=")
        if not (equals and fold(name)):
            raise RefereeError(say(self.table.lang, "play.unknown.lesson"))
        counts, name = not name.endswith("!"), name.removesuffix("!").strip()
        card = self.arguments.any_card(name)
        if not self.table.setup.deck and not self.table.card(name):
            card = self.arguments.confirmed(card)
        self.table.box.teach(card, words, counts)
        key = "play.taught.yes" if counts else "play.taught.no"
        self.screen.say(key, "cyan", card=card.name, words=words.strip())

    def do_card(self, typed: str) -> None:
        if self.table.setup.deck:
            raise RefereeError(say(self.table.lang, "play.not_own_box"))
        card = self.arguments.confirmed(self.arguments.any_card(typed))
        self.table.box.keep(card)
        self.screen.cards("play.kept", [card])

    def do_tale(self, typed: str) -> None:
        if not self.table.state.tale:
            raise RefereeError(say(self.table.lang, "table.error.nothing_told"))
        self.sitting.show_tale()

    def do_book(self, typed: str) -> None:
        path = saved.free_path(Path(say(self.table.lang, "play.book_file")))
        storybook.write(self.table.state, path, typed or None)
        self.screen.say("play.book_written", "cyan", path=path.resolve())

    def do_next(self, typed: str) -> None:
        if not self.table.state.winner:
            raise RefereeError(say(self.table.lang, "play.not_over"))
        path = self.table.path
        self.sitting.table = self.table.next_game(saved.free_path(path) if path else None)
        self.screen.blank()
        self.sitting.open()

    def do_rules(self, typed: str) -> None:
        for topic in rulebook.look_up(typed, self.table.lang):
            self.screen.line(topic.question, "bold")
            self.screen.line(topic.cited_answer)

    def do_help(self, typed: str) -> None:
        self.screen.say("play.help")
        self.screen.columns(
            (f"/{command.name} {command.usage}", command.help)
            for command in wording.commands(self.table.lang).values()
        )

    def do_quit(self, typed: str) -> None:
        raise EOFError

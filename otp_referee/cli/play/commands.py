"""The commands of a game. Their names and their help are in each language's `play.toml`."""

import re
from collections.abc import Callable
from pathlib import Path

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, fold
from otp_referee.cli.play import wording
from otp_referee.cli.play.arguments import Arguments, ChangedMind
from otp_referee.cli.play.keyboard_game import KeyboardGame
from otp_referee.game import moves
from otp_referee.table import rulebook, storybook
from otp_referee.table.lessons import Lesson
from otp_referee.table.news import ruling_event
from otp_referee.table.saved.folder import free_path


def run(game: KeyboardGame) -> None:
    """Play until the players leave."""
    try:
        game.open()
        while True:
            try:
                _obey(game, game.keyboard.read(game.prompt, game.table))
            except RefereeError as error:
                game.keyboard.complain(game.screen, error)
    except EOFError:
        return


def _obey(game: KeyboardGame, line: str) -> None:
    if line == "?":
        line = "/help"
    if not line.startswith("/"):
        if line:
            game.hear(line)
        return
    word, _, typed = line[1:].strip().partition(" ")
    command = wording.find_command(word, game.table.lang)
    if not command:
        raise RefereeError(say(game.table.lang, "play.unknown.command", name=excerpt(word)))
    action: Callable[[str], None] = getattr(_Commands(game), f"do_{command}")
    try:
        with game.aside():
            action(typed.strip())
    except ChangedMind as instead:
        _obey(game, instead.line)


class _Commands:
    def __init__(self, game: KeyboardGame) -> None:
        self.game = game
        self.table = game.table
        self.screen = game.screen
        self.teller = game.table.state.teller
        self.arguments = Arguments(game.table, game.keyboard)

    def do_play(self, typed: str) -> None:
        hints = self.table.view(self.teller).hints
        if not typed and len(hints) == 1:
            typed = hints[0].card.name
        self.game.make(moves.Play(self.teller, self.arguments.held_card(self.teller, typed)))

    def do_interrupt(self, typed: str) -> None:
        player, name = self.arguments.rival(typed, self.teller)
        self.game.make(moves.Interrupt(player, self.arguments.held_card(player, name)))

    def do_challenge(self, typed: str) -> None:
        player, rest = self.arguments.rival(typed, self.teller)
        ground, number, *_ = *re.split(r"\s+(\d+)$", rest), ""
        against, pause = self.arguments.sentence(number) if number else None, self.game.pause
        self.game.make(moves.Challenge(player, self.arguments.ground(ground), pause, against))

    def do_send_back(self, typed: str) -> None:
        questioned = self.table.state.questioned
        player = self.arguments.rival(typed, questioned.player)[0] if questioned else self.teller
        self.game.make(moves.SendBack(player))

    def do_pass(self, typed: str) -> None:
        self.game.make(moves.Pass(self.teller))

    def do_discard(self, typed: str) -> None:
        player = self.table.state.may_discard
        card = self.arguments.held_card(player, typed) if player and self.table.setup.deck else None
        self.game.make(moves.Discard(player or self.teller, card))

    def do_end(self, typed: str) -> None:
        self.game.make(moves.End(self.teller, self.arguments.ending(typed)))

    def do_hand(self, typed: str) -> None:
        if not self.table.setup.deck:
            raise RefereeError(say(self.table.lang, "play.hand.own_box"))
        self.game.show_hand(self.arguments.player(typed) if typed else self.teller)

    def do_yes(self, typed: str) -> None:
        called = {each.move.player: each.move for each in self.table.queries}
        if len(called) > 1:
            player, _ = self.arguments.rival(typed, self.teller)
            called = {player: called[player]} if player in called else {}
        if not called:
            raise RefereeError(say(self.table.lang, "play.call.none"))
        self.game.make(*called.values())

    def do_appeal(self, typed: str) -> None:
        named = [
            ruling.number
            for ruling in self.table.view().appeals
            if not typed or fold(typed) in (fold(ruling.player), fold(ruling.about))
        ]
        self.game.make(moves.Appeal(named[-1] if named else -1))

    def do_count(self, typed: str) -> None:
        self.game.make(moves.CloseVote())

    def do_undo(self, typed: str) -> None:
        self.game.undo()

    def do_redo(self, typed: str) -> None:
        self.game.redo()

    def do_strike(self, typed: str) -> None:
        self.game.make(moves.Strike(self.arguments.sentence(typed)))

    def do_restore(self, typed: str) -> None:
        self.game.make(moves.Restore(self.arguments.sentence(typed, struck=True)))

    def do_correct(self, typed: str) -> None:
        number, _, text = typed.partition(" ")
        if not number.isdecimal():
            number, text = "", typed
        self.game.make(moves.Correct(self.arguments.sentence(number), text))

    def do_ask(self, typed: str) -> None:
        card = self.arguments.any_card(typed)
        with self.screen.thinking():
            played, cut_in = self.table.ask(card, self.teller), self.table.ask(card)
        self.screen.say("play.asked", card=card.name)
        if (played.upheld, played.close) == (cut_in.upheld, cut_in.close):
            self.screen.events([ruling_event(cut_in)])
            return
        for key, ruling in (("play.asked_play", played), ("play.asked_interrupt", cut_in)):
            self.screen.say(key, player=self.teller)
            self.screen.events([ruling_event(ruling)])

    def do_teach(self, typed: str) -> None:
        name, equals, words = typed.partition("=")
        if not (equals and fold(name)):
            raise RefereeError(say(self.table.lang, "play.unknown.lesson"))
        counts, name = not name.endswith("!"), name.removesuffix("!").strip()
        card = self.arguments.any_card(name)
        if not self.table.setup.deck and not self.table.card(name):
            card = self.arguments.confirmed(card)
        self.table.teach(Lesson(card, words, counts))
        key = "play.taught.yes" if counts else "play.taught.no"
        self.screen.say(key, "cyan", card=card.name, words=words.strip())

    def do_lessons(self, typed: str) -> None:
        self.table.box.read()
        for lesson in self.table.box.lessons:
            self.screen.line(f"{lesson.card.name} {'=' if lesson.counts else '!='} {lesson.words}")
        if not self.table.box.lessons:
            self.screen.say("play.lesson.none")

    def do_forget(self, typed: str) -> None:
        box, (name, _, words) = self.table.box, typed.partition("=")
        box.read()
        card = box.deck.get(name.removesuffix("!").strip())
        known = [fold(each.words) for each in box.lessons if each.card == card]
        if not card or (fold(words) and fold(words) not in known):
            raise RefereeError(say(self.table.lang, "play.lesson.unknown", text=excerpt(typed)))
        if not fold(words):
            box.forget(card.name)
        for each in box.lessons:
            if each.card == card and fold(each.words) == fold(words):
                box.teach(card, each.words, None)
        self.screen.say("play.lesson.forgotten", "cyan", text=typed)

    def do_join(self, typed: str) -> None:
        self.game.make(moves.Join(typed))
        if self.game.guided and self.table.setup.deck:
            self.game.show_hand(typed)

    def do_leave(self, typed: str) -> None:
        self.game.make(moves.Leave(self.arguments.player(typed)))

    def do_rename(self, typed: str) -> None:
        player, name = wording.split_player(typed, self.table.state.players)
        self.game.make(moves.Rename(player or typed, name))

    def do_holds(self, typed: str) -> None:
        player, count = wording.split_player(typed, self.table.state.players)
        cards = int(count) if count.isdecimal() and len(count) < 10 else -1
        self.game.make(moves.Recount(player or typed, cards))

    def do_teller(self, typed: str) -> None:
        self.game.make(moves.HandOver(self.arguments.player(typed)))

    def do_card(self, typed: str) -> None:
        if self.table.setup.deck:
            raise RefereeError(say(self.table.lang, "play.not_own_box"))
        card = self.arguments.confirmed(self.arguments.any_card(typed))
        self.table.box.keep(card)
        self.screen.cards("play.kept", [card])

    def do_tale(self, typed: str) -> None:
        if not self.table.state.tale:
            raise RefereeError(say(self.table.lang, "table.error.nothing_told"))
        self.game.show_tale()

    def do_book(self, typed: str) -> None:
        path = free_path(Path(say(self.table.lang, "play.book_file")))
        storybook.write(storybook.book(self.table.state, typed or self.table.title), path)
        self.screen.say("play.book_written", "cyan", path=path.resolve())

    def do_next(self, typed: str) -> None:
        if not self.table.state.winner:
            raise RefereeError(say(self.table.lang, "play.not_over"))
        path = self.table.path
        self.game.table = self.table.next_game(free_path(path) if path else None)
        self.screen.blank()
        self.game.open()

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

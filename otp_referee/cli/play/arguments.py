"""From what follows a command to a player, a card or an Ending, asking for what is missing."""

from dataclasses import replace

from otp_referee.base.errors import RefereeError
from otp_referee.base.messages import say
from otp_referee.base.text import excerpt, fold
from otp_referee.cards.card import Card, Category
from otp_referee.cards.deck_file import parse_category
from otp_referee.cli.play import wording
from otp_referee.cli.play.keyboard import Keyboard
from otp_referee.table.table import Table


class ChangedMind(Exception):
    """A player answered a question with another command, which `line` holds."""

    def __init__(self, line: str) -> None:
        self.line = line


class Arguments:
    def __init__(self, table: Table, keyboard: Keyboard) -> None:
        self._table = table
        self._keyboard = keyboard

    def rival(self, typed: str, besides: str) -> tuple[str, str]:
        """Who makes the move, and the rest of the line. Two players need not give a name."""
        players = self._table.state.players
        others = tuple(player for player in players if player != besides)
        alone = len(others) == 1
        # A lone word that only looks like a name is more likely the card: "/interrupt prince".
        loose = not alone and len(typed.split()) > 1
        player, rest = wording.split_player(typed, players, prefixes=loose)
        if player or alone:
            return player or others[0], rest
        return self.player(self._ask("who", others, players=", ".join(others))), typed

    def player(self, typed: str) -> str:
        player, _ = wording.split_player(typed, self._table.state.players)
        if not player:
            raise self._error("player", name=excerpt(typed))
        return player

    def held_card(self, player: str, typed: str) -> Card:
        """A card that `player` lays down."""
        table = self._table
        typed = typed or self._ask("card")
        if not table.setup.deck:
            return table.card(typed) or self.confirmed(table.guess_card(typed))
        hand = table.view(player).game.hand
        # A real card's name is never taken for a slip: Reine is not Renne.
        if named := table.card(typed):
            return next((card for card in hand if card.name == named.name), named)
        if card := wording.find_card(typed, hand):
            return card
        raise self._error("card", player=player, name=excerpt(typed))

    def any_card(self, typed: str) -> Card:
        """A card that is only talked about."""
        table = self._table
        typed = typed or self._ask("card")
        if card := table.card(typed):
            return card
        return table.setup.deck.find(typed) if table.setup.deck else table.guess_card(typed)

    def confirmed(self, card: Card) -> Card:
        """The category and the Interrupt mark, as printed on the players' own card."""
        names = {c: say(self._table.lang, f"language.category.{c}") for c in Category}
        typed = self._ask(
            "category", tuple(names.values()), card=card.name, guess=names[card.category]
        )
        if typed and wording.yes_or_no(typed) is not True:
            card = replace(card, category=parse_category(typed))
        typed = self._ask("mark", card=card.name)
        marked = wording.yes_or_no(typed) if typed else False
        if marked is None:
            raise self._error("yes_or_no")
        return replace(card, interrupt=marked)

    def ground(self, typed: str) -> str:
        grounds = tuple(wording.grounds(self._table.lang).values())
        typed = typed or self._ask("ground", grounds, grounds=", ".join(grounds))
        if ground := wording.find_ground(typed, self._table.lang):
            return ground
        raise RefereeError(say(self._table.lang, "game.illegal.bad_ground"))

    def sentence(self, typed: str, *, struck: bool = False) -> int:
        """The index of the sentence that /tale numbers so, or of the last one that will do."""
        tale = self._table.state.tale
        if not typed:
            return max((n for n, each in enumerate(tale) if each.struck == struck), default=-1)
        if not (typed.isdecimal() and len(typed) < 10):
            raise self._error("number")
        return int(typed) - 1

    def ending(self, typed: str) -> str:
        table = self._table
        game = table.view(table.state.teller).game
        if "end" not in game.can:
            return typed or "?"  # The game will say which rule stands in the way.
        if game.own_box:
            return typed or self._ask("ending")
        held = [game.shared_ending] if game.shared_ending else game.endings
        if len(held) == 1:
            return held[0]
        typed = fold(typed or self._ask("which_ending"))
        chosen = [e for n, e in enumerate(held, 1) if typed == str(n) or typed in fold(e)]
        if len(chosen) != 1:
            raise self._error("ending")
        return chosen[0]

    def _ask(self, key: str, choices: tuple[str, ...] = (), /, **fields: object) -> str:
        typed = self._keyboard.answer(say(self._table.lang, f"play.ask.{key}", **fields), choices)
        if typed.startswith("/"):
            raise ChangedMind(typed)
        return typed

    def _error(self, key: str, **fields: object) -> RefereeError:
        return RefereeError(say(self._table.lang, f"play.unknown.{key}", **fields))

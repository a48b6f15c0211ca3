"""What `watch` and `listen` print: each line with its rulings, and the account at the end."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from otp_referee.base.messages import say
from otp_referee.cards.card import Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.cli.display import Display
from otp_referee.cli.options import print_json, warn
from otp_referee.matching.matcher import deck_matcher
from otp_referee.transcript.sentence import Sentence

if TYPE_CHECKING:
    from otp_referee.table.following.followed import Followed
    from otp_referee.table.following.follower import Follower


class Commentary:
    """With `as_json`, standard output keeps to one line for each sentence."""

    def __init__(self, lang: str, deck: Deck | None, *, as_json: bool) -> None:
        self._lang, self._as_json = lang, as_json
        self._display = Display(lang)
        self._matcher = deck_matcher((deck or built_in_deck(lang)).cards, lang)
        # On a terminal, the matcher's elements show at once, ahead of the models' verdict.
        self._is_live = self._display.is_terminal and not as_json

    def glimpse(self, index: int, said: Sentence) -> None:
        if self._is_live:
            elements = [(each.span, each.card.category) for each in self._matcher.spot(said.text)]
            self._display.sentence(index, said.speaker, said.text, elements)

    def line(self, followed: "Followed", *, hands_known: bool) -> None:
        from otp_referee.table.following.account import move_in_words

        if self._as_json:
            return print_json(followed.to_dict())
        display, verdict = self._display, followed.verdict
        said = verdict.index, verdict.speaker, verdict.text
        if verdict.aside:
            if self._is_live:
                display.take_back(*said)
            display.table_talk(*said)
        elif not self._is_live:
            display.sentence(*said, [(each.span, each.category) for each in verdict.mentions])
        if followed.disagreement:
            display.move(followed.disagreement)
        display.rulings(verdict, hands_known)
        for called in followed.moves:
            display.move(move_in_words(called, self._lang))
        if answer := followed.answer:
            ruling = say(self._lang, f"rulings.display.{answer.ruling}")
            fields = {"card": answer.card, "ruling": ruling, "reason": answer.reason}
            display.move(say(self._lang, "following.answer", **fields))
        return None

    def recap(self, lines: Sequence[str]) -> None:
        if self._as_json:
            for line in lines:
                warn(line)
            return
        self._display.title(say(self._lang, "story.title"))
        for line in lines or [say(self._lang, "story.nothing")]:
            self._display.note(line)

    def account(self, game: "Follower") -> None:
        """For a person at a terminal, or for whoever reads the log of a game."""
        from otp_referee.table.following.account import account

        if self._is_live or (game.claims and not self._as_json):
            for heading, lines in account(game).items():
                self._display.title(heading)
                for line in lines:
                    self._display.line(line)

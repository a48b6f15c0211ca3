"""The loop that `watch`, `listen` and `demo` share: sentences in, verdicts out."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import choose_user_language, tell
from otp_referee.base.messages import say
from otp_referee.cli.options import print_json, warn
from otp_referee.referee.options import Options

if TYPE_CHECKING:
    from otp_referee.referee.referee import Referee
    from otp_referee.transcript.sentence import Sentence

Hands = Annotated[
    list[str] | None,
    typer.Option("--hand", metavar="NAME=CARD,CARD", help="A player's hand. May be repeated."),
]
Teller = Annotated[
    str | None, typer.Option(metavar="NAME", help="Who tells, when the text does not say.")
]
Recap = Annotated[bool, typer.Option("--recap", help="End with what the tale has established.")]


class Watch:
    """What a table asked for. The deck and the hands are checked before any input is waited for.

    `lang` stays None until the deck, the hands or the text show it.
    """

    def __init__(
        self,
        lang: str | None,
        deck: Path | None = None,
        hands: Iterable[str] | None = None,
        teller: str | None = None,
        options: Options | None = None,
        *,
        recap: bool = False,
        as_json: bool = False,
    ) -> None:
        self.lang, self.teller, self.options = lang, teller, options or Options()
        self.recap, self.as_json = recap, as_json
        self.hands: dict[str, list[str]] = {}
        self._read_cards(deck, hands)

    def _read_cards(self, deck_file: Path | None, hands: Iterable[str] | None) -> None:
        from otp_referee.cards.deck_file import built_in_deck
        from otp_referee.lexicon.concepts import lexicon
        from otp_referee.lexicon.deck_language import deck_language
        from otp_referee.lexicon.deck_reading import read_deck

        self.deck = read_deck(deck_file, report=warn) if deck_file else None
        for hand in hands or ():
            player, _, cards = (part.strip() for part in hand.partition("="))
            if not player or not cards.strip(", "):
                raise RefereeError(tell("errors.hand", hand=hand))
            self.hands.setdefault(player, []).extend(filter(None, map(str.strip, cards.split(","))))
        self.lang = self.lang or deck_language(self.deck, self.hands)
        if self.lang:
            for name in (name for hand in self.hands.values() for name in hand):
                lexicon(self.lang).card_in_hand(name, self.deck or built_in_deck(self.lang))

    def follow(self, sentences: Iterable["Sentence"], lang: str) -> None:
        """Rule on each sentence as it comes."""
        from otp_referee.cards.deck_file import built_in_deck
        from otp_referee.cli.display import Display
        from otp_referee.matching.matcher import deck_matcher
        from otp_referee.table.calls import hear_call

        choose_user_language(lang)
        display = Display(lang)
        matcher = deck_matcher((self.deck or built_in_deck(lang)).cards, lang)
        # On a terminal, the matcher's elements show at once, ahead of the models' verdict.
        ahead = display.is_terminal and not self.as_json
        referee = None
        for index, said in enumerate(sentences):
            aside = True if hear_call(said.text, lang) else None
            if ahead:
                spotted = [] if aside else matcher.spot(said.text)
                elements = [(each.span, each.card.category) for each in spotted]
                display.sentence(index, said.speaker, said.text, elements)
            referee = referee or self._referee(lang)
            verdict = referee.hear(
                said.text, said.speaker, start=said.start, end=said.end, aside=aside
            )
            if self.as_json:
                print_json(verdict.to_dict())
                continue
            if not ahead:
                elements = [(each.span, each.category) for each in verdict.mentions]
                display.sentence(index, said.speaker, said.text, elements)
            display.rulings(verdict, hands_known=bool(self.hands))
        if self.recap and referee:
            self._show_recap(referee.recap(), lang)

    def warm_up(self) -> None:
        """Load the models while the first sentence is being told, if the language is known."""

        def load(lang: str) -> None:
            with suppress(RefereeError):  # the first verdict meets the same error, and shows it
                self._referee(lang).warm_up()

        if self.lang:
            from otp_referee.nlp.models import shared_models

            shared_models().fetch(self.lang)
            threading.Thread(target=load, args=[self.lang], daemon=True).start()

    def _referee(self, lang: str) -> "Referee":
        from otp_referee.referee.referee import Referee

        options = asdict(self.options)
        return Referee(lang, deck=self.deck, hands=self.hands, teller=self.teller, **options)

    def _show_recap(self, lines: list[str], lang: str) -> None:
        from otp_referee.cli.display import Display

        if self.as_json:  # standard output keeps to one line for each sentence
            for line in lines:
                warn(line)
            return
        display = Display(lang)
        display.title(say(lang, "story.title"))
        for line in lines or [say(lang, "story.nothing")]:
            display.note(line)

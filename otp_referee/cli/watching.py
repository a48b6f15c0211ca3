"""The loop that `watch`, `listen` and `demo` share: sentences in, verdicts out."""

import re
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otp_referee.base.errors import RefereeError
from otp_referee.base.files import check_output
from otp_referee.base.languages import choose_user_language, tell
from otp_referee.base.messages import say
from otp_referee.cli.options import warn
from otp_referee.referee.options import Options

if TYPE_CHECKING:
    from otp_referee.table.following.follower import Follower
    from otp_referee.transcript.sentence import Sentence

Hands = Annotated[
    list[str] | None,
    typer.Option("--hand", metavar="NAME=CARD,CARD", help="A player's hand. May be repeated."),
]
Teller = Annotated[
    str | None, typer.Option(metavar="NAME", help="Who tells, when the text does not say.")
]
Recap = Annotated[bool, typer.Option("--recap", help="End with what the tale has established.")]
Book = Annotated[
    Path | None, typer.Option(metavar="FILE", help="End by writing the storybook: .html or .md.")
]


@dataclass(frozen=True)
class Outputs:
    """A `book` that could not be written is refused at once. `inputs` are the other files."""

    recap: bool = False
    as_json: bool = False
    book: Path | None = None
    overwrite: bool = False
    inputs: Sequence[Path | None] = ()

    def __post_init__(self) -> None:
        if self.book:
            from otp_referee.table.storybook import check_name

            check_name(self.book)
            check_output(self.book, overwrite=self.overwrite, inputs=self.inputs)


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
        outputs: Outputs | None = None,
    ) -> None:
        self.lang, self.teller, self.options = lang, teller, options or Options()
        self.outputs = outputs or Outputs()
        self.hands: dict[str, list[str]] = {}
        self._game: Follower | None = None
        # Lines and typed numbers may come on different threads.
        self._following = threading.Lock()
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
        """Rule on each line as it comes. Ctrl-C is how a microphone's input ends."""
        from otp_referee.cli.commentary import Commentary

        choose_user_language(lang)
        self._commentary = Commentary(lang, self.deck, as_json=self.outputs.as_json)
        try:
            for index, said in enumerate(sentences):
                with self._following:
                    self._commentary.glimpse(index, said)
                    self._game = self._game or self._follower(lang)
                    times = {"start": said.start, "end": said.end}
                    followed = self._game.hear(said.text, said.speaker, **times)
                    self._commentary.line(followed, hands_known=bool(self.hands))
        except (KeyboardInterrupt, RefereeError):
            self._close()
            raise
        self._close()

    def toggle(self, typed: str) -> bool:
        """If what was typed is a line's number, move that line into the tale or out of it."""
        number = re.fullmatch(r"\s*/?([0-9]{1,9})\s*", typed)
        if not (number and self._game):
            return False
        with self._following:
            if 0 < int(number[1]) <= len(self._game.tale):
                key = "now_in" if self._game.toggle(int(number[1]) - 1) else "now_out"
                warn(say(self._game.lang, f"following.{key}", number=int(number[1])))
        return True

    def warm_up(self) -> None:
        """Load the models while the first sentence is being told, if the language is known."""

        def load(lang: str) -> None:
            with suppress(RefereeError):  # the first verdict meets the same error, and shows it
                self._follower(lang).referee.warm_up()

        if self.lang:
            from otp_referee.nlp.models import shared_models

            shared_models().fetch(self.lang)
            threading.Thread(target=load, args=[self.lang], daemon=True).start()

    def _follower(self, lang: str) -> "Follower":
        from otp_referee.table.following.follower import Follower

        return Follower(
            lang, deck=self.deck, hands=self.hands, teller=self.teller, options=self.options
        )

    def _close(self) -> None:
        if not (game := self._game):
            return
        if path := self.outputs.book:
            from otp_referee.table import storybook

            storybook.write(storybook.book(game.state()), path, overwrite=self.outputs.overwrite)
        if self.outputs.recap:
            self._commentary.recap(game.referee.recap())
        self._commentary.account(game)

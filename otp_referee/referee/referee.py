"""The Referee: one Verdict for each sentence, with the moves that are open to each player."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, detect_language, tell, user_language
from otp_referee.base.messages import say
from otp_referee.cards.card import Card, Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game.grounds import Ground
from otp_referee.lexicon.deck_language import deck_language
from otp_referee.matching.matcher import deck_matcher
from otp_referee.nlp import encoder, parser, threads
from otp_referee.nlp.catalogue import fetch_for
from otp_referee.referee.challenges.challenge import Challenge
from otp_referee.referee.challenges.listener import Listener, Opinions
from otp_referee.referee.options import Genre, Strictness
from otp_referee.referee.rulings import importance, likeness, mention
from otp_referee.referee.rulings.card_ruling import CardRuling, card_named, check_sentence, rule_on
from otp_referee.referee.rulings.ending import EndingRuling, rule_on_ending
from otp_referee.referee.verdict import Mention, Suggestion, Verdict
from otp_referee.story.recap import recap

Choice = TypeVar("Choice", bound=StrEnum)


class Referee:
    """Follows one tale. It advises, and the table decides.

    `lang` comes from the deck or the hands when left out, else from the first sentence. `hands`
    names each player's cards. `teller` is the Storyteller when a sentence has no speaker.
    `without` switches grounds of challenge off, and `silence` is in seconds.
    """

    def __init__(
        self,
        lang: str | None = None,
        *,
        deck: Deck | None = None,
        hands: Mapping[str, Sequence[str]] | None = None,
        teller: str | None = None,
        strictness: str = "normal",
        without: Collection[str] = (),
        silence: float = 7.0,
        genre: str = "tale",
    ) -> None:
        if not 5 <= silence <= 10:
            raise RefereeError(f"a silence lasts from 5 to 10 seconds (R16), not {silence}")
        self.teller = teller
        self.hands = hands or {}
        self._deck = deck
        self._lang = check_language(lang) if lang else deck_language(deck, self.hands)
        self._strictness = _choice(Strictness, strictness)
        self._without = frozenset(_choice(Ground, ground) for ground in without)
        self._silence, self._genre = silence, _choice(Genre, genre)
        # None stands for an aside or a struck sentence.
        self._sentences: list[str | None] = []
        self._opinions: dict[int, Opinions] = {}
        self._listener: Listener | None = None
        self._quiet_since: float | None = None
        list(self._held())  # an unknown card is refused now, not at the first sentence

    @property
    def lang(self) -> str:
        return self._lang or user_language()

    @property
    def deck(self) -> Deck:
        return self._deck or built_in_deck(self.lang)

    @deck.setter
    def deck(self, deck: Deck) -> None:
        self._deck = deck

    def hear(
        self,
        text: str,
        speaker: str | None = None,
        *,
        start: float | None = None,
        end: float | None = None,
        aside: bool = False,
        strictness: str | None = None,
    ) -> Verdict:
        """Rule on the next sentence. A silence is measured from the last `end` to this `start`."""
        how_strict = _choice(Strictness, strictness) if strictness else self._strictness
        self._admit(text)
        index = len(self._sentences)
        pause = None if start is None or self._quiet_since is None else start - self._quiet_since
        if aside:
            self._quiet_since = None  # nobody was expected to be telling
            self._sentences.append(None)
            return Verdict(index, speaker, start, end, text, aside=True)
        if not self._opinions:
            fetch_for(self.lang)
        context, listener = self._recent(), self._caught_up()

        def listen() -> Opinions:
            listener.memory.add(text, index)
            return listener.opinions(pause, how_strict)

        # Should a ruling fail, the memory is rebuilt, and the sentence was never heard.
        self._listener = None
        opinions, mentions = threads.both(listen, lambda: self._mentions(text, context))
        self._sentences.append(text)
        self._listener, self._opinions[index], self._quiet_since = listener, opinions, end
        challenges = listener.aloud(opinions, how_strict)
        suggestions = tuple(self._suggestions(mentions, speaker or self.teller))
        return Verdict(index, speaker, start, end, text, mentions, suggestions, challenges)

    def remember(self, text: str, *, aside: bool = False) -> None:
        """Add a sentence to the tale without ruling on it, as when a game is resumed."""
        self._admit(text)
        self._sentences.append(None if aside else text)

    def strike(self, index: int) -> None:
        """Take a sentence out of the tale. It keeps its index, and establishes nothing."""
        self._sentences[self._checked(index)] = None
        self._opinions = {n: opinions for n, opinions in self._opinions.items() if n < index}
        self._listener = None

    def correct(self, index: int, text: str) -> None:
        """Give a sentence other words, or bring a struck one back."""
        self._admit(text)
        self.strike(index)
        self._sentences[index] = text

    def rewind(self, length: int) -> None:
        """Forget every sentence but the first `length`."""
        if length < len(self._sentences):
            self.strike(length)
            del self._sentences[length:]

    def __len__(self) -> int:
        return len(self._sentences)

    def __bool__(self) -> bool:
        return True

    def ask_at(self, card: Card, index: int) -> CardRuling:
        """As `ask`, on a sentence of the tale."""
        earlier = list(filter(None, self._sentences[: self._checked(index)]))
        return self.ask(card, self._sentences[index] or "", earlier)

    def ask(self, card: Card | str, text: str, context: Sequence[str] | None = None) -> CardRuling:
        """Settle one dispute, on any card. `context` is the tale so far unless it is given."""
        self._admit(text)
        card = card_named(card, self.lang, self._deck) if isinstance(card, str) else card
        earlier = self._recent() if context is None else context
        return rule_on(mention.claim(card, text, self.lang), earlier)

    def ending(self, text: str) -> EndingRuling:
        """Does this Ending make sense after the tale so far?"""
        self._admit(text)
        return rule_on_ending(text, list(filter(None, self._sentences)), self.lang)

    def challenge(self, ground: str, index: int | None = None) -> Challenge:
        """Its opinion of a ground on a sentence, the last by default, even if it kept quiet."""
        kind = _choice(Ground, ground)
        if index is None:
            index = next((n for n, _ in reversed(list(self._told()))), None)
        if index is not None and self._sentences[self._checked(index)] is not None:
            if index not in self._opinions:
                listener = self._catch_up(self._new_listener(), index + 1)
                self._opinions[index] = listener.opinions(None, self._strictness)
            opinion = self._opinions[index].get(kind)
        else:
            opinion = None
        if opinion and opinion.confidence > 0.35:
            return opinion
        name = say(self.lang, f"language.ground.{kind}")
        reason = say(self.lang, "rulings.challenge.none", ground=name)
        return Challenge(kind, opinion.confidence if opinion else 0.0, None, reason)

    def recap(self) -> list[str]:
        """What we know so far: one line for each character, thing and place."""
        return recap(self._caught_up().memory)

    def warm_up(self) -> None:
        """Fetch and load the models now, rather than at the first sentence."""
        fetch_for(self.lang)
        threads.both(lambda: parser.pipeline(self.lang), self._load_transformers)

    def _load_transformers(self) -> None:
        encoder.transformer()
        likeness.guesses(self.deck.cards, (), self.lang, self.lang)

    def _admit(self, text: str) -> None:
        check_sentence(text)
        self._lang = self._lang or detect_language(text) or user_language()

    def _checked(self, index: int) -> int:
        if not 0 <= index < len(self._sentences):
            raise RefereeError(tell("errors.no_sentence", index=index))
        return index

    def _told(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, str]]:
        return ((n, text) for n, text in enumerate(self._sentences[start:stop], start) if text)

    def _recent(self) -> list[str]:
        return list(filter(None, self._sentences[-importance.CONTEXT :]))

    def _new_listener(self) -> Listener:
        return Listener(self.lang, without=self._without, silence=self._silence, genre=self._genre)

    def _caught_up(self) -> Listener:
        self._listener = self._catch_up(self._listener or self._new_listener())
        return self._listener

    def _catch_up(self, listener: Listener, stop: int | None = None) -> Listener:
        told = listener.memory.told
        for index, text in self._told(told[-1].index + 1 if told else 0, stop):
            listener.memory.add(text, index)
        return listener

    def _held(self) -> Iterator[tuple[str, Card]]:
        for player, names in self.hands.items():
            yield from ((player, self.deck.find(name)) for name in names)

    def _mentions(self, text: str, context: Sequence[str]) -> tuple[Mention, ...]:
        found = {c.card: c for c in reversed(deck_matcher(self.deck.cards, self.lang).find(text))}
        # A card that someone holds is the one that will be argued over.
        held = {card: None for _, card in self._held()}

        def rule(card: Card) -> Mention | None:
            claim = mention.Claim(card, text, self.lang, found.get(card))
            if mention.is_hopeless(claim):
                return None
            ruled = rule_on(claim, context)
            # A doubtful paraphrase that nobody asked about is more often wrong than right.
            is_idle = ruled.via == "paraphrase" and ruled.ruling == "vote" and card not in held
            if is_idle or not (ruled.span and ruled.via):
                return None
            scores = ruled.confidence, ruled.importance, ruled.important
            return Mention(card.name, card.category, ruled.span, ruled.via, *scores, ruled.reason)

        def guess() -> list[Mention | None]:
            unfound = [card for card in dict.fromkeys(self.deck.cards) if card not in found]
            guesses = likeness.guesses(unfound, held, text, self.lang)
            return threads.each(rule, guesses)

        listed, guessed = threads.both(lambda: threads.each(rule, found), guess)
        return tuple(sorted(filter(None, listed + guessed), key=lambda each: each.span))

    def _suggestions(self, mentions: Iterable[Mention], teller: str | None) -> Iterator[Suggestion]:
        held = list(dict.fromkeys(self._held()))
        for said in mentions:
            for player in (player for player, card in held if card.name == said.card):
                move = "play" if teller and player.casefold() == teller.casefold() else "interrupt"
                if said.important or move == "interrupt":
                    fields = {"player": player, "card": said.card, "reason": said.reason}
                    reason = say(self.lang, f"rulings.suggestion.{move}", **fields)
                    yield Suggestion(player, move, said.card, reason)


def _choice(choices: type[Choice], value: str) -> Choice:
    try:
        return choices(value)
    except ValueError:
        name, known = choices.__name__.lower(), ", ".join(choices)
        raise RefereeError(f"unknown {name} “{value}”: use one of {known}") from None

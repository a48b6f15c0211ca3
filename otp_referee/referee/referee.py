"""The Referee: one Verdict for each sentence, with the moves that are open to each player."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from math import isfinite

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import check_language, detect_language, tell, user_language
from otp_referee.base.messages import say
from otp_referee.base.text import fold
from otp_referee.cards.card import Card, Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game.grounds import Ground
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.deck_language import deck_language
from otp_referee.matching.matcher import deck_matcher
from otp_referee.nlp.models import Models, shared_models
from otp_referee.referee.cast.recap import recap
from otp_referee.referee.challenges import manners
from otp_referee.referee.challenges.challenge import Challenge, Moment
from otp_referee.referee.options import Options, Strictness, choice
from otp_referee.referee.rulings.card_ruling import CardRuling, card_named, check_sentence
from otp_referee.referee.rulings.claim import Claim
from otp_referee.referee.rulings.ending import EndingRuling, rule_on_ending
from otp_referee.referee.rulings.mention import rule_on_deck, rule_on_dispute
from otp_referee.referee.tale import Tale, Told
from otp_referee.referee.talk.set_phrases import set_phrase
from otp_referee.referee.talk.talk import JUST_TOLD, LATELY, Scene, Talk, Utterance, make_sense_of
from otp_referee.referee.verdict import Mention, Suggestion, Verdict

_READ_AHEAD = 6  # sentences
CONTEXT = 8  # sentences read before one that is asked about apart from the tale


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
        strictness: str = Options.strictness,
        without: Collection[str] = Options.without,
        silence: float = Options.silence,
        genre: str = Options.genre,
        models: Models | None = None,
    ) -> None:
        self.options = Options(strictness, without, silence, genre)  # type: ignore[arg-type]
        self.models = models or shared_models()
        self.tale = Tale(self.models)
        self.teller = teller
        self.hands = _checked_hands(hands or {})
        self._deck = None if deck is None else _checked_deck(deck)
        self._lang = check_language(lang) if lang else deck_language(deck, self.hands)
        self._held()  # a misspelt card is refused now, not at the first sentence

    @property
    def lang(self) -> str:
        return self._lang or user_language()

    @property
    def deck(self) -> Deck:
        return self._deck or built_in_deck(self.lang)

    @deck.setter
    def deck(self, deck: Deck) -> None:
        self._deck = _checked_deck(deck)

    def hear(
        self,
        text: str,
        speaker: str | None = None,
        *,
        start: float | None = None,
        end: float | None = None,
        aside: bool | None = False,
        strictness: str | None = None,
    ) -> Verdict:
        """Rule on the next sentence. A silence is measured from the last `end` to this `start`.

        `aside` says whether it is table talk. With None, the referee decides.
        """
        options = self.options
        if strictness:
            options = replace(options, strictness=choice(Strictness, strictness))
        if aside is None:
            aside = self.overhear(text, speaker).aside
        told = self._add(text, speaker, start, end, in_tale=not aside)
        try:
            if not told.index:
                self.models.fetch(self.lang)
            if not told.in_tale:
                return Verdict(told.index, speaker, start, end, text, aside=True)
            mentions = self._mentions(told)
            challenges = manners.aloud(Moment(self.tale, told, self.lang, options))
        except BaseException:
            self.rewind(told.index)  # it was never heard
            raise
        suggestions = tuple(self._suggestions(mentions, speaker or self.teller))
        return Verdict(told.index, speaker, start, end, text, mentions, suggestions, challenges)

    def overhear(self, text: str, speaker: str | None = None, scene: Scene | None = None) -> Talk:
        """Is this next line the tale, table talk or a call? It is not added to the tale."""
        with self._supposing(text) as told:
            if not told.index:
                self.models.fetch(self.lang)
            return self._talk(told, speaker, scene)

    def sift(self) -> None:
        """Strike the table talk out of what was remembered."""
        for told in self.tale:
            # Most lines are the tale, and are faster read a few at a time.
            if not self.tale.is_read(told.index):
                self.tale.catch_up(min(len(self.tale), told.index + _READ_AHEAD))
            if self._talk(told, None, None).aside:
                self.strike(told.index)

    def __len__(self) -> int:
        return len(self.tale)

    def __bool__(self) -> bool:
        return True

    def remember(self, text: str, *, aside: bool = False) -> None:
        """Add a sentence to the tale without ruling on it, as when a game is resumed."""
        self._add(text, in_tale=not aside)

    def strike(self, index: int) -> None:
        """Take a sentence out of the tale. It keeps its index, and establishes nothing."""
        self.tale.change(index, self.tale[index].text, in_tale=False)

    def correct(self, index: int, text: str) -> None:
        """Give a sentence other words, or bring a struck one back."""
        self._admit(text)
        self.tale.change(index, text, in_tale=True)

    def rewind(self, length: int) -> None:
        """Forget every sentence but the first `length`."""
        self.tale.rewind(max(0, length))

    def ask(self, card: Card | str, text: str, context: Sequence[str] | None = None) -> CardRuling:
        """Settle one dispute, on any card. `context` is the tale so far unless it is given."""
        self._admit(text)
        if not isinstance(card, Card):
            check_sentence(card)
            card = card_named(card, self.lang, self._deck)
        if context is not None:
            return self._ask_apart(card, text, [context] if isinstance(context, str) else context)
        last = next(self.tale.before(len(self.tale)), None)
        if last and last.text == text:
            return self.ask_at(card, last.index)
        with self._supposing(text) as told:
            return self.ask_at(card, told.index)

    def ask_at(self, card: Card, index: int) -> CardRuling:
        """As `ask`, on a sentence that was heard."""
        told = self.tale[index]
        if self.tale.is_in_sight(index):
            return rule_on_dispute(
                self.models, self.tale, index, Claim.of(card, told.text, self.lang)
            )
        earlier = [each.text for each in islice(self.tale.before(index), CONTEXT)]
        return self._ask_apart(card, told.text, earlier[::-1])

    def ending(self, text: str) -> EndingRuling:
        """Does this Ending make sense after the tale so far?"""
        with self._supposing(text) as told:
            return rule_on_ending(self.tale, told.index, self.lang)

    def challenge(self, ground: str, index: int | None = None) -> Challenge:
        """Its opinion of a ground on a sentence, the last by default, even if it kept quiet."""
        kind = choice(Ground, ground)
        told = next(self.tale.before(len(self.tale)), None) if index is None else self.tale[index]
        if not (told and told.in_tale):
            return manners.no_ground(kind, self.lang)
        return manners.opinion(Moment(self.tale, told, self.lang, self.options), kind)

    def recap(self) -> list[str]:
        """What we know so far: the cast, then the sentences that are worth remembering."""
        return recap(self.tale, self.models, self.lang)

    def warm_up(self) -> None:
        """Fetch and load the models and read the tale now, rather than at the next sentence."""
        self.models.fetch(self.lang)
        deck_matcher(self.deck.cards, self.lang)
        self.models.reader.cut("")
        self.tale.catch_up(len(self.tale))

    def _admit(self, text: str) -> None:
        check_sentence(text)
        self._lang = self._lang or detect_language(text) or user_language()

    def _add(
        self,
        text: str,
        speaker: str | None = None,
        start: float | None = None,
        end: float | None = None,
        *,
        in_tale: bool = True,
    ) -> Told:
        self._admit(text)
        if not all(t is None or (isinstance(t, int | float) and isfinite(t)) for t in (start, end)):
            raise RefereeError(tell("errors.not_seconds"))
        # After table talk, nobody was expected to be telling.
        last = self.tale[len(self.tale) - 1] if len(self.tale) else None
        quiet_since = last.end if last and last.in_tale else None
        told = self.tale.add(text, in_tale=in_tale)
        told.speaker, told.end = speaker, end
        told.pause = None if start is None or quiet_since is None else start - quiet_since
        return told

    @contextmanager
    def _supposing(self, text: str) -> Iterator[Told]:
        told = self._add(text)
        try:
            yield told
        finally:
            self.rewind(told.index)

    def _ask_apart(self, card: Card, text: str, context: Sequence[str]) -> CardRuling:
        tale = Tale(self.models)
        for sentence in [*filter(None, context)][-CONTEXT:]:
            check_sentence(sentence)
            tale.add(sentence)
        claim = Claim.of(card, text, self.lang)
        return rule_on_dispute(self.models, tale, tale.add(text).index, claim)

    def _talk(self, told: Told, speaker: str | None, scene: Scene | None) -> Talk:
        latest = list(islice(self.tale.before(told.index), JUST_TOLD))
        if scene is None:
            teller, held = (latest[0].speaker if latest else None) or self.teller, self._held()
            scene = Scene(teller, {p: [c for own, c in held if own == p] for p in self.hands})
        lately = [not self.tale[n].in_tale for n in range(told.index)[-LATELY:]]
        texts = [each.text for each in latest]
        faults = {ground for each in latest for ground in each.faults}
        said = Utterance(told.text, self.lang, self.deck, speaker, scene, texts, lately, faults)
        logits = self.tale.reading(told.index).logits
        return make_sense_of(said, logits, set_phrase(told.text, self.lang))

    def _held(self) -> list[tuple[str, Card]]:
        held = (
            (player, lexicon(self.lang).card_in_hand(name, self.deck))
            for player, names in self.hands.items()
            for name in names
        )
        return list(dict.fromkeys(held))

    def _mentions(self, told: Told) -> tuple[Mention, ...]:
        held = dict.fromkeys(card for _, card in self._held())
        cards = (*self.deck.cards, *(card for card in held if card not in self.deck.cards))
        ruled = rule_on_deck(self.models, self.tale, told.index, cards, held, self.lang)
        mentions = [
            Mention(
                c.name, c.category, r.span, r.via, r.confidence, r.importance, r.important, r.reason
            )
            for c, r in ruled.items()
            if r.span and r.via
        ]
        return tuple(sorted(mentions, key=lambda mention: mention.span))

    def _suggestions(self, mentions: Iterable[Mention], teller: str | None) -> Iterator[Suggestion]:
        held = self._held()
        for said in mentions:
            for player in (player for player, card in held if card.name == said.card):
                move = "play" if teller and fold(player) == fold(teller) else "interrupt"
                if said.important or move == "interrupt":
                    fields = {"player": player, "card": said.card, "reason": said.reason}
                    reason = say(self.lang, f"rulings.suggestion.{move}", **fields)
                    yield Suggestion(player, move, said.card, reason)


def _checked_deck(deck: Deck) -> Deck:
    if not isinstance(deck, Deck):
        raise RefereeError(tell("errors.not_a_deck", kind=type(deck).__name__))
    return deck


def _checked_hands(hands: Mapping[str, Sequence[str]]) -> Mapping[str, Sequence[str]]:
    """One name stands for a hand of one card, and never for its letters."""
    if not isinstance(hands, Mapping):
        raise RefereeError(tell("errors.not_hands"))
    if any(isinstance(hand, str) for hand in hands.values()):
        hands = {player: [h] if isinstance(h, str) else h for player, h in hands.items()}
    for hand in hands.values():
        if not (isinstance(hand, Collection) and all(isinstance(name, str) for name in hand)):
            raise RefereeError(tell("errors.not_hands"))
    return hands

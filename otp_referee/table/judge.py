"""The referee in the game: it follows the tale, and turns each claim into a ruling."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from otp_referee.base.messages import say
from otp_referee.cards.card import Card, Deck
from otp_referee.game import moves
from otp_referee.game.grounds import Ground
from otp_referee.game.state import Dispute, Sentence, State
from otp_referee.lexicon.wording import Via
from otp_referee.matching.matcher import Candidate
from otp_referee.referee.options import Strictness
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.table.box import Box
from otp_referee.table.entries import Heard
from otp_referee.table.settings import Settings

if TYPE_CHECKING:
    from otp_referee.referee.referee import Referee

# How far back a challenge looks, and how many sentences a card is tried on.
_LOOK_BACK = 6
_CONTEXT = 3
_SHORTEST_SILENCE = 5.0
# The card's own name is never a lesson: "sort" must stay able to say Sort.
_OWN_NAME = (Via.EXACT, Via.INFLECTION, Via.IDIOM, Via.SLIP)


class Judge:
    """Slow, and for one thread at a time. It reads states and never changes the game."""

    def __init__(self, lang: str, settings: Settings, box: Box, cards: Sequence[Card]) -> None:
        self._lang = lang
        self._settings = settings
        self._box = box
        self._cards = cards
        self._referee: Referee | None = None
        self._followed: list[Sentence] = []

    def warm_up(self) -> None:
        self._follow(self._followed).warm_up()

    def hear(self, state: State, index: int) -> Heard:
        sentence = state.tale[index]
        referee = self._follow(state.tale[:index])
        same_teller = index == 0 or state.tale[index - 1].teller == sentence.teller
        gentle = sentence.teller in state.setup.options.gentle
        verdict = referee.hear(
            sentence.text,
            sentence.teller,
            # The gap between two tellers is nobody's silence.
            start=sentence.start if same_teller else None,
            end=sentence.end,
            strictness=Strictness.GENTLE if gentle else self._settings.strictness,
        )
        self._followed.append(replace(sentence, struck=False))
        return Heard(index, verdict.mentions, verdict.challenges)

    def rule(self, state: State, dispute: Dispute, last: moves.Rule | None) -> moves.Rule:
        """`last` is the ruling on the previous claim."""
        options = state.setup.options
        gentle = dispute.claim.player in options.gentle
        match claim := dispute.claim:
            case moves.Play():
                return self.card(state, claim.card, dispute.sentences, must_matter=not gentle)
            case moves.Interrupt():
                must_matter = options.importance and not gentle
                return self.card(state, claim.card, dispute.sentences, must_matter=must_matter)
            case moves.Challenge():
                return self._challenge(state, claim, dispute.sentences)
            case moves.SendBack():
                return self._send_back(state, last)
            case moves.End():
                ending = self._follow(state.tale).ending(claim.ending)
                # Tables go easy on beginners (R23): only a vote refuses their Ending.
                close = ending.ruling == Ruling.VOTE or (gentle and not ending.sensible)
                return moves.Rule(
                    ending.sensible or gentle, ending.reason, close, float(ending.confidence)
                )

    def card(
        self, state: State, card: Card, sentences: Sequence[int], *, must_matter: bool
    ) -> moves.Rule:
        """The earliest sentence that clearly says the card, which leaves the later ones free."""
        from otp_referee.referee.rulings.mention import claim

        card = self._box.taught(card)
        claims = {index: claim(card, state.tale[index].text, self._lang) for index in sentences}
        leads = {index: each.candidate or each.rival for index, each in claims.items()}
        tried = [index for index in sentences if leads[index]][-_LOOK_BACK:]
        rulings = []
        for index in dict.fromkeys([*tried, sentences[-1]]):
            ruling = self._card_on(state, card, index, must_matter, leads[index])
            if ruling.upheld and not ruling.close:
                return ruling
            rulings.append(ruling)
        # A near miss explains more than a sentence with nothing in it.
        return max(rulings, key=lambda r: (r.upheld, r.close, bool(r.span), r.confidence or 0))

    def _card_on(
        self, state: State, card: Card, index: int, must_matter: bool, lead: Candidate | None
    ) -> moves.Rule:
        context = [s.text for s in state.tale[:index] if not s.struck][-_CONTEXT:]
        asked = self._follow(state.tale).ask(card, state.tale[index].text, context)
        # A vote on a card that was said and had to matter may not be about the word at all.
        weighed = must_matter and asked.mentioned
        confidence = min(asked.confidence, asked.importance) if weighed else asked.confidence
        upheld = asked.important if weighed else asked.mentioned
        span, via = (lead.span, lead.via) if lead and not asked.span else (asked.span, asked.via)
        return moves.Rule(
            upheld,
            asked.reason,
            close=Ruling.of(confidence) == Ruling.VOTE,
            confidence=float(confidence),
            sentence=index,
            span=span,
            teachable=not weighed and span is not None and via not in _OWN_NAME,
        )

    def _challenge(
        self, state: State, claim: moves.Challenge, sentences: Sequence[int]
    ) -> moves.Rule:
        ground = Ground(claim.ground)
        if ground in self._settings.without:
            return moves.Rule(False, say(self._lang, "table.reason.ground_off"), close=True)
        if ground is Ground.SILENCE:
            return self._silence(claim.pause)
        referee = self._follow(state.tale)
        opinions = {index: referee.challenge(ground, index) for index in sentences[-_LOOK_BACK:]}
        index = max(opinions, key=lambda index: opinions[index].confidence)
        confidence = float(opinions[index].confidence)
        close = Ruling.of(confidence) == Ruling.VOTE
        return moves.Rule(confidence > 0.5, opinions[index].reason, close, confidence, index)

    def _silence(self, pause: float | None) -> moves.Rule:
        if pause is None:
            return moves.Rule(False, say(self._lang, "table.reason.untimed"), close=True)
        # A short pause may still be a teller who is tangled up, which only the table can hear.
        long = pause >= max(_SHORTEST_SILENCE, self._settings.silence)
        key = "table.reason.long_pause" if long else "table.reason.short_pause"
        return moves.Rule(long, say(self._lang, key, seconds=int(pause)), close=not long)

    def _send_back(self, state: State, challenge: moves.Rule | None) -> moves.Rule:
        """It is for the table to find (R17), so the referee only leans."""
        laid = state.questioned
        assert laid
        at_fault = challenge is not None and challenge.sentence == laid.sentence
        key = "table.reason.card_at_fault" if at_fault else "table.reason.card_not_at_fault"
        return moves.Rule(at_fault, say(self._lang, key, card=laid.card.name), close=True)

    def _follow(self, tale: Sequence[Sentence]) -> "Referee":
        """The referee, with just this tale in its memory."""
        known = self._followed
        kept = len(known) <= len(tale) and all(
            old.text == new.text and old.struck <= new.struck
            for old, new in zip(known, tale, strict=False)
        )
        if self._referee is None or not kept:
            self._referee, known = self._new_referee(), []
        # Should a model fail on the way, the next call starts afresh.
        referee, self._referee = self._referee, None
        for index, sentence in enumerate(tale):
            if index >= len(known):
                referee.remember(sentence.text)
            if sentence.struck and not (index < len(known) and known[index].struck):
                referee.strike(index)
        deck = self._deck()
        if referee.deck != deck:
            referee.deck = deck
        self._referee, self._followed = referee, list(tale)
        return referee

    def _new_referee(self) -> "Referee":
        from otp_referee.referee.referee import Referee

        settings = self._settings
        return Referee(
            self._lang,
            deck=self._deck(),
            strictness=settings.strictness,
            without=settings.without,
            silence=settings.silence,
        )

    def _deck(self) -> Deck:
        cards = {card.name.casefold(): card for card in (*self._box.deck.cards, *self._cards)}
        return Deck(tuple(map(self._box.taught, cards.values())), lang=self._lang)

"""The referee in the game: it follows the tale, and turns each claim into a ruling."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from otp_referee.base.messages import quote, say
from otp_referee.base.text import LONGEST_SENTENCE
from otp_referee.cards.card import Card, Deck
from otp_referee.game import moves
from otp_referee.game.grounds import Ground
from otp_referee.game.legality import illegal, refusal
from otp_referee.game.state import Sentence, State
from otp_referee.lexicon.wording import Via
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.referee.talk.talk import Scene, Talk
from otp_referee.table.box import Box
from otp_referee.table.entries import Heard
from otp_referee.table.remarks import LOOK_BACK, remarks
from otp_referee.table.settings import Settings

if TYPE_CHECKING:
    from otp_referee.matching.matcher import Candidate, Matcher
    from otp_referee.referee.referee import Referee

# People with real cards need not record them, so the game may think that all the tale is open.
_JUST_SAID = 3
# The card's own name is never a lesson: "sort" must stay able to say Sort.
_OWN_NAME = (Via.EXACT, Via.INFLECTION, Via.IDIOM, Via.SLIP)


class Judge:
    """Slow, and for one thread at a time. It reads states and never changes the game."""

    def __init__(
        self, lang: str, settings: Settings, box: Box, deck: Deck, referee: "Referee | None" = None
    ) -> None:
        self._lang = lang
        self._settings = settings
        self._box = box
        self._cards = deck.cards
        self._referee = referee
        self._changed: set[int] = set()

    def note(self, changed: Iterable[int]) -> None:
        """These sentences are no longer what the referee was told."""
        self._changed.update(changed)

    def warm_up(self, state: State) -> None:
        self._follow(state.tale).warm_up()

    def hear(self, state: State, index: int) -> Heard:
        sentence = state.tale[index]
        if sentence.aside:
            return Heard(index)
        same_teller = index == 0 or state.tale[index - 1].teller == sentence.teller
        verdict = self._follow(state.tale[:index]).hear(
            sentence.text,
            sentence.teller,
            # The gap between two tellers may hold a dispute, which is nobody's silence.
            start=sentence.start if same_teller else None,
            end=sentence.end,
            strictness=self._settings.toward(sentence.teller, state).strictness,
        )
        if sentence.struck:
            self.note([index])
        return Heard(index, verdict.mentions, verdict.challenges)

    def overhear(self, state: State, text: str, scene: Scene) -> Talk:
        return self._follow(state.tale).overhear(text, None, scene)

    def foresee(self, state: State, claim: moves.Claim, heard: Mapping[int, Heard]) -> moves.Rule:
        """The ruling that the claim would get, or the rule that forbids it. Any card is held."""
        if isinstance(claim, moves.Play | moves.Interrupt) and claim.player in state.hands:
            state = replace(state, hands={**state.hands, claim.player: (claim.card,)})
        if not state.tale:
            return moves.Rule(False, say(self._lang, "table.error.nothing_told"))
        if refused := refusal(state, claim):
            return moves.Rule(False, str(illegal(state, claim, refused)))
        match claim:
            case moves.Interrupt() if claim.by != "element" and state.opens_category(claim.card):
                return moves.Rule(True, self._say("category", card=claim.card.name))
        return self.rule(state, claim, heard)

    def rule(self, state: State, claim: moves.Claim, heard: Mapping[int, Heard]) -> moves.Rule:
        match claim:
            case moves.Play() | moves.Interrupt():
                return self._card(state, claim, heard)
            case moves.Challenge():
                return self._challenge(state, claim, heard)
            case moves.SendBack():
                return self._send_back(state)
            case moves.End():
                return self._ending(state, claim)

    def _card(
        self, state: State, claim: moves.Play | moves.Interrupt, heard: Mapping[int, Heard]
    ) -> moves.Rule:
        """On the earliest sentence that clearly says the card, which leaves the later ones free."""
        card = self._box.taught(claim.card)
        sentences = state.sentences_for(claim) or state.open_sentences[-1:]
        strict = isinstance(claim, moves.Play) or state.setup.options.importance
        must_matter = strict and claim.player not in state.gentle
        fresh = sentences if state.setup.deck else sentences[-_JUST_SAID:]

        def may_say(index: int) -> bool:
            mentions = heard[index].mentions if index in heard else ()
            named = any(said.card.casefold() == card.name.casefold() for said in mentions)
            return named or self._lead(card, state.tale[index]) is not None

        leads = [index for index in sentences if may_say(index)][-LOOK_BACK:]
        rulings = []
        for index in sorted({*leads, sentences[-1]}, key=lambda index: (index not in fresh, index)):
            ruling = self._card_on(state, card, index, must_matter)
            if ruling.upheld and index not in fresh:
                doubt = self._say("maybe_late", reason=ruling.reason, number=index + 1)
                ruling = replace(ruling, reason=doubt, close=True, teachable=False)
            if ruling.upheld and not ruling.close:
                return ruling
            rulings.append(ruling)
        # A near miss explains more than a sentence with nothing in it.
        best = max(rulings, key=lambda r: (r.upheld, r.close, bool(r.span), r.confidence or 0))
        if best.upheld or best.span:
            return best
        return self._too_late(state, card, sentences[0], best) or best

    def _card_on(self, state: State, card: Card, index: int, must_matter: bool) -> moves.Rule:
        asked = self._follow(state.tale).ask_at(card, index)
        # A vote on a card that was said and had to matter may not be about the word at all.
        weighed = must_matter and asked.mentioned
        confidence = min(asked.confidence, asked.importance) if weighed else asked.confidence
        lead = None if asked.span else self._lead(card, state.tale[index])
        span, via = (lead.span, lead.via) if lead else (asked.span, asked.via)
        return moves.Rule(
            asked.important if weighed else asked.mentioned,
            asked.reason,
            close=Ruling.of(confidence) == Ruling.VOTE,
            confidence=float(confidence),
            sentence=index,
            span=span,
            teachable=not weighed and via not in _OWN_NAME,
        )

    def _too_late(self, state: State, card: Card, first: int, no: moves.Rule) -> moves.Rule | None:
        """The same refusal with its real cause, if the card was said a little earlier (R20)."""
        for index in reversed(range(max(0, first - LOOK_BACK), first)):
            sentence = state.tale[index]
            if (
                not sentence.struck
                and (lead := self._lead(card, sentence))
                and lead.confidence > 0.5
            ):
                words = quote(sentence.text[slice(*lead.span)], self._lang)
                reason = self._say("too_late", words=words, number=index + 1, card=card.name)
                return replace(no, reason=reason, teachable=False)
        return None

    def _lead(self, card: Card, sentence: Sentence) -> "Candidate | None":
        return next(iter(_matcher(card, self._lang).find(sentence.text)), None)

    def _challenge(
        self, state: State, claim: moves.Challenge, heard: Mapping[int, Heard]
    ) -> moves.Rule:
        """The referee may have missed what a player noticed: it never refuses one by itself."""
        ground = Ground(claim.ground)
        if ground in self._settings.without:
            return moves.Rule(False, self._say("ground_off"), close=True)
        if ground is Ground.SILENCE:
            return self._silence(state, claim.pause, heard)
        sentences = (state.sentences_for(claim) or state.open_sentences)[-LOOK_BACK:]
        later = [n for n in sentences if claim.against is None or n > claim.against]
        referee = self._follow(state.tale)
        opinions = {index: referee.challenge(ground, index) for index in later}
        index = max(opinions, key=lambda index: opinions[index].confidence)
        if Ruling.of(opinions[index].confidence) is Ruling.NO:
            index = later[-1]
        opinion = opinions[index]
        confidence, against = float(opinion.confidence), opinion.against
        is_sure = Ruling.of(confidence) is Ruling.YES and claim.against in (None, against)
        return moves.Rule(
            confidence > 0.5, opinion.reason, not is_sure, confidence, index, against=against
        )

    def _silence(self, state: State, pause: float | None, heard: Mapping[int, Heard]) -> moves.Rule:
        if pause is not None and self._settings.toward(state.teller, state).is_silence(pause):
            return moves.Rule(True, self._say("long_pause", seconds=round(pause)))
        for remark in reversed(remarks(state, heard)):
            if remark.ground is Ground.SILENCE:
                close = Ruling.of(remark.confidence) is not Ruling.YES
                return moves.Rule(True, remark.reason, close, remark.confidence, remark.sentence)
        # A short pause may still be a teller who is tangled up, which only the table can hear.
        if pause is None:
            return moves.Rule(False, self._say("untimed"), close=True)
        return moves.Rule(False, self._say("short_pause", seconds=int(pause)), close=True)

    def _send_back(self, state: State) -> moves.Rule:
        """It is for the table to find (R17), so the referee only leans."""
        laid = state.questioned
        assert laid
        at_fault = state.faulted == laid.sentence
        key = "card_at_fault" if at_fault else "card_not_at_fault"
        return moves.Rule(at_fault, self._say(key, card=laid.card.name), close=True)

    def _ending(self, state: State, claim: moves.End) -> moves.Rule:
        if len(claim.ending) > LONGEST_SENTENCE:  # a saved game's deck may hold one
            return moves.Rule(True, self._say("long_ending"), close=True)
        ending, gentle = self._follow(state.tale).ending(claim.ending), claim.player in state.gentle
        # Tables go easy on beginners (R23): only a vote refuses their Ending.
        close = ending.ruling == Ruling.VOTE or (gentle and not ending.sensible)
        return moves.Rule(ending.sensible or gentle, ending.reason, close, float(ending.confidence))

    def _follow(self, tale: Sequence[Sentence]) -> "Referee":
        """The referee, once it has been told all that changed in the tale."""
        referee = self._referee = self._referee or self._new_referee()
        referee.rewind(len(tale))
        for index in sorted(self._changed):
            if index < len(referee) and tale[index].struck:
                referee.strike(index)
            elif index < len(referee):
                referee.correct(index, tale[index].text)
            self._changed.remove(index)
        for sentence in tale[len(referee) :]:
            referee.remember(sentence.text, aside=sentence.struck)
        if referee.deck != (deck := self._deck()):
            referee.deck = deck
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
            genre=settings.genre,
        )

    def _deck(self) -> Deck:
        cards = {card.name.casefold(): card for card in (*self._box.deck.cards, *self._cards)}
        return Deck(tuple(map(self._box.taught, cards.values())), lang=self._lang)

    def _say(self, key: str, /, **fields: object) -> str:
        return say(self._lang, f"table.reason.{key}", **fields)


@lru_cache(maxsize=256)
def _matcher(card: Card, lang: str) -> "Matcher":
    from otp_referee.matching.matcher import Matcher

    return Matcher([card], lang)

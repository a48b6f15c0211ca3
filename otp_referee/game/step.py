"""What a legal move does to the game."""

from dataclasses import replace
from typing import Any, TypeVar

from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.game.events import Event, Happened
from otp_referee.game.state import Dispute, Laid, Sentence, State

T = TypeVar("T")


class Step:
    """The state after one move, and the events on the way. The move has been checked."""

    def __init__(self, state: State, move: moves.Move) -> None:
        self.state = state
        self.events: list[Event] = []
        match move:
            case moves.Tell():
                self._emit(Happened.TOLD, move.player, text=move.text, sentence=len(state.tale))
                sentence = Sentence(move.player, move.text, move.start, move.end)
                self._set(tale=(*state.tale, sentence))
            case moves.Strike():
                self._strike(move.sentence)
            case moves.Pass():
                self._emit(Happened.PASSED, move.player)
                self._lose_turn()
                self._set(may_discard=move.player, before_ruling=None)
            case moves.Discard():
                self._emit(Happened.DISCARDED, move.player)
                self._discard(move.player, move.card)
                self._set(may_discard=None, before_ruling=None)
            case moves.Rule():
                self._rule(move)
            case moves.Appeal():
                self._appeal()
            case moves.Vote():
                self._vote(move)
            case moves.CloseVote():
                self._count()
            case moves.Interrupt() if move.by != "element" and state.opens_category(move.card):
                # The cards speak for themselves: there is nothing to rule on (R12).
                self._emit(Happened.INTERRUPTED_BY_CATEGORY, move.player, move.card)
                self._take_over(Laid(move.card, move.player, interrupting=True))
                self._set(before_ruling=None)
            case _:
                self._claim(move)

    def _strike(self, index: int) -> None:
        tale = list(self.state.tale)
        tale[index] = replace(tale[index], struck=True)
        self._emit(Happened.STRUCK, text=tale[index].text, sentence=index)
        before = self.state.before_ruling
        # An appeal must not lay a card on a sentence that is gone.
        if before and before.dispute and index in before.dispute.sentences:
            before = None
        self._set(tale=tuple(tale), before_ruling=before)

    def _claim(self, claim: moves.Claim) -> None:
        state, card, text = self.state, None, ""
        dispute = Dispute(claim, state.open_sentences, state.teller)
        match claim:
            case moves.Play():
                card, dispute = claim.card, Dispute(claim, state.unpaid_sentences)
            case moves.Interrupt():
                card = claim.card
            case moves.Challenge():
                text = claim.ground
            case moves.SendBack():
                assert state.questioned
                card, dispute = state.questioned.card, Dispute(claim, (), state.questioned.player)
            case moves.End():
                text, dispute = claim.ending, Dispute(claim)
        self._emit(Happened.CLAIMED, claim.player, card, text=text, claim=claim.kind)
        self._set(dispute=dispute, before_ruling=None)

    def _rule(self, ruling: moves.Rule) -> None:
        self._set(dispute=replace(self._dispute, ruling=ruling))
        self._emit(Happened.RULED, text=ruling.reason, upheld=ruling.upheld, close=ruling.close)
        votes = self.state.setup.options.votes
        if self._uninvolved and (votes == "always" or (votes == "close" and ruling.close)):
            self._open_vote(self._uninvolved)
        else:
            before = self.state
            self._settle(ruling.upheld)
            self._set(before_ruling=before)

    def _appeal(self) -> None:
        assert self.state.before_ruling
        self.state = replace(self.state.before_ruling, tale=self.state.tale)
        self._emit(Happened.APPEALED)
        # Two players overrule the referee only by agreeing, since a tie goes its way.
        self._open_vote(self._uninvolved or self.state.setup.players)

    def _open_vote(self, voters: tuple[str, ...]) -> None:
        self._set(dispute=replace(self._dispute, voters=voters))
        self._emit(Happened.VOTE_OPENED, voters=voters)

    def _vote(self, vote: moves.Vote) -> None:
        dispute = replace(self._dispute, votes=(*self._dispute.votes, (vote.player, vote.upheld)))
        self._set(dispute=dispute)
        self._emit(Happened.VOTED, vote.player, upheld=vote.upheld)
        if not dispute.awaited:
            self._count()

    def _count(self) -> None:
        dispute = self._dispute
        assert dispute.ruling
        ayes = sum(upheld for _, upheld in dispute.votes)
        noes = len(dispute.votes) - ayes
        upheld = dispute.ruling.upheld if ayes == noes else ayes > noes
        self._emit(Happened.COUNTED, upheld=upheld, tally=(ayes, noes))
        self._settle(upheld)

    def _settle(self, upheld: bool) -> None:
        dispute = self._dispute
        self._set(dispute=None)
        match claim := dispute.claim:
            case moves.Play() if upheld:
                laid = _laid(claim, dispute)
                self._emit(Happened.PLAYED, claim.player, claim.card, sentence=laid.sentence)
                self._lay(laid)
                self._set(just_played=laid, open_from=laid.sentence)
            case moves.Interrupt() if upheld:
                self._emit(Happened.INTERRUPTED, claim.player, claim.card)
                self._take_over(_laid(claim, dispute))
            case moves.Interrupt() if claim.player not in self.state.setup.options.gentle:
                self._emit(Happened.FORFEITED, claim.player, claim.card)
                self._discard(claim.player, claim.card)
                self._draw(claim.player, 2)
            case moves.Play() | moves.Interrupt():
                self._emit(Happened.KEPT, claim.player, claim.card)
            case moves.Challenge():
                self._settle_challenge(upheld)
            case moves.SendBack():
                self._settle_send_back(upheld)
            case moves.End():
                self._settle_ending(claim, upheld)

    def _settle_challenge(self, upheld: bool) -> None:
        teller, played = self.state.teller, self.state.just_played
        if not upheld:
            self._emit(Happened.CHALLENGE_REJECTED, teller)
        elif teller in self.state.setup.options.gentle:
            self._emit(Happened.REMINDED, teller)
        else:
            self._emit(Happened.CHALLENGE_UPHELD, teller)
            self._lose_turn()
            self._set(questioned=played)

    def _settle_send_back(self, upheld: bool) -> None:
        laid = self.state.questioned
        assert laid
        self._emit(Happened.SENT_BACK if upheld else Happened.STAYED, laid.player, laid.card)
        self._set(questioned=None)
        if upheld:
            self._set(line=self.state.line[:-1])
            self._give(laid.player, (laid.card if self.state.setup.deck else None,))

    def _settle_ending(self, end: moves.End, upheld: bool) -> None:
        state = self.state
        held = _without(state.endings[end.player], end.ending)
        self._set(endings={**state.endings, end.player: held}, shared_ending=None)
        if upheld:
            self._emit(Happened.WON, end.player, text=end.ending)
            self._set(winner=end.player, closing=end.ending)
            return
        self._emit(Happened.ENDING_REFUSED, end.player, text=end.ending)
        new = None
        if state.setup.deck:
            (new,), pile = state.ending_pile.discard(end.ending).draw(1)
            self._set(ending_pile=pile)
        if state.setup.options.endings_each:
            self._set(endings={**state.endings, end.player: (*held, new)})
        else:
            self._set(shared_ending=new)
        self._emit(Happened.DREW_ENDING, end.player)
        if self.state.shared_ending:
            self._emit(Happened.SHARED_ENDING, text=self.state.shared_ending)
        self._lose_turn()

    def _take_over(self, laid: Laid) -> None:
        self._lay(laid)
        self._lose_turn(to=laid.player)

    def _lose_turn(self, to: str | None = None) -> None:
        """However the tale changes hands, the former Storyteller draws (R10, R13, R17, R23)."""
        self._draw(self.state.teller, 1)
        teller = to or self.state.setup.left_of(self.state.teller)
        # What the new Storyteller said before an appeal held them up stays open.
        tale, start = self.state.tale, len(self.state.tale)
        while start > self.state.open_from and tale[start - 1].teller == teller:
            start -= 1
        self._set(teller=teller, open_from=start, just_played=None)
        self._set(questioned=None, may_discard=None)
        self._emit(Happened.TURN, teller)

    def _lay(self, laid: Laid) -> None:
        self._take(laid.player, laid.card)
        self._set(line=(*self.state.line, laid), questioned=None, may_discard=None)

    def _discard(self, player: str, card: Card | None) -> None:
        self._take(player, card)
        if self.state.setup.deck and card:
            self._set(story_pile=self.state.story_pile.discard(card))

    def _draw(self, player: str, count: int) -> None:
        drawn: tuple[Card | None, ...] = (None,) * count
        if self.state.setup.deck:
            drawn, pile = self.state.story_pile.draw(count)
            if pile.shuffles > self.state.story_pile.shuffles:
                self._emit(Happened.RESHUFFLED)
            self._set(story_pile=pile)
        if drawn:
            self._give(player, drawn)
            self._emit(Happened.DREW, player, count=len(drawn))
        if len(drawn) < count:
            self._emit(Happened.DRAW_SKIPPED, player)

    def _give(self, player: str, cards: tuple[Card | None, ...]) -> None:
        self._set(hands={**self.state.hands, player: self.state.hands[player] + cards})

    def _take(self, player: str, card: Card | None) -> None:
        self._set(hands={**self.state.hands, player: _without(self.state.hands[player], card)})

    @property
    def _dispute(self) -> Dispute:
        assert self.state.dispute
        return self.state.dispute

    @property
    def _uninvolved(self) -> tuple[str, ...]:
        involved = (self._dispute.claim.player, self._dispute.against)
        return tuple(player for player in self.state.setup.players if player not in involved)

    def _set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def _emit(
        self, kind: Happened, player: str | None = None, card: Card | None = None, **details: Any
    ) -> None:
        self.events.append(Event(kind, player, card, **details))


def _laid(claim: moves.Play | moves.Interrupt, dispute: Dispute) -> Laid:
    assert dispute.ruling
    chosen = dispute.ruling.sentence
    sentence = dispute.sentences[-1] if chosen is None else chosen
    interrupting = isinstance(claim, moves.Interrupt)
    return Laid(claim.card, claim.player, interrupting, sentence, dispute.ruling.span)


def _without(hand: tuple[T, ...], card: T) -> tuple[T, ...]:
    """The hand less one copy of `card`, or less one of its unseen cards."""
    place = hand.index(card) if card in hand else 0
    return hand[:place] + hand[place + 1 :]

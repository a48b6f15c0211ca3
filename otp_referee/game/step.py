"""What a legal move does to the game."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from otp_referee.cards.card import Card
from otp_referee.game import moves
from otp_referee.game.draft import Draft
from otp_referee.game.events import Happened
from otp_referee.game.mending import change_seats, change_tale
from otp_referee.game.state import Appealable, Dispute, Laid, Sentence, State, subject

T = TypeVar("T")
_MOST_FOLLOWED = 3


class Step(Draft):
    """The state after one move, and the events on the way. The move has been checked."""

    def __init__(self, state: State, move: moves.Move) -> None:
        super().__init__(state)
        if isinstance(move, moves.TaleChange):
            change_tale(self, move)
        elif isinstance(move, moves.SeatChange):
            change_seats(self, move)
        else:
            self._make(move)

    def _make(self, move: moves.PlayerMove | moves.Rule | moves.Appeal | moves.CloseVote) -> None:
        state = self.state
        match move:
            case moves.Tell():
                kind = Happened.TALKED if move.aside else Happened.TOLD
                self.emit(kind, move.player, text=move.text, sentence=len(state.tale))
                told = Sentence(move.player, move.text, move.start, move.end)
                sentence = replace(told, struck=move.aside, aside=move.aside)
                self.set(tale=(*state.tale, sentence))
            case moves.Pass():
                self.emit(Happened.PASSED, move.player)
                self._lose_turn()
                self.set(may_discard=move.player, appealable=())
            case moves.Discard():
                self.emit(Happened.DISCARDED, move.player)
                self._discard(move.player, move.card)
                self.set(may_discard=None, appealable=_followed(state.open_appeals))
            case moves.Rule():
                self._rule(move)
            case moves.Appeal():
                self._appeal(move)
            case moves.Vote():
                self._vote(move)
            case moves.CloseVote():
                self._count()
            case moves.Interrupt() if move.by != "element" and state.opens_category(move.card):
                # The cards speak for themselves: there is nothing to rule on (R12).
                self.emit(Happened.INTERRUPTED_BY_CATEGORY, move.player, move.card)
                self._take_over(Laid(move.card, move.player, interrupting=True))
                self.set(appealable=())
            case _:
                self._claim(move)

    def _claim(self, claim: moves.Claim) -> None:
        state, card, text = self.state, None, ""
        sentences: tuple[int, ...] = ()
        against = None
        match claim:
            case moves.Play():
                card, sentences = claim.card, state.unpaid_sentences
            case moves.Interrupt():
                card, sentences, against = claim.card, state.open_sentences, state.teller
            case moves.Challenge():
                text, sentences, against = claim.ground, state.open_sentences, state.teller
            case moves.SendBack():
                assert state.questioned
                card, against = state.questioned.card, state.questioned.player
            case moves.End():
                text = claim.ending
        self.emit(Happened.CLAIMED, claim.player, card, text=text, claim=claim.kind)
        dispute = Dispute(claim, self.events[-1], sentences, against)
        # The Storyteller's next card must not be a way to cut off an appeal.
        earlier = state.open_appeals if isinstance(claim, moves.Play) else ()
        others = (each for each in earlier if each.dispute.claim != claim)
        self.set(dispute=dispute, appealable=_followed(others))

    def _rule(self, ruling: moves.Rule) -> None:
        self.set(dispute=replace(self._dispute, ruling=ruling), rulings=self.state.rulings + 1)
        self.emit(Happened.RULED, text=ruling.reason, upheld=ruling.upheld, close=ruling.close)
        votes = self.state.setup.options.votes
        if self._uninvolved and (votes == "always" or (votes == "close" and ruling.close)):
            self._open_vote(self._uninvolved)
        else:
            ruled = Appealable(self.state.rulings, replace(self.state, appealable=()))
            self._settle(ruling.upheld)
            self.set(appealable=(*self.state.appealable, ruled))

    def _appeal(self, appeal: moves.Appeal) -> None:
        now = self.state
        appealed = next(e for e in reversed(now.appealable) if appeal.ruling in (None, e.number))
        # What was played since is taken back only if the table overrules the referee.
        if appealed.followed:
            others = tuple(each for each in now.appealable if each is not appealed)
            self.set(dispute=appealed.dispute, appealable=others, appealed=appealed)
        else:
            self._rewind(appealed)
        self.set(exposed=appeal.shuffle and not now.has_same_piles(appealed.before))
        self.emit(Happened.APPEALED)
        # Two players overrule the referee only by agreeing, since a tie goes its way.
        self._open_vote(self._uninvolved or now.players)

    def _rewind(self, ruling: Appealable) -> None:
        now = self.state
        self.state = replace(
            ruling.before,
            tale=now.tale,
            rulings=now.rulings,
            appealable=tuple(each for each in now.appealable if each.number < ruling.number),
            voted_down=now.voted_down,
            stirred=now.stirred,
        )

    def _open_vote(self, voters: tuple[str, ...]) -> None:
        self.set(dispute=replace(self._dispute, voters=voters))
        self.emit(Happened.VOTE_OPENED, voters=voters)

    def _vote(self, vote: moves.Vote) -> None:
        dispute = replace(self._dispute, votes=(*self._dispute.votes, (vote.player, vote.upheld)))
        self.set(dispute=dispute)
        self.emit(Happened.VOTED, vote.player, upheld=vote.upheld)
        if not dispute.awaited:
            self._count()

    def _count(self) -> None:
        dispute = self._dispute
        assert dispute.ruling
        ayes = sum(upheld for _, upheld in dispute.votes)
        noes = len(dispute.votes) - ayes
        upheld = dispute.ruling.upheld if ayes == noes else ayes > noes
        self.emit(Happened.COUNTED, upheld=upheld, tally=(ayes, noes))
        claim, state = dispute.claim, self.state
        if not upheld and dispute.sentences and not isinstance(claim, moves.SendBack | moves.End):
            self.set(voted_down={**state.voted_down, subject(claim): dispute.sentences[-1] + 1})
        self.set(appealed=None, exposed=False)
        if upheld != dispute.ruling.upheld:
            # A ruling that is confirmed deals the same cards again: an appeal is no second draw.
            self.set(stirred=state.stirred + state.exposed)
            if state.appealed:
                self.emit(Happened.REWOUND)
                self._rewind(state.appealed)
        elif state.appealed:
            self.emit(Happened.STANDS, upheld=upheld)
            self.set(dispute=None)
            return
        self._settle(upheld)

    def _settle(self, upheld: bool) -> None:
        dispute = self._dispute
        self.set(dispute=None)
        match claim := dispute.claim:
            case moves.Play() if upheld:
                laid = _laid(claim, dispute)
                self.emit(Happened.PLAYED, claim.player, claim.card, sentence=laid.sentence)
                self._lay(laid)
                self.set(just_played=laid, open_from=laid.sentence)
            case moves.Interrupt() if upheld:
                self.emit(Happened.INTERRUPTED, claim.player, claim.card)
                self._take_over(_laid(claim, dispute))
            case moves.Interrupt() if claim.player not in self.state.gentle:
                self.emit(Happened.FORFEITED, claim.player, claim.card)
                self._discard(claim.player, claim.card)
                self.draw(claim.player, 2)
            case moves.Play() | moves.Interrupt():
                self.emit(Happened.KEPT, claim.player, claim.card)
            case moves.Challenge():
                self._settle_challenge(dispute, upheld)
            case moves.SendBack():
                self._settle_send_back(upheld)
            case moves.End():
                self._settle_ending(claim, upheld)

    def _settle_challenge(self, dispute: Dispute, upheld: bool) -> None:
        teller, played = self.state.teller, self.state.just_played
        if not upheld:
            self.emit(Happened.CHALLENGE_REJECTED, teller)
        elif teller in self.state.gentle:
            self.emit(Happened.REMINDED, teller)
        else:
            self.emit(Happened.CHALLENGE_UPHELD, teller)
            self._lose_turn()
            self.set(questioned=played, faulted=dispute.ruling.sentence if dispute.ruling else None)

    def _settle_send_back(self, upheld: bool) -> None:
        laid = self.state.questioned
        assert laid
        self.emit(Happened.SENT_BACK if upheld else Happened.STAYED, laid.player, laid.card)
        self.set(questioned=None)
        if upheld:
            self.set(line=self.state.line[:-1])
            self.give(laid.player, (laid.card if self.state.setup.deck else None,))

    def _settle_ending(self, end: moves.End, upheld: bool) -> None:
        if not self.state.setup.deck:
            self.set(teller=end.player, hands={**self.state.hands, end.player: ()})
        state = self.state
        held = _without(state.endings[end.player], end.ending)
        self.set(endings={**state.endings, end.player: held}, shared_ending=None)
        if upheld:
            self.emit(Happened.WON, end.player, text=end.ending)
            self.set(winner=end.player, closing=end.ending)
            return
        self.emit(Happened.ENDING_REFUSED, end.player, text=end.ending)
        new = None
        if state.setup.deck:
            (new,), pile = state.ending_pile.discard(end.ending).draw(1, state.stirred)
            self.set(ending_pile=pile)
        if state.setup.options.endings_each:
            self.set(endings={**state.endings, end.player: (*held, new)})
        else:
            self.set(shared_ending=new)
        self.emit(Happened.DREW_ENDING, end.player)
        if self.state.shared_ending:
            self.emit(Happened.SHARED_ENDING, text=self.state.shared_ending)
        self._lose_turn()

    def _take_over(self, laid: Laid) -> None:
        self._lay(laid)
        self._lose_turn(to=laid.player)

    def _lose_turn(self, to: str | None = None) -> None:
        """However the tale changes hands, the former Storyteller draws (R10, R13, R17, R23)."""
        self.draw(self.state.teller, 1)
        self.turn_to(to or self.state.left_of(self.state.teller))

    def _lay(self, laid: Laid) -> None:
        self._take(laid.player, laid.card)
        self.set(line=(*self.state.line, laid), questioned=None, may_discard=None)

    def _discard(self, player: str, card: Card | None) -> None:
        self._take(player, card)
        if self.state.setup.deck and card:
            self.set(story_pile=self.state.story_pile.discard(card))

    def _take(self, player: str, card: Card | None) -> None:
        self.set(hands={**self.state.hands, player: _without(self.state.hands[player], card)})

    @property
    def _dispute(self) -> Dispute:
        assert self.state.dispute
        return self.state.dispute

    @property
    def _uninvolved(self) -> tuple[str, ...]:
        involved = (self._dispute.claim.player, self._dispute.against)
        return tuple(player for player in self.state.players if player not in involved)


def _followed(rulings: Iterable[Appealable]) -> tuple[Appealable, ...]:
    return tuple(replace(each, followed=True) for each in rulings)[-_MOST_FOLLOWED:]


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

"""The moves that are not in the rulebook: mending the tale, and people who come and go."""

from dataclasses import replace

from otp_referee.base.text import Span
from otp_referee.game import moves
from otp_referee.game.draft import Draft
from otp_referee.game.events import Happened
from otp_referee.game.state import Laid, State


def change_tale(draft: Draft, move: moves.TaleChange) -> None:
    state, index = draft.state, move.sentence
    old = state.tale[index]
    if isinstance(move, moves.Correct):
        new, kind = replace(old, text=move.text), Happened.CORRECTED
        draft.state = _reworded(state, index, old.text, new.text)
    elif isinstance(move, moves.Strike):
        new, kind = replace(old, struck=True), Happened.STRUCK
        # An appeal must not lay a card on a sentence that is gone.
        draft.set(appealable=tuple(e for e in state.appealable if index not in e.dispute.sentences))
    else:
        new, kind = replace(old, struck=False, aside=False), Happened.RESTORED
    draft.set(tale=(*state.tale[:index], new, *state.tale[index + 1 :]))
    draft.emit(kind, text=new.text, sentence=index)


def change_seats(draft: Draft, move: moves.SeatChange) -> None:
    # An appeal goes back to a game with the seats and the hands that it had.
    draft.set(appealable=())
    match move:
        case moves.Join():
            _deal_in(draft, move.player)
        case moves.Leave():
            _deal_out(draft, move.player)
        case moves.Rename():
            draft.emit(Happened.RENAMED, move.player, text=move.name)
            draft.state = _renamed(draft.state, move.player, move.name)
        case moves.Recount():
            draft.emit(Happened.RECOUNTED, move.player, count=move.cards)
            draft.set(hands={**draft.state.hands, move.player: (None,) * move.cards})
        case moves.HandOver():
            draft.emit(Happened.HANDED_OVER, move.player)
            draft.turn_to(move.player)


def _reworded(state: State, index: int, old: str, new: str) -> State:
    """A card stays on its words wherever they now are, or on none if they are gone."""

    def moved(sentence: int | None, span: Span | None) -> Span | None:
        if sentence != index or not span:
            return span
        start = new.find(words := old[slice(*span)])
        return (start, start + len(words)) if start >= 0 else None

    dispute = state.dispute
    if dispute and (ruling := dispute.ruling):
        dispute = replace(dispute, ruling=replace(ruling, span=moved(ruling.sentence, ruling.span)))
    return replace(
        state,
        dispute=dispute,
        line=tuple(
            replace(laid, span=moved(index, laid.span)) if laid.sentence == index else laid
            for laid in state.line
        ),
        appealable=tuple(
            replace(each, before=_reworded(each.before, index, old, new))
            for each in state.appealable
        ),
    )


def _deal_in(draft: Draft, player: str) -> None:
    state, count = draft.state, draft.state.setup.options.endings_each
    endings: tuple[str | None, ...] = (None,) * count
    if state.setup.deck:
        endings, pile = state.ending_pile.draw(count, state.stirred)
        draft.set(ending_pile=pile)
    draft.set(hands={**state.hands, player: ()}, endings={**state.endings, player: endings})
    draft.emit(Happened.JOINED, player)
    draft.draw(player, state.late_hand)


def _deal_out(draft: Draft, player: str) -> None:
    state = draft.state
    draft.emit(Happened.LEFT, player)
    draft.set(
        hands={name: hand for name, hand in state.hands.items() if name != player},
        endings={name: held for name, held in state.endings.items() if name != player},
        story_pile=state.story_pile.discard(*filter(None, state.hands[player])),
        ending_pile=state.ending_pile.discard(*filter(None, state.endings[player])),
        gentle=tuple(name for name in state.gentle if name != player),
    )
    if state.questioned and state.questioned.player == player:
        draft.set(questioned=None)
    if state.may_discard == player:
        draft.set(may_discard=None)
    if state.teller == player:
        draft.turn_to(state.left_of(player))


def _renamed(state: State, old: str, new: str) -> State:
    def name(player: str) -> str:
        return new if player == old else player

    def card(laid: Laid) -> Laid:
        return replace(laid, player=new) if laid.player == old else laid

    return replace(
        state,
        teller=name(state.teller),
        hands={name(player): hand for player, hand in state.hands.items()},
        endings={name(player): held for player, held in state.endings.items()},
        gentle=tuple(map(name, state.gentle)),
        tale=tuple(replace(s, teller=new) if s.teller == old else s for s in state.tale),
        line=tuple(map(card, state.line)),
        just_played=state.just_played and card(state.just_played),
        questioned=state.questioned and card(state.questioned),
        may_discard=state.may_discard and name(state.may_discard),
        winner=state.winner and name(state.winner),
    )

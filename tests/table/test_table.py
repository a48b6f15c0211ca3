"""The referee in the game, with the real models and sentences that leave no doubt."""

import json
import threading

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.cards.card import Card
from otp_referee.game.events import Happened
from otp_referee.game.moves import (
    Appeal,
    Challenge,
    Interrupt,
    Play,
    SendBack,
    Strike,
    Tell,
    Vote,
)
from otp_referee.game.setup import Setup
from otp_referee.table.box import Box
from otp_referee.table.judge import Judge
from otp_referee.table.settings import Settings
from otp_referee.table.table import Table

KING = "The old king wept, for he had lost his only daughter."
WOLF = "A huge wolf leapt at him and bit his leg."
AXE = "The woodcutter raised his axe and felled the oak."


def make(table, *moves):
    """What the last move brought about, once the referee has had its say."""
    for move in moves:
        known = len(table.events)
        table.push(move)
        table.deliberate()
    return {event.kind: event for event in table.events[known:]}


def test_a_card_is_played_on_the_sentence_that_said_it(start):
    table = start()
    king = Play("Ada", table.card("king"))
    happened = make(table, Tell("Ada", KING), Tell("Ada", WOLF), king)
    assert "king" in happened[Happened.RULED].text
    (laid,) = table.state.line
    assert (laid.sentence, KING[slice(*laid.span)]) == (0, "king")


def test_a_card_that_was_never_said_is_refused_with_a_reason(start):
    table = start()
    happened = make(table, Tell("Ada", KING), Interrupt("Ben", table.card("sword")))
    assert "Sword" in happened[Happened.RULED].text
    assert happened[Happened.DREW].count == 2


def test_hints_and_hands_reach_their_player_alone(start):
    table = start()
    make(table, Tell("Ada", KING), Play("Ada", table.card("king")), Tell("Ada", WOLF))
    hints = {p: [(h.move, h.card.name) for h in table.view(p).hints] for p in ("Ben", "Cleo")}
    assert hints == {"Ben": [("interrupt", "Wolf")], "Cleo": [("interrupt", "Fairy")]}
    for viewer in (None, "Ada", "Ben"):
        seen = json.dumps(table.view(viewer).to_dict())
        assert not [secret for secret in ("Fairy", "seed", "Spare") if secret in seen]


def test_hints_can_be_turned_off(start):
    table = start(Settings(hints=False))
    make(table, Tell("Ada", WOLF))
    assert table.view("Ben").hints == ()


def test_undo_takes_back_a_claim_with_its_penalty_and_then_the_sentence(start):
    table = start()
    dealt = table.state
    make(table, Tell("Ada", KING), Interrupt("Ben", table.card("sword")))
    table.undo()
    assert table.state.hands == dealt.hands
    table.undo()
    assert (table.state, table.view().heard) == (dealt, ())
    with pytest.raises(RefereeError, match="nothing to undo"):
        table.undo()
    make(table, Tell("Ada", WOLF))
    assert [hint.card.name for hint in table.view("Ben").hints] == ["Wolf"]


def test_the_memory_carries_across_tellers_and_resuming_but_not_a_strike(start, tmp_path):
    def contradiction(table):
        make(table, Tell("Ben", "Then the king laughed and rode home."))
        make(table, Challenge("Cleo", "contradiction"))
        ruling = table._record.game.history[-1].move
        table.undo()
        table.undo()
        return ruling.confidence

    table = start(path=tmp_path / "game.jsonl")
    make(table, Tell("Ada", KING), Tell("Ada", "The king died that winter."), Tell("Ada", WOLF))
    make(table, Interrupt("Ben", table.card("wolf")))
    resumed = Table.resume(table.path)
    remembered = contradiction(resumed)
    make(resumed, Strike(1))
    assert remembered > 0.5 > contradiction(resumed)


def test_an_overruling_is_kept_in_the_box_for_and_against(start):
    table = start(box=Box.of_user("en", own_cards=False), votes="never")
    sword = table.card("sword")
    make(table, Tell("Ada", AXE), Interrupt("Ben", sword), Appeal(), Vote("Cleo", True))

    table = start(box=Box.of_user("en", own_cards=False))
    assert Happened.INTERRUPTED in make(table, Tell("Ada", AXE), Interrupt("Ben", sword))
    make(table, Appeal(), Vote("Cleo", False))
    kept = Box.of_user("en", own_cards=False).deck.get("Sword")
    assert (kept.synonyms, kept.excluded) == ((), ("axe",))
    table.undo()
    assert table.box.deck.get("Sword").excluded == ()


def test_a_card_s_own_name_is_never_excluded(start):
    table = start()
    wolf = Interrupt("Ben", table.card("wolf"))
    make(table, Tell("Ada", WOLF), wolf, Appeal(), Vote("Cleo", False))
    assert table.box.deck.cards == ()


@pytest.mark.parametrize(
    ("pause", "outcome"),
    [(9.0, Happened.CHALLENGE_UPHELD), (2.0, Happened.VOTE_OPENED), (None, Happened.VOTE_OPENED)],
)
def test_only_a_timed_silence_is_settled_without_a_vote(start, pause, outcome):
    assert outcome in make(start(), Challenge("Ben", "silence", pause))


def test_sending_a_card_back_is_for_the_table_to_find(start):
    table = start()
    make(table, Tell("Ada", KING), Play("Ada", table.card("king")), Challenge("Ben", "silence", 9))
    assert make(table, SendBack("Ben"))[Happened.VOTE_OPENED].voters == ("Cleo",)


def test_with_their_own_box_a_card_is_confirmed_once():
    setup = Setup("en", ("Ada", "Ben"))
    table = Table.start(setup, box=Box.of_user("en", own_cards=True))
    assert (table.card("king"), table.guess_card("king")) == (None, Card("King", "character"))
    king = Card("King", "character", interrupt=True)
    make(table, Tell("Ada", KING))
    assert table.ask(king).upheld
    make(table, Play("Ada", king))
    assert [seat.cards for seat in table.view().game.seats] == [8, 9]
    assert Table.start(setup, box=Box.of_user("en", own_cards=True)).card("the king") == king


def test_players_act_while_the_referee_thinks_and_a_stale_ruling_is_dropped(start, monkeypatch):
    thinking, go_on, rule = threading.Event(), threading.Event(), Judge.rule

    def slowly(*arguments):
        thinking.set()
        assert go_on.wait(60)
        return rule(*arguments)

    table = start()
    make(table, Tell("Ada", KING))
    monkeypatch.setattr(Judge, "rule", slowly)
    table.push(Play("Ada", table.card("horse")))
    worker = threading.Thread(target=table.deliberate)
    worker.start()
    assert thinking.wait(60)
    assert table.view().deliberating
    table.undo()
    table.push(Play("Ada", table.card("king")))
    go_on.set()
    worker.join()
    assert [laid.card.name for laid in table.state.line] == ["King"]


@pytest.mark.parametrize("text", ["", " … ", "word " * 300])
def test_a_sentence_must_have_words_and_a_sane_length(start, text):
    with pytest.raises(RefereeError):
        start().push(Tell("Ada", text))

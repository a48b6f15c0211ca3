"""The referee in the game, with the real models and sentences that leave no doubt."""

import json
import threading
from dataclasses import replace

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.cards.card import Card, Deck
from otp_referee.game.events import Happened
from otp_referee.game.moves import (
    Appeal,
    Challenge,
    Correct,
    End,
    Interrupt,
    Pass,
    Play,
    Restore,
    SendBack,
    Strike,
    Tell,
    Vote,
)
from otp_referee.game.setup import Setup
from otp_referee.referee.referee import Referee
from otp_referee.table.box import Box
from otp_referee.table.judge import Judge
from otp_referee.table.record import Record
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
        make(table, Tell("Ben", "Then the king drew his dagger and drove the beast off."))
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


def overrule(table, card):
    make(table, Tell("Ada", AXE), Interrupt("Ben", table.card(card)))
    make(table, Appeal(), Vote("Cleo", table.state.teller == "Ada"))


def test_a_vote_teaches_nothing_until_the_table_agrees_and_picks_the_words(start):
    table = start(box=Box.of_user("en", own_cards=False), votes="never")
    overrule(table, "sword")
    offer = table.view().offer
    assert (offer.lesson.card.name, offer.lesson.counts, offer.text) == ("Sword", True, AXE)
    assert Box.of_user("en", own_cards=False).lessons == []
    table.teach(replace(offer.lesson, words="axe"))
    assert table.view().offer is None

    table = start(box=Box.of_user("en", own_cards=False))
    assert Happened.INTERRUPTED in make(
        table, Tell("Ada", AXE), Interrupt("Ben", table.card("sword"))
    )


def test_undoing_a_vote_takes_back_its_own_lesson_and_no_older_one(start):
    table = start(box=Box.of_user("en", own_cards=False), votes="never")
    table.box.teach(table.card("sword"), "axe", True)
    older = table.box.lessons
    overrule(table, "sword")
    table.undo()
    assert table.box.lessons == older
    make(table, Vote("Cleo", False))
    table.teach(table.view().offer.lesson)
    kept = Box.of_user("en", own_cards=False).deck.get("Sword")
    assert (kept.synonyms, kept.excluded) == ((), ("axe",))
    table.undo()
    assert table.box.lessons == older


def test_a_card_s_own_name_is_never_excluded(start):
    table = start()
    wolf = Interrupt("Ben", table.card("wolf"))
    make(table, Tell("Ada", WOLF), wolf, Appeal(), Vote("Cleo", False))
    assert (table.box.deck.cards, table.view().offer) == ((), None)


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


@pytest.mark.parametrize("text", ["", " … ", "word " * 1001])
def test_a_sentence_must_have_words_and_a_sane_length(start, text):
    with pytest.raises(RefereeError):
        start().push(Tell("Ada", text))


def test_a_line_is_cut_into_sentences_and_may_end_in_a_pass(start):
    table = start()
    assert table.say("Interruption!").call == "interrupt"
    with pytest.raises(RefereeError, match="R7"):
        table.say("It rained. I pass.", "Ben")
    table.say(f"{KING} {WOLF} I pass.")
    told = [each.text for each in table.state.tale if not each.aside]
    assert (told, table.state.teller) == ([KING, WOLF], "Ben")


def test_what_is_said_aloud_during_a_dispute_is_not_the_tale(start):
    table = start()
    table.say(KING, start=0, end=2)
    table.push(Interrupt("Ben", table.card("sword")))
    table.say("I never said that.", start=3, end=4)
    assert len(table.state.tale) == 1


def test_a_change_to_the_tale_costs_the_referee_nothing_before_it(start, monkeypatch):
    table = start()
    make(table, Tell("Ada", KING), Tell("Ada", AXE), Tell("Ada", WOLF))
    monkeypatch.setattr(Referee, "remember", None)
    make(table, Strike(2), Restore(2), Correct(2, "A kind fairy healed him."))
    assert [[h.card.name for h in table.view(p).hints] for p in ("Ben", "Cleo")] == [[], ["Fairy"]]
    table.undo()
    table.deliberate()
    assert table.ask(table.card("wolf")).upheld


def test_a_challenge_that_the_referee_sees_no_ground_for_goes_to_a_vote(start):
    table = start()
    make(table, Tell("Ada", KING), Tell("Ada", AXE), Tell("Ada", WOLF))
    assert Happened.VOTE_OPENED in make(table, Challenge("Ben", "contradiction", against=1))
    shown = {exhibit.label: exhibit.text for exhibit in table.view("Cleo").exhibits}
    assert (shown["Sentence 3"], shown["Against sentence 2, says Ben"]) == (WOLF, AXE)
    make(table, Vote("Cleo", False))
    assert Happened.VOTE_OPENED in make(table, Challenge("Ben", "listing"))


def test_a_card_that_was_voted_down_is_neither_hinted_nor_played_on_the_next_sentence(start):
    table = start(votes="always")
    king = Play("Ada", table.card("king"))
    make(table, Tell("Ada", KING), king, Vote("Ben", False), Vote("Cleo", False))
    view = table.view("Ada")
    assert (view.hints, view.news.upheld, view.news.why) == (
        (),
        False,
        "The table says no, 2 to 0.",
    )
    assert view.news.outcome.startswith("King does not count")
    assert not make(table, Tell("Ada", "It rained for three days."), king)[Happened.RULED].upheld


def test_the_owl_and_a_challenge_agree_on_a_silence_before_an_earlier_sentence(start):
    table = start()
    make(table, Tell("Ada", KING, 0, 2), Tell("Ada", WOLF, 15, 17), Tell("Ada", AXE, 17, 19))
    (remark,) = (each for each in table.view().remarks if each.ground == "silence")
    happened = make(table, Challenge("Ben", "silence", 0.0))
    assert Happened.CHALLENGE_UPHELD in happened
    assert happened[Happened.RULED].text == remark.reason


@pytest.mark.parametrize(("pause", "gentle", "upheld"), [(6.9, (), True), (9, ("Ada",), False)])
def test_a_silence_has_the_referee_s_own_length(start, pause, gentle, upheld):
    assert (
        make(start(gentle=gentle), Challenge("Ben", "silence", pause))[Happened.RULED].upheld
        == upheld
    )


def test_asking_gives_the_ruling_that_laying_the_card_would(start):
    table = start()
    wolf, fairy = table.card("wolf"), table.card("fairy")
    make(table, Tell("Ada", WOLF), Tell("Ada", KING), Play("Ada", table.card("king")))
    assert (table.ask(fairy).upheld, "R12" in table.ask(fairy).reason) == (True, True)
    assert "(R8)" in table.ask(table.card("horse"), "Ada").reason
    late = table.ask(wolf, "Ben")
    assert (late.upheld, "too late" in late.reason) == (False, True)
    assert make(table, Interrupt("Ben", wolf))[Happened.RULED].text == late.reason


def test_an_undone_typo_leaves_the_box_and_an_undone_correction_too():
    table = Table.start(Setup("en", ("Ada", "Ben")), box=Box.of_user("en", own_cards=True))
    table.box.keep(king := Card("King", "character"))
    table.push(Tell("Ada", KING))
    for card in (Card("Kign", "thing"), Card("King", "thing", interrupt=True)):
        table.push(Play("Ada", card))
        assert card in table.box.deck.cards
        table.undo()
        assert Box.of_user("en", own_cards=True).deck.cards == (king,)


def test_an_ending_that_is_too_long_is_refused_before_the_deal_and_stalls_no_saved_game(start):
    setup = start().setup
    setup = replace(setup, deck=Deck(setup.deck.cards, ("word " * 1080,) * 6))
    with pytest.raises(RefereeError, match="at most 5000"):
        Table.start(setup)
    table = Table(Record(setup), Settings(), None, None)
    table._record.game.state = replace(table.state, hands={**table.state.hands, "Ada": ()})
    assert Happened.VOTE_OPENED in make(table, End("Ada", setup.deck.endings[0]))


def test_a_move_chosen_on_an_older_view_is_harmless(start):
    table = start()
    seen = table.view().moment
    table.push(Tell("Ada", KING))
    table.push(Pass("Ada"), seen)
    table.push(Tell("Ben", WOLF))
    before = table.state
    for move in (Pass("Ben"), Challenge("Cleo", "silence"), Interrupt("Ada", table.card("king"))):
        with pytest.raises(RefereeError, match="moved on"):
            table.push(move, seen)
    assert table.state is before
    table.undo(seen := table.view().moment)
    with pytest.raises(RefereeError, match="moved on"):
        table.undo(seen)
    assert (table.view().news.outcome, table.state.teller) == (f"Undone: Ben: {WOLF}", "Ben")

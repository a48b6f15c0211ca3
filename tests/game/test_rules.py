"""One test or more for each rule, named for it."""

from dataclasses import replace

import pytest

from otp_referee.base.errors import RefereeError
from otp_referee.cards.card import Card, Category, Deck
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game.events import Happened
from otp_referee.game.game import Game
from otp_referee.game.grounds import Ground
from otp_referee.game.legality import IllegalMove
from otp_referee.game.moves import (
    Appeal,
    Challenge,
    CloseVote,
    Correct,
    Discard,
    End,
    HandOver,
    Interrupt,
    Join,
    Leave,
    Pass,
    Play,
    Recount,
    Rename,
    Restore,
    Rule,
    SendBack,
    Strike,
    Tell,
    Vote,
)
from otp_referee.game.piles import Pile
from otp_referee.game.setup import Options, Setup, most_players

ROI, FEE = Card("Roi", "character"), Card("Fée", "character", interrupt=True)
TRESOR, EPEE = Card("Trésor", "thing", interrupt=True), Card("Épée", "thing", interrupt=True)
SORT, FORET = Card("Sort", "thing", interrupt=True), Card("Forêt", "place")
HANDS = {"A": [ROI, TRESOR], "B": [EPEE, FORET], "C": [FEE, SORT]}
YES, NO = Rule(True), Rule(False)
CLOSE_YES, CLOSE_NO = Rule(True, close=True), Rule(False, close=True)


@pytest.fixture
def game(deal):
    return deal(hands=HANDS)


def push(game, *moves):
    return [event.kind for move in moves for event in game.push(move)]


def sizes(game):
    return [len(hand) for hand in game.state.hands.values()]


def line(game):
    return [laid.card for laid in game.state.line]


def refused(game, move, rule):
    before = game.state
    with pytest.raises(IllegalMove, match=rf"\(R{rule}\)") as error:
        game.push(move)
    assert error.value.rule == rule
    assert game.state is before


def test_r1_a_story_card_names_one_element_in_one_of_five_categories(deal):
    held = [card for hand in deal("ABCDEFGH").state.hands.values() for card in hand]
    assert {card.category for card in held} == set(Category)
    assert len(Category) == 5
    with pytest.raises(RefereeError, match="weather"):
        Card("Pluie", "weather")


def test_r2_an_interrupt_card_lives_in_the_story_pile_and_is_played_like_any_other(game):
    assert any(card.interrupt for card in game.state.story_pile.cards)
    push(game, Tell("A"), Play("A", TRESOR), YES)
    assert line(game) == [TRESOR]


def test_r3_each_player_holds_one_ending_from_a_pile_of_their_own(deal):
    game = deal(hands={"A": []})
    endings = game.state.endings
    assert [len(held) for held in endings.values()] == [1, 1, 1]
    assert len(game.state.ending_pile.cards) == len(built_in_deck("fr").endings) - 3
    refused(game, End("A", endings["B"][0]), 3)


@pytest.mark.parametrize(("players", "cards"), [(2, 9), (3, 8), (5, 6), (6, 5), (8, 5)])
def test_r4_the_deal(deal, players, cards):
    assert sizes(deal("ABCDEFGH"[:players])) == [cards] * players


@pytest.mark.parametrize("players", ["A", "ABCDEFGHI", "AÀ", ["A", " "], ["A", "B\x1b[2J"]])
def test_r4_two_to_eight_players_with_names_of_their_own(deal, players):
    with pytest.raises(RefereeError):
        deal(players)


def test_r4_a_deck_too_small_to_deal_is_refused():
    with pytest.raises(RefereeError, match="20 Story cards and 2 Endings"):
        Setup("en", ("A", "B"), Deck((ROI,), ("Fin.",)))


def test_r5_the_first_name_in_the_alphabet_starts_and_the_cut_is_discarded():
    order = ["Le Dragon", "Épée", "Étang", "Fée d'or", "Fée Verte", "Un Géant"]
    deck = Deck(tuple(Card(name, "thing") for name in order), ("x", "y", "z"))
    for seed in range(40):
        game = Game(Setup("fr", tuple("ABC"), deck, Options(hand_size=1), seed))
        cut = {e.player: e.card for e in game.events if e.kind is Happened.CUT}
        assert game.state.teller == min("ABC", key=lambda p: order.index(cut[p].name))
        assert game.state.story_pile.discards == tuple(cut.values())


def test_r6_whoever_held_most_cards_starts_the_next_game(deal):
    game = deal(hands={"A": [], "B": [ROI], "C": [FEE, SORT]})
    following = Game(game.next_setup())
    assert following.state.teller == "C"
    assert following.state.hands != Game(game.setup).state.hands


def test_r6_a_tie_is_cut_for_between_those_players(deal):
    following = Game(deal(hands={**HANDS, "A": []}).next_setup())
    assert [e.player for e in following.events if e.kind is Happened.CUT] == ["B", "C"]


def test_r7_the_storyteller_alone_tells_and_played_cards_stay_in_the_line(game):
    discards = game.state.story_pile.discards
    refused(game, Tell("B"), 7)
    refused(game, Play("A", ROI), 7)
    push(game, Tell("A"), Tell("A"))
    refused(game, Play("A", FORET), 7)
    push(game, Play("A", ROI), YES)
    assert (line(game), game.state.hands["A"]) == ([ROI], (TRESOR,))
    assert game.state.story_pile.discards == discards


def test_r8_one_card_per_sentence(game):
    push(game, Tell("A"), Play("A", ROI), YES)
    refused(game, Play("A", TRESOR), 8)
    push(game, Tell("A"), Play("A", TRESOR), YES)
    assert [laid.sentence for laid in game.state.line] == [0, 1]


def test_r8_two_sentences_told_in_a_row_pay_for_two_cards(game):
    push(game, Tell("A"), Tell("A"), Play("A", ROI), Rule(True, sentence=0), Play("A", TRESOR), YES)
    assert line(game) == [ROI, TRESOR]


def test_r9_a_card_that_does_not_matter_stays_in_the_hand(game):
    push(game, Tell("A"), Play("A", ROI), NO)
    assert (line(game), sizes(game), game.state.teller) == ([], [2, 2, 2], "A")
    assert Play("A", TRESOR) in game.legal_moves("A")


def test_r10_passing_draws_one_and_may_discard_one(game):
    refused(game, Discard("A", ROI), 10)
    refused(game, Pass("B"), 10)
    push(game, Pass("A"))
    assert (sizes(game), game.state.teller) == ([3, 2, 2], "B")
    push(game, Discard("A", ROI))
    assert (sizes(game), game.state.story_pile.discards[-1]) == ([2, 2, 2], ROI)
    refused(game, Discard("A", TRESOR), 10)


def test_r11_an_element_that_was_said_opens_an_interruption(game):
    push(game, Tell("A"))
    refused(game, Interrupt("A", ROI), 11)
    refused(game, Interrupt("B", FEE), 11)
    assert Happened.INTERRUPTED in push(game, Interrupt("B", FORET), YES)


def test_r12_a_played_card_opens_its_category_and_a_mention_does_not(game):
    push(game, Tell("A"))
    refused(game, Interrupt("C", FEE, "category"), 12)
    push(game, Play("A", ROI), YES)
    refused(game, Interrupt("B", EPEE, "category"), 12)
    refused(game, Interrupt("B", FORET, "category"), 12)
    push(game, Interrupt("C", FEE))
    assert (game.state.teller, game.state.dispute) == ("C", None)


def test_r12_no_interrupt_card_on_an_interrupting_card(game):
    push(game, Tell("A"), Interrupt("B", EPEE), YES)
    refused(game, Interrupt("C", SORT), 12)
    push(game, Tell("B"))
    refused(game, Interrupt("C", SORT, "category"), 12)


def test_r13_the_former_storyteller_draws_and_both_cards_stay(game):
    push(game, Tell("A"), Play("A", ROI), YES, Interrupt("B", FORET), YES)
    assert (line(game), sizes(game), game.state.teller) == ([ROI, FORET], [2, 1, 2], "B")


def test_r14_a_rejected_interruption_costs_the_card_and_two_more(game):
    push(game, Tell("A"), Interrupt("B", FORET), NO)
    assert (sizes(game), game.state.teller, line(game)) == ([2, 3, 2], "A", [])
    assert game.state.story_pile.discards[-1] == FORET


def test_r15_the_first_card_down_wins_and_the_other_loses_nothing(game):
    push(game, Tell("A"), Interrupt("B", FORET))
    refused(game, Interrupt("C", FEE), 15)
    push(game, YES)
    refused(game, Interrupt("C", FEE), 15)
    assert game.state.hands["C"] == (FEE, SORT)


def test_r16_five_grounds(game):
    assert tuple(Ground) == ("silence", "contradiction", "stagnation", "absurdity", "listing")
    assert Challenge("B", "silence") in game.legal_moves("B")
    push(game, Tell("A"))
    assert [m.ground for m in game.legal_moves("B") if m.kind == "challenge"] == list(Ground)
    refused(game, Challenge("B", "boredom"), 16)
    refused(game, Challenge("A", "silence"), 16)


def test_r17_an_upheld_challenge_passes_the_tale_to_the_left(game):
    push(game, Tell("A"), Challenge("C", "absurdity"), YES)
    assert (sizes(game), game.state.teller) == ([3, 2, 2], "B")
    refused(game, SendBack("C"), 17)


@pytest.mark.parametrize("back", [True, False])
def test_r17_the_table_may_send_the_last_card_back(game, back):
    push(game, Tell("A"), Play("A", ROI), YES, Challenge("C", "listing"), YES)
    refused(game, SendBack("A"), 17)
    push(game, SendBack("C"), CLOSE_YES, Vote("B", back))
    assert (ROI in game.state.hands["A"], line(game)) == (back, [] if back else [ROI])


def test_r18_a_rejected_challenge_costs_nothing(game):
    push(game, Tell("A"), Challenge("B", "stagnation"), NO)
    assert (sizes(game), game.state.teller) == ([2, 2, 2], "A")


def test_r19_a_gentle_player_gets_a_reminder_and_no_penalty(deal):
    game = deal(hands=HANDS, gentle=("A", "B"))
    assert Happened.REMINDED in push(game, Tell("A"), Challenge("C", "silence"), YES)
    push(game, Interrupt("B", FORET), NO)
    assert (sizes(game), game.state.teller) == ([2, 2, 2], "A")


def test_r20_the_next_card_closes_what_came_before(game):
    push(game, Tell("A"), Play("A", ROI), YES, Tell("A"))
    assert game.state.open_sentences == (0, 1)
    assert Interrupt("C", FEE, "category") in game.legal_moves("C")
    push(game, Play("A", TRESOR), YES)
    assert game.state.open_sentences == (1,)
    refused(game, Interrupt("C", FEE, "category"), 12)
    push(game, Challenge("B", "contradiction"))
    refused(game, Rule(True, sentence=0), 20)


def test_r21_the_uninvolved_vote_on_a_close_call(deal):
    game = deal("ABCDE", HANDS)
    push(game, Tell("A"), Interrupt("B", FORET), CLOSE_NO, Vote("C", True))
    for move in (Vote("A", False), Vote("B", True), Vote("C", True), Tell("A")):
        refused(game, move, 21)
    push(game, Vote("D", False), Vote("E", True))
    assert game.state.teller == "B"
    refused(game, Appeal(), 21)


@pytest.mark.parametrize(("ruling", "teller"), [(CLOSE_YES, "B"), (CLOSE_NO, "A")])
def test_r21_a_tie_or_no_voter_leaves_it_to_the_referee(deal, ruling, teller):
    for players, votes in (
        ("ABCD", [Vote("C", True), Vote("D", False)]),
        ("ABCD", [CloseVote()]),
        ("AB", []),
    ):
        game = deal(players, {"B": [FORET]})
        push(game, Tell("A"), Interrupt("B", FORET), ruling, *votes)
        assert (game.state.teller, game.state.dispute) == (teller, None)


def test_r21_an_appeal_takes_back_the_penalty_and_keeps_the_tale(game):
    push(game, Tell("A"), Interrupt("B", FORET), NO, Tell("A"), Appeal(), Vote("C", True))
    assert (game.state.hands["B"], game.state.teller, len(game.state.tale)) == ((EPEE,), "B", 2)


def test_r21_a_failed_appeal_leaves_the_new_storyteller_their_sentences(game):
    push(game, Tell("A"), Interrupt("B", FORET), YES, Tell("B"), Appeal(), Vote("C", True))
    assert game.state.open_sentences == (1,)


def test_r21_two_players_overrule_the_referee_by_agreeing(deal):
    game = deal("AB", {"B": [FORET]})
    push(game, Tell("A"), Interrupt("B", FORET), NO, Appeal(), Vote("A", True), Vote("B", True))
    assert game.state.teller == "B"


def test_r22_the_ending_needs_an_empty_hand_and_cannot_be_interrupted(deal):
    game = deal(hands={**HANDS, "A": [ROI]})
    end = End("A", game.state.endings["A"][0])
    refused(game, end, 22)
    push(game, Tell("A"), Play("A", ROI), YES, end)
    refused(game, Interrupt("C", FEE), 22)
    push(game, YES)
    assert (game.state.winner, game.state.closing) == ("A", end.ending)
    refused(game, Tell("A"), 22)


def test_r23_a_refused_ending_is_replaced_with_a_story_card(deal):
    game = deal(hands={**HANDS, "A": []})
    (old,) = game.state.endings["A"]
    push(game, End("A", old), CLOSE_YES, Vote("B", False), Vote("C", False))
    (new,) = game.state.endings["A"]
    assert new != old
    assert game.state.ending_pile.discards == (old,)
    assert (sizes(game), game.state.teller, game.state.winner) == ([1, 2, 2], "B", None)


def test_third_reference_ruling_a_thing_interrupt_card_takes_the_tale_from_tresor(game):
    push(game, Tell("A", "Il déterra un trésor caché."), Play("A", TRESOR), YES)
    assert Happened.INTERRUPTED_BY_CATEGORY in push(game, Interrupt("B", EPEE))
    assert (line(game), game.state.teller) == ([TRESOR, EPEE], "B")


def test_an_empty_pile_is_rebuilt_from_its_discards_or_the_draw_is_skipped(game):
    game.state = replace(game.state, story_pile=Pile("seed", discards=(FEE,)))
    assert Happened.RESHUFFLED in push(game, Pass("A"))
    assert Happened.DRAW_SKIPPED in push(game, Pass("B"))
    assert sizes(game) == [3, 2, 2]


def test_a_struck_sentence_pays_for_nothing_and_a_card_already_on_it_stays(game):
    push(game, Tell("A"), Strike(0))
    refused(game, Play("A", ROI), 7)
    push(game, Tell("A"), Play("A", ROI), YES)
    push(game, Strike(1))
    assert line(game) == [ROI]
    refused(game, Strike(1), 7)


def test_variant_no_interruptions(deal):
    game = deal(hands=HANDS, interruptions=False)
    push(game, Tell("A"))
    refused(game, Interrupt("B", FORET), 11)


def test_variant_two_endings(deal):
    game = deal(hands={"A": []}, endings="two")
    first, second = game.state.endings["A"]
    push(game, End("A", second), NO)
    kept, drawn = game.state.endings["A"]
    assert kept == first
    assert drawn != second


def test_variant_one_shared_ending(deal):
    game = deal(hands={"A": []}, endings="shared")
    shared = game.view().shared_ending
    assert game.view("B").endings == ()
    push(game, End("A", shared), NO)
    assert game.view().shared_ending not in (None, shared)


@pytest.mark.parametrize(("votes", "ruling", "open"), [("always", YES, 1), ("never", CLOSE_YES, 0)])
def test_variant_votes(deal, votes, ruling, open):
    game = deal(hands=HANDS, votes=votes)
    assert push(game, Tell("A"), Play("A", ROI), ruling).count(Happened.VOTE_OPENED) == open


def test_with_their_own_box_the_game_counts_hands_that_it_never_sees():
    game = Game(Setup("fr", tuple("ABC"), options=Options(hand_size=1)))
    push(game, Tell("A"), Play("A", TRESOR), YES, Interrupt("B", EPEE))
    assert (sizes(game), line(game)) == ([1, 0, 1], [TRESOR, EPEE])
    push(game, Tell("B"), Interrupt("C", FEE), NO)
    assert (sizes(game), game.view("C").hand) == ([1, 0, 2], ())
    refused(game, Play("B", ROI), 7)
    push(game, End("B", "Et tout finit bien."), YES)
    assert game.state.winner == "B"


def test_a_deck_deals_to_just_as_many_as_it_is_said_to():
    cards = built_in_deck("fr").cards
    for size, most in ((18, 0), (20, 2), (31, 3), (48, 8)):
        assert most_players(Deck(cards[:size], ("Fin.",) * 8)) == most
    assert most_players(Deck(cards, ("Fin.",) * 3)) == 3


def test_r5_with_their_own_box_anyone_may_be_drawn_to_start():
    setups = (Setup("fr", tuple("ABC"), seed=seed).drawn_by_lot() for seed in range(20))
    assert {Game(setup).state.teller for setup in setups} == set("ABC")


def test_r21_a_vote_is_final(game):
    push(game, Tell("A"), Play("A", ROI), CLOSE_YES, Vote("B", False), Vote("C", False))
    refused(game, Play("A", ROI), 21)
    push(game, Challenge("B", "contradiction"), CLOSE_YES, Vote("C", False))
    refused(game, Challenge("C", "contradiction"), 21)
    push(game, Tell("A"))
    for claim in (Play("A", ROI), Challenge("C", "contradiction")):
        assert game.state.sentences_for(claim) == (1,)
    assert game.state.sentences_for(Play("A", TRESOR)) == (0, 1)


def test_r21_cards_that_an_appeal_puts_back_are_shuffled_in(game):
    push(game, Tell("A"), Interrupt("B", FORET), NO)
    seen = game.state.hands["B"][-2:]
    push(game, Appeal(), Vote("C", True))
    assert game.state.hands["A"][-1] not in seen
    push(game, Pass("B"))
    assert game.state.hands["B"][-1] not in seen


def test_r21_an_appeal_that_fails_is_no_second_draw(game):
    push(game, Tell("A"), Interrupt("B", FORET), NO)
    hands = game.state.hands
    push(game, Appeal(), Vote("C", False))
    assert game.state.hands == hands


@pytest.mark.parametrize(("upheld", "laid", "teller"), [(True, FORET, "B"), (False, ROI, "A")])
def test_r21_an_appeal_outlasts_the_storyteller_s_next_card(game, upheld, laid, teller):
    push(game, Tell("A"), Interrupt("B", FORET), NO, Tell("A"), Play("A", ROI), YES)
    push(game, Appeal(1), Vote("C", upheld))
    assert (line(game), game.state.teller) == ([laid], teller)
    assert (ROI in game.state.hands["A"]) == upheld
    refused(game, Appeal(1), 21)


def test_r21_an_appeal_does_not_outlast_three_sentences(game):
    push(game, Tell("A"), Interrupt("B", FORET), YES, Tell("B"), Tell("B"))
    assert Appeal() in game.legal_moves()
    push(game, Tell("B"))
    refused(game, Appeal(), 21)
    assert game.push(Appeal(), saved=True)


def test_a_challenger_names_an_earlier_sentence_that_is_in_the_tale(game):
    push(game, Tell("A"), Tell("A"), Tell("A"), Strike(0))
    for against in (-1, 0, 2):
        refused(game, Challenge("B", "contradiction", against=against), 16)
    push(game, Restore(0), Challenge("B", "contradiction", against=0))


def test_a_card_follows_its_words_when_a_sentence_is_corrected(game):
    push(game, Tell("A", "Le roi rit."), Play("A", ROI), Rule(True, sentence=0, span=(3, 6)))
    push(game, Correct(0, "Le vieux roi rit."), Appeal(), CloseVote())
    assert game.state.line[0].span == (9, 12)
    push(game, Correct(0, "La reine rit."))
    assert [(laid.card, laid.span) for laid in game.state.line] == [(ROI, None)]


def test_people_come_and_go(deal):
    game = deal(hands=HANDS, gentle=("B",))
    push(game, Tell("A"), Join("D"), Rename("B", "Béa"), Leave("A"))
    state = game.state
    assert (state.players, state.teller, state.gentle) == (("Béa", "C", "D"), "Béa", ("Béa",))
    assert (sizes(game), len(state.endings["D"]), state.tale[0].teller) == ([2, 2, 2], 1, "A")
    assert game.next_setup().players == state.players
    for move in (Join("bea"), Join(""), Rename("C", "D"), Recount("C", 1), HandOver("C")):
        refused(game, move, 4)
    push(game, Leave("D"))
    refused(game, Leave("C"), 4)


def test_with_their_own_box_people_set_the_count_right_or_just_finish():
    game = Game(Setup("fr", tuple("ABC")))
    push(game, Recount("B", 3), HandOver("B"))
    assert (sizes(game), game.state.teller) == ([8, 3, 8], "B")
    push(game, End("C", "Et tout finit bien."), YES)
    assert (sizes(game), game.state.winner) == ([8, 3, 0], "C")

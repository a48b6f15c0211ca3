import pytest

from otp_referee.game.moves import Interrupt, Restore
from otp_referee.table.table import Table

KING = "Once there was a king who had lost his daughter."
SWORD = "He took his sword and cut down the gate."


def aloud(table, *lines):
    for text in lines:
        said = table.say(text, start=0, end=1)
        table.deliberate()
    return said


@pytest.mark.parametrize("times", [{}, {"start": 0, "end": 1}])
def test_a_call_does_what_the_tap_does(start, times):
    table = start()
    for line in (KING, "I play King.", SWORD, "Stop, you said sword, I've got Sword!"):
        table.say(line, **times)
        table.deliberate()
    assert [(e.player, e.card.name) for e in table.state.line] == [
        ("Ada", "King"),
        ("Ben", "Sword"),
    ]
    assert [each.text for each in table.state.tale if not each.struck] == [KING, SWORD]


def test_a_call_that_would_cost_cards_asks_their_holder_alone(start):
    table = start()
    aloud(table, KING, "I interrupt with Wolf!")
    assert (len(table.state.hands["Ben"]), table.state.teller) == (2, "Ada")
    asked = {player: table.view(player).queries for player in ("Ada", "Ben", "Cleo", None)}
    assert [player for player in asked if asked[player]] == ["Ben"]
    assert asked["Ben"][0].move == Interrupt("Ben", table.card("Wolf"))
    aloud(table, SWORD, "Behind it lay a dark road.", "He followed it until morning.")
    assert table.view("Ben").queries == ()


def test_a_challenge_asks_whose_it_is(start):
    table = start()
    aloud(table, KING, "Too long!")
    queries = [(p, each.move.ground) for p in table.state.players for each in table.view(p).queries]
    assert queries == [("Ben", "silence"), ("Cleo", "silence")]


def test_a_question_gets_the_ruling_and_costs_nothing(start):
    table = start()
    said = aloud(table, KING, SWORD, "Referee, does that count for Sword?")
    assert said.answer == table.view().news
    assert said.answer.why.startswith("The referee says yes")
    assert table.state.line == ()


def test_table_talk_is_saved_closes_no_appeal_and_can_be_brought_in(start, tmp_path):
    table = start(path=tmp_path / "game.jsonl")
    aloud(table, KING, "I play King.", *["Your turn, Ben.", "(OOC: my sword is lost)"] * 2)
    assert len(table.view().appeals) == 1
    table = Table.resume(table.path)
    assert [each.aside for each in table.state.tale] == [False, *[True] * 5]
    table.undo()
    assert table.state.line == ()
    table.redo()
    table.push(Restore(3))
    table.deliberate()
    assert (table.view().deliberating, table.state.open_sentences) == (False, (0, 3))

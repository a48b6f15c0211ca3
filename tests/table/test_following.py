import pytest

from models.corpora import split_of, tales
from otp_referee.base.messages import area
from otp_referee.table.following.account import account
from otp_referee.table.following.follower import Follower
from otp_referee.table.storybook import as_markdown, book

HANDS = {"Ada": ["King", "Sword"], "Ben": ["Palace", "Wolf"], "Cleo": ["Forest"]}
KING = "Ada: Once there was a king who had lost his daughter."
CASTLE = "Ada: He locked himself up in his castle and wept."


def follow(*lines, lang="en", hands=HANDS):
    game = Follower(lang, hands=hands)
    said = [line.partition(":") for line in lines]
    return game, [game.hear(text.strip(), name.strip() or None) for name, _, text in said]


def called(heard):
    return [(m.player, m.move, m.card, m.ruling) for line in heard for m in line.moves]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_game_of_the_demo(lang):
    script = area(lang, "demo")
    (first, (king, sword)), (second, (_, bird, wolf)) = script["hands"].items()
    game, heard = follow(*script["tale"].splitlines(), lang=lang, hands=script["hands"])
    assert called(heard) == [
        (first, "play", king, "yes"),
        (second, "interrupt", bird, "yes"),
        (first, "challenge", None, "yes"),
        (first, "play", sword, "yes"),
        (first, "ending", None, "yes"),
    ]
    assert [n for n, line in enumerate(heard) if not line.verdict.aside] == [0, 2, 4, 6, 8, 10]
    assert (heard[5].answer.card, heard[5].answer.ruling) == (wolf, "no")
    assert [line.teller for line in heard[6:11]] == [first, second, second, None, first]
    assert len(account(game)) == 6
    page = as_markdown(book(game.state()))
    assert game.state().winner == first
    assert not any(line.verdict.text in page for line in heard if line.verdict.aside)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_literary_tale_makes_no_move(lang):
    told = next(t for t in tales() if t["lang"] == lang and split_of(t["id"]) == "test")
    _, heard = follow(*(f":{text}" for text in told["sentences"][:12]), lang=lang, hands={})
    assert [line.verdict.text for line in heard if line.verdict.aside or line.moves] == []


def test_a_card_that_was_played_is_offered_no_more():
    _, heard = follow(KING, "Ada: I play King.", "Ada: The king called for his horse.")
    assert [[s.card for s in line.verdict.suggestions] for line in heard] == [["King"], [], []]


def test_one_card_for_a_sentence_r8():
    lines = "Ada: The king drew his sword and killed the ogre.", "Ada: I play King."
    _, heard = follow(*lines, "Ada: And I play Sword too.")
    assert called(heard)[1] == ("Ada", "play", "Sword", "no")
    assert "R8" in heard[2].moves[0].reason


def test_a_call_in_several_sentences_is_one_move():
    call = "Ben: Interrupt!", "Ben: You said castle.", "Ben: I've got Palace."
    _, heard = follow(KING, CASTLE, *call)
    assert called(heard) == [("Ben", "interrupt", "Palace", "yes")]


def test_it_needs_neither_hands_nor_speakers_and_takes_any_card():
    lines = ": A girl lived all alone in a lighthouse.", ": I play my Lighthouse card."
    game, heard = follow(*lines, hands={})
    assert called(heard) == [(None, "play", "Lighthouse", "yes")]
    assert "**lighthouse**" in as_markdown(book(game.state()))


@pytest.mark.parametrize(
    ("card", "goes_on", "line"), [("Wolf", "Ben", ["Wolf"]), ("Palace", "Ada", [])]
)
def test_it_goes_on_with_a_table_that_overrules_it(card, goes_on, line):
    call, tale = f"Ben: I interrupt with {card}!", f"{goes_on}: Then one night a stranger came."
    game, heard = follow(KING, CASTLE, call, tale)
    assert (heard[-1].teller, bool(heard[-1].disagreement)) == (goes_on, True)
    assert [laid.card.name for laid in game.board.line] == line


def test_an_ending_that_the_table_refuses_wins_nothing():
    ending = "Ada: I play my Ending.", "Ada: And the dragon was never seen again."
    game, heard = follow(KING, *ending, "Ben: The king went out to look for her himself.")
    assert [move for _, move, _, _ in called(heard)] == ["ending"]
    assert game.state().winner is None


def test_a_line_moves_in_and_out_of_the_tale():
    game, _ = follow(KING, "Ben: Your turn.")
    assert (game.toggle(1), game.toggle(0)) == (True, False)
    assert [told.text for told in game.referee.tale] == ["Your turn."]
    assert "daughter" not in as_markdown(book(game.state()))

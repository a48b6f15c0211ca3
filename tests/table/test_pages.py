"""The storybook, the narration and the rules page."""

import re

import pytest

from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import LANGUAGES
from otp_referee.cards.card import Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game.events import Event, Happened
from otp_referee.game.game import Game
from otp_referee.game.moves import End, Pass, Play, Rule, Strike, Tell
from otp_referee.game.setup import Setup
from otp_referee.table import rulebook, storybook
from otp_referee.table.card_emoji import emoji
from otp_referee.table.event_words import narrate


@pytest.fixture
def state():
    game = Game(Setup("en", ("<i>Ada", "Ben")))
    for move in (
        Tell("<i>Ada", "A king <script>alert(1)</script> had [a link](x) and $title."),
        Play("<i>Ada", Card("<b>King", "character")),
        Rule(True, span=(2, 6)),
        Pass("<i>Ada"),
        Tell("Ben", "A joke."),
        Strike(1),
        Tell("Ben", "He slept."),
    ):
        game.push(move)
    return game.state


def test_the_storybook_says_who_told_what_and_leaves_out_what_was_struck(state):
    page = storybook.as_markdown(storybook.book(state, "Our tale"))
    assert page.startswith("# Our tale\n")
    assert "A **king**" in page
    assert "*Ben* — He slept." in page
    assert "joke" not in page + storybook.as_html([storybook.book(state)])


def test_players_words_stay_text_in_the_storybook(state):
    html = storybook.as_html([storybook.book(state, "</title><img>")])
    assert not re.search("<script|<i>|<b><b>|<img", html)
    assert "&lt;script&gt;" in html
    assert "$title" in html
    assert not re.search(r"(?<!\\)[<\[]", storybook.as_markdown(storybook.book(state)))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_event_has_its_words(lang):
    for kind in Happened:
        event = Event(kind, "Ada", Card("King", "character"), "silence", claim="challenge")
        assert narrate(event, lang)


@pytest.mark.parametrize("area", ["game", "table", "play", "calls", "web"])
def test_both_languages_have_the_same_messages(area):
    def shape(message):
        if isinstance(message, dict):
            return {k: shape(v) for k, v in message.items() if k not in ("aliases", "grounds")}
        return set(re.findall(r"{([a-z_]+)}", message)) if isinstance(message, str) else None

    assert shape(messages.area("fr", area)) == shape(messages.area("en", area))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_rules_page_covers_every_rule(lang):
    assert {rule for topic in rulebook.topics(lang) for rule in topic.rules} == set(range(1, 24))


@pytest.mark.parametrize(
    ("lang", "question", "rule"),
    [
        ("en", "what if two people interrupt at the same time?", 15),
        ("en", "what happens if I pass", 10),
        ("en", "my ending is refused", 23),
        ("en", "R8", 8),
        ("fr", "que se passe-t-il si je me trompe en interrompant ?", 14),
        ("fr", "égalité", 21),
    ],
)
def test_a_question_finds_its_rule(lang, question, rule):
    assert rule in rulebook.look_up(question, lang)[0].rules


def test_a_question_with_no_answer_says_so():
    with pytest.raises(RefereeError, match="zebra"):
        rulebook.look_up("zebra", "en")


@pytest.mark.parametrize(
    "spoken",
    [
        [],
        ["and they all lived happily, ever after"],
        ["And they all lived.", "Happily ever after."],
        ["So the king went home to his mother, and they all lived happily ever after."],
    ],
)
def test_an_ending_that_was_also_spoken_is_printed_once(spoken):
    game = Game(Setup("en", ("Ada", "Ben")))
    for text in ("The king won.", *spoken):
        game.push(Tell("Ada", text))
    game.push(End("Ada", "And they all lived happily ever after."))
    game.push(Rule(True))
    page = storybook.as_markdown(storybook.book(game.state))
    assert (page.count("ever after"), page.count("The king won.")) == (1, 1)
    assert ("mother" in page) == ("mother" in "".join(spoken))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_built_in_card_has_a_picture_of_its_own(lang):
    pictures = [emoji(card, lang) for card in built_in_deck(lang).cards]
    assert len(set(filter(None, pictures))) == len(pictures)


def test_a_home_made_card_has_its_concept_s_picture_if_there_is_one():
    named = [
        ("The Woods", "place", "en"),
        ("Une licorne", "character", "fr"),
        ("Zorglub", "thing", "fr"),
    ]
    assert [emoji(Card(name, kind), lang) for name, kind, lang in named] == ["🌲", "🦄", None]

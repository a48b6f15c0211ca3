"""Names as people type them on their own cards."""

import pytest

from otp_referee import Card
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.lexicon.card_words import rival_wordings
from otp_referee.lexicon.concepts import lexicon
from otp_referee.matching.matcher import Matcher, deck_matcher


@pytest.mark.parametrize(
    ("lang", "name", "category", "sayings"),
    [
        ("en", "Lord/Lady", "character", "the lord|two ladies"),
        ("en", "Pond or Marsh", "place", "a pond|the marshes|a swamp"),
        ("en", "Old Man/Woman", "character", "an old man|an old woman"),
        ("en", "Prince(ss)", "character", "the prince|the princess"),
        ("en", "Owl (Interrupt)", "character", "an owl"),
        ("en", "Ogre (or Troll)", "character", "an ogre|a troll"),
        ("en", "Goosegirl", "character", "a goose girl|the goose-girls|a goosegirl"),
        ("en", "Moon Stone", "thing", "a moonstone|a moon-stone"),
        ("en", "To Paddle", "event", "she paddled"),
        ("fr", "Boulanger/ère", "character", "le boulanger|la boulangère"),
        ("fr", "Acteur·rice", "character", "un acteur|une actrice"),
        ("fr", "Jaloux(se)", "aspect", "il est jaloux|elle est jalouse"),
        ("fr", "Étang ou marais", "place", "un étang|le marais"),
        ("fr", "Pagayer", "event", "elle pagayait|ils pagayèrent"),
        ("fr", "S'accroupir", "event", "il s'accroupit|elle s'est accroupie"),
        ("fr", "Lancer un caillou", "event", "il lança un caillou"),
        ("fr", "Porte-clé", "thing", "un porteclé|un porte clé"),
    ],
)
def test_a_name_answers_to_each_reading(lang, name, category, sayings):
    matcher = Matcher([Card(name, category)], lang)
    assert [said for said in sayings.split("|") if not matcher.spot(said)] == []


@pytest.mark.parametrize(
    ("lang", "name", "text"),
    [
        ("en", "Well (water)", "She drank water."),
        ("en", "Old Man/Woman", "It was old."),
        ("en", "Forest", "He paid for est."),
        ("fr", "Plancher", "Il planchait."),
        ("fr", "Berger/ère", "Une ère nouvelle."),
    ],
)
def test_a_name_answers_to_no_more(lang, name, text):
    assert Matcher([Card(name, "thing")], lang).spot(text) == []


def test_one_alternative_is_no_rival_of_the_other():
    rivals = {wording.entry for wording in rival_wordings(Card("King/Queen", "character"), "en")}
    assert rivals and rivals.isdisjoint({"king", "queen"})


def test_a_bare_name_finds_its_category():
    assert lexicon("en").card("Very Tired").category == "aspect"
    assert lexicon("fr").card("Pagayer").category == "event"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Le jeune loup sortit.", {"Loup": False}),
        ("Elle a une faim de loup.", {"Affamé": True}),
        ("une sorsière rit", {"Sorcière": False}),
        ("un gran chato", {}),
    ],
)
def test_idioms_and_slips_land_on_the_right_card(text, cards):
    found = deck_matcher(built_in_deck("fr").cards, "fr").spot(text)
    assert {each.card.name: each.sure for each in found} == cards

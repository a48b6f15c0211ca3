import csv
from collections import Counter

import pytest

from models.corpora import FOLDER
from otp_referee import Category
from otp_referee.cards.deck_file import built_in_deck, parse_category
from otp_referee.lexicon.concepts import COUNTING, IDIOMS, RIVALS, lexicon
from otp_referee.lexicon.inflection import Part, inflect

both = pytest.mark.parametrize("lang", ["fr", "en"])


@both
def test_size(lang):
    names = [(concept.category, concept.name) for concept in lexicon(lang)]
    assert len(set(names)) == len(names) >= 1200
    assert min(Counter(category for category, _ in names)[each] for each in Category) >= 150


@both
def test_no_word_both_counts_and_does_not(lang):
    def entries(concept, keys):
        return {entry.rstrip("?").lower() for key in keys for entry in concept[key]}

    overlaps = {
        concept.name: shared
        for concept in lexicon(lang)
        if (
            shared := ({concept.name} | entries(concept, COUNTING))
            & entries(concept, RIVALS + IDIOMS)
        )
    }
    assert overlaps == {}


@both
def test_it_knows_our_deck(lang):
    cards = built_in_deck(lang).cards
    assert [
        card.name for card in cards if not lexicon(lang).look_up(card.name, card.category)
    ] == []


@both
def test_it_knows_home_made_cards(lang):
    with (FOLDER / lang / "home-made-cards.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    known = [lexicon(lang).look_up(row["name"], parse_category(row["category"])) for row in rows]
    assert len(rows) == 100
    assert sum(map(bool, known)) >= 90


@pytest.mark.parametrize(
    ("name", "lang", "concept"),
    [("The Monarch", "en", "king"), ("Wolves", "en", "wolf"), ("Le glaive", "fr", "épée")],
)
def test_a_card_finds_its_concept_by_any_name(name, lang, concept):
    assert lexicon(lang).look_up(name).name == concept


@pytest.mark.parametrize(
    ("word", "part", "lang", "forms"),
    [
        ("trahir", Part.VERB, "fr", "trahit trahirent trahissait trahie trahira"),
        ("venir", Part.VERB, "fr", "vint vinrent viennent venue viendrait"),
        ("naître", Part.VERB, "fr", "naquit née naissait"),
        ("manger", Part.VERB, "fr", "mangea mangèrent mangeait"),
        ("jeter", Part.VERB, "fr", "jette jeta jetèrent"),
        ("geler", Part.VERB, "fr", "gèle gela gelées"),
        ("cheval", Part.NOUN, "fr", "chevaux"),
        ("magicien", Part.BEING, "fr", "magicienne magiciennes"),
        ("joyeux", Part.ADJECTIVE, "fr", "joyeuse joyeuses"),
        ("wolf", Part.NOUN, "en", "wolves"),
        ("fisherman", Part.NOUN, "en", "fishermen"),
        ("overthrow", Part.VERB, "en", "overthrew overthrown"),
        ("rob", Part.VERB, "en", "robbed robbing"),
        ("happy", Part.ADJECTIVE, "en", "happier happiest"),
    ],
)
def test_inflections_are_generated(word, part, lang, forms):
    assert set(forms.split()) <= inflect(word, part, lang)

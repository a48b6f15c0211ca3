"""One small box, written in each of the ways that people write a list."""

import pytest

from otp_referee import Card, Deck, RefereeError, read_deck
from otp_referee.cards.deck_file import DeckError, built_in_deck, survey_deck
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.deck_reading import understand_deck

BOX = {("Owl", "character"), ("Witch", "character"), ("Ring", "thing"), ("Cave", "place")}
SHAPES = {
    "bare": "Owl\nWitch\nRing\nCave\n",
    "one line": "Owl, Witch, Ring, Cave",
    "titled": "Our own box\n\n1. Owl\n2. Witch\n3. Ring\n4. Cave\n",
    "one column": "name\nOwl\nWitch\nRing\nCave\n",
    "headings": "My box\nCHARACTERS:\nOwl\nWitch\n\nThings (1)\nRing\n\nPlace cards\nCave\n",
    "markdown": "# Box\n## Characters\n- Owl\n- **Witch**\n## Things\n* Ring\n## Places\n- Cave",
    "run-in headings": "Characters: Owl, Witch\nThings: Ring\nPlaces: Cave\n",
    "columns": "Box;;\nCharacters;Things;Places\nOwl;Ring;Cave\nWitch;;\n",
    "rows": "Characters\tOwl\tWitch\nThings\tRing\nPlaces\tCave\n",
    "merged": "Category,Name\nCharacter,Owl\n,Witch\nThing,Ring\nPlace,Cave\n",
    "merged, no header": "Character,Owl\n,Witch\nThing,Ring\nPlace,Cave\n",
    "heading rows": "Category,Name\nCharacter,\n,Owl\n,Witch\nThing,\n,Ring\nPlace,\n,Cave\n",
    "gaps": "name,category\nOwl,\nWitch,character\nRing,\nCave,\n",
    "no header": "1;Owl;character\n2;Witch;character\n3;Ring;thing\n4;Cave;place\n",
    "labels": "Owl (character)\nWitch - character\nRing: thing\nCave, place\n",
    "own heading": "Word,Type\nOwl,character\nWitch,character\nRing,thing\nCave,place\n",
    "markdown table": "| Name | Type |\n|:--|---|\n| Owl | Character |\n| Witch | Character |\n"
    "| Ring | Thing |\n| Cave | Place |\n",
    "fenced": "```\nsep=;\nname;type\nOwl;character\nWitch;character\nRing;thing\nCave;place\n```",
}


def understood(text):
    return understand_deck(text.encode(), "box")


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_box(shape):
    deck = understood(SHAPES[shape]).deck
    assert {(card.name, card.category) for card in deck.cards} == BOX
    assert not deck.endings


def test_what_was_guessed_is_said():
    assert understood("Owl\nGlass Tower\nZorglub\nAnd so, at last, they all went home.").notes == (
        "line 4: “And so, at last, they all went home.” is taken for an Ending",
        "category “character”, from the lexicon: Owl",
        "category “place”, from the lexicon: Glass Tower",
        "category “thing”, for want of a better guess: Zorglub",
    )
    assert understood("name,category\nOwl,character").notes == ()


def test_endings_keep_their_commas():
    deck = understood("Things\nRing, Key\nEndings\nAnd so, they slept.\nThus, it ended").deck
    assert deck.endings == ("And so, they slept.", "Thus, it ended")


def test_a_card_may_be_named_like_a_heading():
    deck = understood("Carte;Objet\nRoi;Personnage").deck
    assert deck.cards == (Card("Carte", "thing"), Card("Roi", "character"))


@pytest.mark.parametrize(
    "text",
    [
        "Owl (Interrupt)",
        "Owl*",
        "Owl,character,x",
        "name,type\nOwl,Character (Interrupt)",
        "Interrupt cards\nOwl",
        "Owl (character) [interruption]",
    ],
)
def test_interrupt_marks(text):
    assert understood(text).deck.cards == (Card("Owl", "character", True),)


def test_a_cell_may_hold_a_word_a_line():
    (card,) = understood('name,type,synonyms\nOwl,character,"Old Hoot\nMr Wise"').deck.cards
    assert card.synonyms == ("Old Hoot", "Mr Wise")


def test_every_faulty_line_is_listed():
    with pytest.raises(DeckError) as caught:
        understood(f"name,type\nOwl,bird\nRing,thing\n,place\n{'So ' * 1800},ending\nRing,place")
    *faults, advice = caught.value.faults
    assert [fault[:6] for fault in faults] == ["line 2", "line 4", "line 5", "line 6"]
    assert advice.endswith("event, ending")


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[{"name": "Owl"}]', "JSON"), ("The owl flew far away.\nIt never came back.", "a tale")],
)
def test_what_is_no_deck_is_refused(text, cause):
    with pytest.raises(RefereeError, match=cause):
        understood(text)


def test_a_box_may_be_empty(tmp_path):
    (tmp_path / "box.csv").write_text("name,category\n")
    assert read_deck(tmp_path / "box.csv", allow_empty=True) == Deck(())


def test_a_survey_places_each_card():
    separator, listing = survey_deck('Box\nname;mine;type\nOwl;"a\nb";character\nKey;;thing', "box")
    assert (separator, listing.header) == (";", (2, ["name", "", "category"]))
    assert [entry.lines for entry in listing.entries] == [(3, 4), (5, 5)]


def test_a_sheet_for_each_category(workbook):
    sheets = {"Characters": [["Owl"], ["Witch"]], "Things": [["Ring"]], "Places": [["Cave"]]}
    reading = understand_deck(workbook(sheets | {"Notes": [["Buy sleeves"]]}), "box.ods")
    assert {(card.name, card.category) for card in reading.deck.cards} == BOX
    assert "Notes" in reading.notes[0]


def test_one_word_is_not_its_letters():
    assert Card("Sword", "thing", synonyms="axe", excluded="pin|nail") == Card(
        "Sword", "thing", False, ("axe",), ("pin", "nail")
    )
    assert Deck([Card("Owl", "character")], "They slept.").endings == ("They slept.",)


@pytest.mark.parametrize(
    "build",
    [
        lambda: Card(None, "thing"),
        lambda: Card("Owl", "bird"),
        lambda: Card("Owl", "thing", "no"),
        lambda: Card("Owl", "thing", synonyms=[3]),
        lambda: Deck(["Owl"]),
        lambda: Deck((), lang="de"),
        lambda: Deck(()).get(None),
        lambda: read_deck(None),
    ],
)
def test_a_wrong_argument_is_named(build):
    with pytest.raises(RefereeError):
        build()


def test_any_card_can_be_held_but_a_near_miss_is_questioned():
    def held(name):
        return lexicon("en").card_in_hand(name, built_in_deck("en"))

    assert held("the WOLF") == built_in_deck("en").get("Wolf")
    assert [held(name).category for name in ("Stepmother", "Zorglub")] == ["character", "thing"]
    assert held("House").name == "House"
    for slip in ("Swrod", "Swords"):
        with pytest.raises(RefereeError, match="did you mean “Sword”"):
            held(slip)

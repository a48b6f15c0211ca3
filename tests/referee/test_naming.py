import pytest

from otp_referee.cards.deck_file import built_in_deck
from otp_referee.lexicon.concepts import lexicon
from otp_referee.referee.talk.naming import ending_read
from otp_referee.referee.talk.talk import Scene, Utterance


@pytest.mark.parametrize(
    ("lang", "told", "call", "hand", "card"),
    [
        ("en", "She ran to the tower.", "You said tower, I've got Palace!", [], "Palace"),
        ("en", "A raven flew by.", "a raven, that's mine", ["Bird", "King"], "Bird"),
        ("en", "He saw a lighthouse.", "Thanks Ben, here's my Lighthouse.", [], "Lighthouse"),
        ("en", "He saw a lighthouse.", "that's my lighthouse", [], "Lighthouse"),
        ("fr", "Le roi dort.", "je pose ma carte roi", ["Carte", "Roi"], "Roi"),
        ("fr", "Elle prend la couronne.", "Bim, Couronne, à mon tour.", [], "Couronne"),
        ("fr", "Le roi dort.", "C'est mon tour !", [], None),
    ],
)
def test_the_card_of_a_call(lang, told, call, hand, card):
    deck = built_in_deck(lang)
    scene = Scene(
        "Ben", {"Ada": [lexicon(lang).card_in_hand(c, deck) for c in hand]} if hand else {}
    )
    found = Utterance(call, lang, deck, "Ada", scene, [told]).card()
    assert (found and found.name) == card


@pytest.mark.parametrize(
    ("lang", "line", "ending"),
    [
        ("en", "Here it is: “and the bells rang all night.”", "And the bells rang all night."),
        ("en", "my ending is the bells rang all night", "The bells rang all night"),
        ("fr", "Ma Fin, c'est : la paix revint pour toujours.", "La paix revint pour toujours."),
        ("en", "Right, time for my Ending.", None),
    ],
)
def test_an_ending_is_read_without_its_announcement(lang, line, ending):
    assert ending_read(line, lang, announced=True) == ending

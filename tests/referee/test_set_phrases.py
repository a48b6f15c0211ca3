import pytest

from otp_referee.referee.talk.set_phrases import Call, set_phrase


@pytest.mark.parametrize(
    ("lang", "text", "call"),
    [
        ("fr", "Je passe", Call.PASS),
        ("fr", "Bon, euh… je passe mon tour.", Call.PASS),
        ("fr", "Interruption !", Call.INTERRUPT),
        ("fr", "Je t’interromps avec l’Épée !", Call.INTERRUPT),
        ("fr", "Trop long !", Call.CHALLENGE),
        ("fr", "À toi, Jean-Luc.", Call.CHAT),
        ("fr", "Défi !", Call.CHALLENGE),
        ("fr", "Je pose ma carte Roi.", Call.PLAY),
        ("en", "your turn", Call.CHAT),
        ("en", "Okay, your turn, Dev.", Call.CHAT),
        ("en", "I'll pass.", Call.PASS),
        ("en", "Wait, interrupt!", Call.INTERRUPT),
        ("en", "(OOC: my tea is cold)", Call.CHAT),
        ("fr", "((je reviens))", Call.CHAT),
        ("en", "Referee, does that count for Wolf?", Call.QUESTION),
        ("fr", "Ça compte pour Loup, arbitre ?", Call.QUESTION),
        ("en", "I play my Ending.", Call.ENDING),
        ("en", "Too long!", Call.CHALLENGE),
    ],
)
def test_a_call_is_heard(lang, text, call):
    assert set_phrase(text, lang) is call


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("fr", "« Je passe ! »"),
        ("fr", "— À toi !"),
        ("fr", "Je passe, dit le loup."),
        ("fr", "Je passe la rivière."),
        ("fr", "À moi !"),
        ("fr", "Le chemin était trop long."),
        ("en", "“Your turn.”"),
        ("en", "'Too slow!'"),
        ("en", "Your turn came."),
        ("en", "Stop!"),
        ("en", "The count was the referee."),
        ("fr", "L'arbitre c'est le roi, dit le loup."),
        ("en", "I play the fiddle."),
        ("en", ""),
    ],
)
def test_the_tale_and_its_dialogue_are_not_calls(lang, text):
    assert set_phrase(text, lang) is None

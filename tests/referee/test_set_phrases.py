import pytest
from otp_referee.table.calls import Call, hear_call


@pytest.mark.parametrize(
    ("lang", "text", "call"),
    [
        ("fr", "Je passe", Call.PASS),
        ("fr", "Bon, euh… je passe mon tour.", Call.PASS),
        ("fr", "Interruption !", Call.INTERRUPT),
        ("fr", "Je t’interromps avec l’Épée !", Call.INTERRUPT),
        ("fr", "Trop long !", Call.TOO_LONG),
        ("fr", "À toi, Jean-Luc.", Call.YOUR_TURN),
        ("fr", "Défi !", Call.CHALLENGE),
        ("fr", "Je pose ma carte Roi.", Call.PLAY),
        ("en", "your turn", Call.YOUR_TURN),
        ("en", "Okay, your turn, Dev.", Call.YOUR_TURN),
        ("en", "I'll pass.", Call.PASS),
        ("en", "Wait, interrupt!", Call.INTERRUPT),
        ("en", "Too long!", Call.TOO_LONG),
    ],
)
def test_a_call_is_heard(lang, text, call):
    assert hear_call(text, lang) is call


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
        ("en", "I play the fiddle."),
        ("en", ""),
    ],
)
def test_the_tale_and_its_dialogue_are_not_calls(lang, text):
    assert hear_call(text, lang) is None

"""Words as they are spoken, and where their sentences end."""

import threading

import numpy as np
import pytest

from otp_referee.speech import Listener
from otp_referee.speech.scribe import Scribe
from otp_referee.speech.spelling import in_words, leads_on
from otp_referee.speech.voice import VoiceDetector

LONG = "The old king lived in a castle by the river with his three daughters and a horse."


def heard(pcm, lang="en"):
    with Listener(lang) as listener:
        listener.push(pcm)
    return list(listener)


def test_words_come_before_their_sentence_is_over(voice):
    drafts, sentences, shown = [], [], threading.Event()
    pcm = voice(LONG)
    with Listener("en", on_draft=lambda text: (drafts.append(text), shown.set())) as listener:
        (reading := threading.Thread(target=lambda: sentences.extend(listener))).start()
        listener.push(pcm[: 2 * 32_000])
        assert shown.wait(120)
        assert ("king" in drafts[-1], sentences) == (True, [])
        listener.push(pcm[2 * 32_000 :])
        listener.catch_up().result(120)
        assert (len(sentences), drafts[-1]) == (1, "")
    reading.join()
    assert "daughters" in sentences[0].text


def test_drafts_grow_and_change_no_sentence(voice):
    pcm = voice(LONG, 1)
    samples = np.frombuffer(pcm, "<i2").astype(np.float32) / 32768
    detector, scribe, drafts, sentences = VoiceDetector(), Scribe("en"), [], []
    for start in range(0, len(samples), 20_000):
        for utterance in detector.hear(samples[start : start + 20_000]):
            sentences += scribe.hear(utterance)
        if so_far := detector.so_far():
            scribe.draft(so_far)
            drafts.append(scribe.unfinished)
    assert [drafts[-1].count(word) for word in ("king", "castle", "river")] == [1, 1, 1]
    assert [*sentences, *scribe.flush()] == heard(pcm)


def test_a_teller_who_stops_to_think_has_not_ended_the_sentence(voice):
    (sentence,) = heard(voice("The queen went into the", 3, "forest with her horse.", 1))
    assert "into the forest" in sentence.text.lower()
    assert sentence.end == pytest.approx(
        len(voice("The queen went into the", 3, "forest with her horse.")) / 32_000, abs=0.3
    )


def test_but_a_silence_never_hides_inside_a_sentence(voice):
    first, second = heard(voice("The queen went into the", 7, "forest with her horse."))
    assert second.start - first.end == pytest.approx(7, abs=0.4)


def test_two_sentences_in_one_breath_have_their_own_times(voice):
    parts = "Where did the old king go?", 0.3, "Nobody in the castle knew the answer."
    first, second = heard(voice(*parts))
    assert second.start == pytest.approx(len(voice(*parts[:2])) / 32_000, abs=0.3)
    assert first.end == pytest.approx(len(voice(parts[0])) / 32_000, abs=0.3)


def test_a_short_french_utterance_stays_french(voice):
    """Heard alone, they are taken for English."""
    sentences = heard(voice("Je passe.", 5, "Il est mort.", 1, lang="fr"), "fr")
    assert [each.text.rstrip(".") for each in sentences] == ["Je passe", "Il est mort"]


@pytest.mark.parametrize(
    ("lang", "said", "written"),
    [
        ("en", "He had 3 wishes, 100% true.", "He had three wishes, one hundred percent true."),
        ("fr", "Les 7 nains dormirent 100 ans.", "Les sept nains dormirent cent ans."),
        (
            "fr",
            "10 000 pièces, 3,5 lieues, à 6:30, en 3D",
            "10 000 pièces, 3,5 lieues, à 6:30, en 3D",
        ),
    ],
)
def test_numbers_are_written_as_the_lexicon_knows_them(lang, said, written):
    assert in_words(said, lang) == written


def test_words_that_call_for_more():
    assert all(leads_on(text, None) for text in ("He opened the.", "Alors euh.", "And then", "So,"))
    assert not any(leads_on(text, None) for text in ("Je passe.", "He found her.", "A drum."))

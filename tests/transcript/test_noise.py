import pytest


def segments(*said):
    return "".join(f"[{2 * n}.0s -> {2 * n + 2}.0s] {text}\n" for n, text in enumerate(said))


@pytest.mark.parametrize(
    "noise",
    [
        "[Music]",
        "[BLANK_AUDIO]",
        "(rires)",
        "*laughs*",
        "♪ ♪",
        "Sous-titres réalisés par la communauté d'Amara.org",
        "Thanks for watching!",
    ],
)
def test_stage_noise_is_not_story(noise, texts):
    story = ["The goose flew.", "Night fell."]
    assert texts(segments(story[0], noise, story[1])) == story
    assert texts(f"{story[0]}\n{noise}\n{story[1]}") == story


def test_noise_inside_a_sentence(texts):
    assert texts("Le roi (rires) tomba [Musique].") == ["Le roi tomba."]


@pytest.mark.parametrize(
    "story",
    [
        "The king (her father) left.",
        "She left (she loved music more than him).",
        "Thank you for watching over my geese.",
    ],
)
def test_story_that_looks_like_noise_stays(story, texts):
    assert texts(segments(story)) == [story]


def test_a_loop_is_said_once_and_leaves_no_silence(read):
    sentences = read(segments(*["He went to the mill."] * 9, "Night fell."))
    assert [(each.text, each.start) for each in sentences] == [
        ("He went to the mill.", 0),
        ("Night fell.", None),
    ]


def test_a_loop_inside_a_segment(texts):
    assert texts(segments("He ran " + "to the mill " * 12 + "and slept.")) == [
        "He ran to the mill and slept."
    ]


def test_a_refrain_stays(texts):
    refrain = ["Knock.", "Knock.", "Knock.", "Let me come in, pig.", "Let me come in, pig."]
    assert texts(segments(*refrain)) == refrain


def test_typed_repetition_stays(texts):
    assert len(texts("He went to the mill.\n" * 6)) == 6

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from otp_referee.base.text import LONGEST_SENTENCE
from otp_referee.transcript import split_sentences

CUTS = [
    ["Mr. Fox met Dr. Owl on St. John's day.", "They ate figs, nuts, etc. and slept."],
    ["M. Renard salua Mme Oie.", "Elle rit."],
    ["J. R. Hare was late.", "So was I.", "Nobody waited."],
    ["“Who goes there?” cried the guard.", "“A friend!”", "The gate opened."],
    ['"Is it far?" Molly asked.', '"Stop!" I cried.', '"Why?"', "Molly said nothing more."],
    ["« Qui va là ? » gronda-t-il.", "« Un ami ! »", "La porte s’ouvrit."],
    ["—Ah! voilà le loup, dit-il.", "—Où donc?", "Personne ne répondit."],
    ["“I am old.", "Give me bread.”", "He gave it (all of it!) at once."],
    ["It cost 3.50 crowns... or so they say…", "Nobody paid."],
    ["he left .", "she cried !", "why ?", "mr. fox knew ."],
    ["le roi partit.", "la reine pleura !", "le loup rit"],
    ["He walked.", "He walked.", "He walked.", "He walked.", "Anne: [Music] (rires) played."],
    [
        "il était une fois un roi qui vivait dans un château",
        "et puis un dragon est arrivé dans le village",
        "alors le roi a dit que il fallait partir très loin",
    ],
    [
        "there was once a girl who kept geese",
        "one day a fox came out of the wood",
        "and she knew that he was very hungry",
    ],
]


@pytest.mark.parametrize("sentences", CUTS, ids=lambda sentences: sentences[0][:20])
def test_cuts(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize("width", range(30, 90, 7))
def test_hard_wraps_change_nothing(width):
    sentences = [sentence for cut in CUTS[:9] for sentence in cut]
    wrapped = textwrap.fill(" ".join(sentences), width, break_on_hyphens=False)
    assert split_sentences(wrapped) == sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["The king left", "The queen wept for a long time", "Nobody came"],
        ["le roi est parti", "la reine a pleuré", "personne ne vint"],
        ["What a feast it was!", "the king ate 😂", "The queen slept."],
    ],
)
def test_a_line_with_no_stop_can_be_a_sentence(lines):
    assert split_sentences("\n".join(lines)) == lines


def test_verse_runs_on_and_a_blank_line_stops():
    text = "She sang:\n\nLittle fish,\nGrant my wish."
    assert split_sentences(text) == ["She sang:", "Little fish, Grant my wish."]


@pytest.mark.parametrize(
    "title", ["The Goose Girl\n\n", "# Geese!\n", "GEESE\n=====\n\nby Ann\n\n"]
)
def test_a_title_is_no_sentence(title, texts):
    tale = f"{title}A girl kept geese.\n"
    assert split_sentences(tale) == texts(tale) == ["A girl kept geese."]


def test_a_first_line_is_kept_where_nothing_has_a_stop():
    assert split_sentences("The king left\n\nThe queen wept") == ["The king left", "The queen wept"]


@pytest.mark.parametrize("first", ["Il était une fois un roi", "12:30 was the hour."])
def test_a_first_sentence_is_no_title_or_stamp(first, texts):
    assert texts(f"{first}\n\nIl dort.") == [first, "Il dort."]


def test_an_endless_sentence_is_cut_at_a_clause():
    text = "He walked over the hill, " * 400 + "and slept."
    sentences = split_sentences(text)
    assert " ".join(sentences) == text
    assert all(len(each) <= LONGEST_SENTENCE and each[-1] in ",." for each in sentences)
    assert max(map(len, split_sentences("x" * 9000))) == LONGEST_SENTENCE


def test_prose_has_no_speakers(read):
    tale = "A wolf came.\nHe was thin.\nCinderella: that was her name.\nMoral: be kind.\nAll ate.\n"
    assert [(each.speaker, each.text) for each in read(tale)] == [
        (None, line) for line in tale.splitlines()
    ]


@given(st.text(alphabet="aB é.!?«»\"'\n,—…)", max_size=200))
def test_no_letter_is_lost(text):
    story = f"Once. {text}"
    assert [c for s in split_sentences(story) for c in s if c.isalpha()] == [
        c for c in story if c.isalpha()
    ]

"""Three turns, in layouts that no reader knows by name."""

import io
import json

import docx
import pytest

from otp_referee import RefereeError
from otp_referee.transcript import Sentence, split_sentences

TURNS = [("Zoé", "The goose flew off."), ("Tom", "A fox ran after her."), ("Zoé", "Night fell.")]
TOLD = [text for _, text in TURNS]


def each(form):
    """`n` is the name and `t` the text; the turn lasts from second `s` to second `e`."""
    fields = ({"n": n, "t": t, "s": 10 + 9 * i, "e": 12 + 9 * i} for i, (n, t) in enumerate(TURNS))
    return "".join(form.format(**each) for each in fields)


def records(build):
    return [build(n, t, 10 + 9 * i) for i, (n, t) in enumerate(TURNS)]


NAMED = [
    each("<{n}> {t}\n"),
    each("[{n}] {t}\n"),
    each("[{n}]: {t}\n"),
    each("**{n}:** {t}\n\n"),
    each("{n} — {t}\n"),
    each("{n}> {t}\n"),
    each("{n}\t{t}\n"),
    each("{n} | {t}\n"),
    each("{n}\n{t}\n\n"),
    "INT. BARN - DAY\n\n" + each("      {n}\n   {t}\n\n") + "EXT. YARD - NIGHT\n",
    "[20:09] *** Joins: Tom\n" + each("[20:{s}] <{n}> {t}\n") + "[20:59] * Tom waves\n",
    each("2026-01-05 20:{s}:00\t{n}\t{t}\n"),
    each("2026-01-05T20:{s}:00Z {n}: {t}\n"),
    "```\n" + each("05/01/2026,  20:{s} - {n}: {t}\n") + "```\n",
    each("05.01.26, 20:{s} - {n}: {t}\n"),
    each("[20:{s}, 5/1/2026] {n}: {t}\n"),
    each("Jan 5, 2026, 8:{s} PM - {n}: {t}\n"),
    each("20:{s}:00 From {n} to Everyone:\n\t{t}\n"),
    each("20:{s}:00\t From  {n} : {t}\n"),
    each("00:{s} {n}: {t}\n"),
    each("{n} (00:{s}): {t}\n"),
    each("{n} [00:00:{s}] {t}\n"),
    each("{n}: [00:00:{s}] {t}\n"),
    each("{n} (00:{s}):\n{t}\n\n"),
    each("[{n}] 20:{s}:00\n{t}\n\n"),
    each("{n}, [05.01.2026 20:{s}]\n{t}\n\n"),
    each("{n} — Hier à 20:{s}\n{t}\n"),
    each("{n} - 05/01/2026 20:{s}\n{t}\n"),
    each("{n}\n  8:{s} PM\n{t}\n"),
    each("00:00:{s} {n}\n{t}\n\n"),
    each("0:{s}\n{n}\n{t}\n"),
    "Tales\n5 janvier 2026, 20:00\n\nZoé a commencé la transcription\n\n"
    + each("{n} 0:{s}\n{t}\n\n"),
    "Pupil;Story\n" + each("{n};{t}\n"),
    "| Who | Text |\n|---|---|\n" + each("| {n} | {t} |\n"),
    json.dumps({"a": {"b": records(lambda n, t, s: {"author": {"name": n}, "content": t})}}),
    json.dumps(
        {
            "messages": records(
                lambda n, t, s: {"sender_name": n, "content": t, "timestamp_ms": s}
            )[::-1]
        }
    ),
    json.dumps(
        [
            {"type": "service", "text": "Tom came"},
            {"from": "Tom", "photo": "a.jpg"},
            *records(lambda n, t, s: {"from": n, "text": [t[:3], {"type": "bold", "text": t[3:]}]}),
        ]
    ),
]
TIMED = [
    each("{s}.0\t{e}.0\t{n}\t{t}\n"),
    each("{n},00:00:{s}.000,00:00:{e}.000,{t}\n"),
    "Begin Time (s)\tDuration\tTier\tAnnotation\n" + each("{s}\t2\t{n}\t{t}\n"),
    each("[00:{s} - 00:{e}] {n}: {t}\n"),
    each("{n} [{s}.0 --> {e}.0] {t}\n"),
    each("{n} (00:{s} - 00:{e}): {t}\n"),
    each("00:00:{s}.000 --> 00:00:{e}.000\n{n}\n{t}\n\n"),
    json.dumps(
        {
            "text": " ".join(TOLD),
            "words": [{"text": "The", "start": 10, "end": 11}],
            "utterances": records(
                lambda n, t, s: {"speaker": n, "text": t, "start": s, "end": s + 2}
            ),
        }
    ),
    json.dumps(
        {"r": records(lambda n, t, s: {"speaker": n, "startTime": f"{s}s", "dur": 2, "text": t})}
    ),
]


@pytest.mark.parametrize("text", NAMED, ids=lambda text: text[:30])
def test_names_and_stamps_are_not_the_tale(text, read):
    assert read(text) == [Sentence(text, name) for name, text in TURNS]


@pytest.mark.parametrize("text", TIMED, ids=lambda text: text[:30])
def test_two_stamps_are_times(text, read):
    assert read(text) == records(lambda n, t, s: Sentence(t, n, s, s + 2))


@pytest.mark.parametrize("form", ["{}  0:04\nGo on.\n", "{}: Go on.\n", "[20:31] {}: Go on.\n"])
@pytest.mark.parametrize("name", ["Lee, Tom", "Tom (Guest)", "Tom [Year 4]", "Jean-Luc d'Arc"])
def test_a_name_may_hold_commas_and_brackets(name, form, read):
    assert read(form.format(name) * 2) == [Sentence("Go on.", name)] * 2


@pytest.mark.parametrize(
    "lines",
    [
        ["Tom,very cold,went in.", "Zoé,hungry,ran out.", "Both,at last,slept."],
        ["Tom, cold, went in.", "Zoé, hungry, ran out.", "Both, at last, slept."],
        ["\tTom went in.", "\tZoé ran out.", "\tBoth slept."],
        ["Tom - a cold boy - went in.", "Zoé - his sister - ran out.", "Both slept."],
        ["At 12:30 Tom went in.", "At 12:45 Zoé ran out.", "By 1:00 both slept."],
        ["Tom left at 12:30", "Zoé came at 12:45", "Both slept"],
        ["Part one of the plan failed.", "The end was near.", "Act two came soon."],
        ["He said 2 < 3 and 4 > 1.", "It was a_b_c.", "Tom & Zoé ran."],
    ],
)
def test_prose_stays_prose(lines, read):
    assert read("\n".join(lines)) == [Sentence(line.strip()) for line in lines]


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Wolves\nby: Ann\n---\n\n# Wolves\n\nThe **goose** flew [off](http://a.b/wolf).\n\n"
        "## Two\n\n![a wolf](w.png)\n\n> A fox ran _after_ her.\n\n- Night fell.\n",
        "Chapter One\n\nThe goose flew off.\n\nII.\n\nA fox ran after her.\n\n* * *\n\n"
        "Chapitre 3 : La nuit\nNight fell.\n\nFIN\n",
        "1. The goose flew off.\n2) A fox ran after her.\n3. Night fell.\n",
        "The goose flew off.<br />A fox ran&nbsp;after her.<br><i>Night</i> fell. :moon:",
        "The goose ﬂew off. A fox ran af-\nter her. Ni\xadght fell.",
    ],
    ids=lambda text: text[:20],
)
def test_headings_numbering_and_markup_are_not_the_tale(text, texts):
    assert texts(text) == split_sentences(text) == TOLD


def test_asides_and_dice_are_not_the_tale(texts):
    chat = "Zoé: The goose flew off. ((tea!))\nTom: /roll 1d20\nTom: [HRP : à moi ?]\n"
    assert texts(chat + "Tom: A fox ran after her. (rolls 2d6: 9)\nZoé: Night fell.") == TOLD


def test_a_chats_notices_are_not_the_tale(texts):
    notices = "Tom: POLL:\nWolf or owl?\nOPTION: Owl (1 vote)", "Tom: Missed voice call", "Tom left"
    lines = [f"{n}: {t} <edited>" for n, t in TURNS]
    assert texts("".join(f"5/1/26, 8:31 pm - {line}\n" for line in (*notices, *lines))) == TOLD


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Sa grand-\nmère dort. Où vas-\ntu ?", ["Sa grand-mère dort.", "Où vas-tu ?"]),
        ("Lâ€™Ã©pÃ©e est lÃ\xa0.", ["L’épée est là."]),
        ("une oie vole.un loup court!elle rit.", ["une oie vole.", "un loup court!", "elle rit."]),
        (
            "Il court 🦊 Elle vole !😱 Le 🐺 Gris dort.",
            ["Il court 🦊", "Elle vole !😱", "Le 🐺 Gris dort."],
        ),
    ],
)
def test_damaged_words_and_unusual_stops(text, sentences, texts):
    assert texts(text) == sentences


def subtitles(*cues):
    return "".join(f"00:{a:02}.000 --> 00:{b:02}.000\n{text}\n\n" for a, b, text in cues)


def test_highlighted_words_are_said_once(read):
    cues = (1, 2, "<u>Night</u> fell."), (2, 3, "Night fell."), (3, 4, "Night <u>fell.</u>")
    assert read(subtitles(*cues)) == [Sentence("Night fell.", None, 1, 4)]
    assert read(subtitles(cues[0]))[0].text == "Night fell."


def test_cues_are_put_in_order_but_two_recordings_are_not_mixed(texts):
    first, second, third = ((3 * n, 3 * n + 2, text) for n, text in enumerate(TOLD))
    assert texts(subtitles(first, third, second)) == TOLD
    assert texts(subtitles(first, second, (0, 2, TOLD[2]))) == TOLD


def test_a_lone_you_is_silence_unless_it_is_said(texts):
    assert texts(subtitles((1, 2, "Night fell."), (2, 30, "you"), (30, 31, "Go."))) == [
        "Night fell.",
        "Go.",
    ]
    assert texts(subtitles((1, 2, "I see"), (2, 3, "you"), (3, 4, "now."))) == ["I see you now."]


def test_each_voice_of_a_cue_keeps_its_words(read):
    found = read("WEBVTT\n\n" + subtitles((1, 2, "<v Zoé>Go.</v><v Tom>No.</v>"), (3, 4, "Rain.")))
    assert [(each.speaker, each.text) for each in found] == [
        ("Zoé", "Go."),
        ("Tom", "No."),
        (None, "Rain."),
    ]


@pytest.mark.parametrize("whole", [{"text": "L'oie vole. Qu'elle dort !"}, {}])
def test_french_words_are_timed_across_the_apostrophe(whole, read):
    said = [("L", 1), ("'oie", 1.5), ("vole.", 2), ("Qu'", 11), ("elle", 11.5), ("dort !", 12)]
    words = [{"word": word, "start": at, "end": at + 0.5} for word, at in said]
    assert read(json.dumps({"segments": [whole | {"start": 0, "end": 13, "words": words}]})) == [
        Sentence("L'oie vole.", None, 1, 2.5),
        Sentence("Qu'elle dort !", None, 11, 12.5),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<|1.00|> Night fell.<|2.00|><|9.00|> Go.<|10.00|>",
        "[ti:Night]\n[00:01.00]Night fell.[00:02.00]\n[00:09.00]Go.[00:10.00]\n",
        "Transcript: [1.0 --> 2.0]  Night fell.\nTranscript: [9.0 --> 10.0]  Go.\n",
    ],
)
def test_recognisers_keep_their_times(text, read):
    assert read(text) == [Sentence("Night fell.", None, 1, 2), Sentence("Go.", None, 9, 10)]


def test_a_column_for_each_speaker(read):
    assert read("Start;End;Zoé;Tom\n1;2;Night fell.;\nNA;NA;;Go.\n") == [
        Sentence("Night fell.", "Zoé", 1, 2),
        Sentence("Go.", "Tom"),
    ]


def test_a_word_file(read):
    document = docx.Document()
    document.add_heading("Geese")
    for name, text in TURNS:
        document.add_paragraph(f"{name}   0:04\n{text}")
    document.save(file := io.BytesIO())
    assert read(file.getvalue()) == [Sentence(text, name) for name, text in TURNS]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('<?xml version="1.0"?>\n<tt><p>Night fell.</p></tt>', "XML"),
        ("@Begin\n*CHI:\tnight fell .\n", "CHAT"),
        ('File type = "ooTextFile"\n', "TextGrid"),
        ("\\documentclass{article}\nNight fell.", "LaTeX"),
        ("turns:\n  - who: Zoé\n    said: Night fell.\n", "YAML"),
        ("[tale]\nking = 1\nwolf = 2\n", "INI"),
        ("a,b,c\n1,2,3\n4,5,6\n", "no column"),
        ("name,category\nOwl,character\nKey,thing\n", "no column"),
    ],
)
def test_another_structured_file_is_refused_by_name(text, kind, read):
    with pytest.raises(RefereeError, match=kind):
        read(text)

"""One tale, written out in every format, must come back the same."""

import json
import random
import re
import unicodedata

import pytest

from otp_referee import RefereeError
from otp_referee.transcript import Sentence

TALE = [
    Sentence("A miller kept a goose, and Mr. Crane wanted it.", "Zoé", 1.0, 4.5),
    Sentence("“Will you sell her?” he asked.", "Zoé", 5.25, 7.5),
    Sentence("The miller had an idea: he hid her in the café.", "Tom Lee", 15.5, 19.0),
    Sentence("What a night that was!", "Tom Lee", 19.75, 21.5),
]


def halves():
    """Cues that stop inside the sentences."""
    for s in TALE:
        cut = s.text.index(" ", len(s.text) // 2)
        middle = round((s.start + s.end) / 2, 2)
        yield Sentence(s.text[:cut], s.speaker, s.start, middle)
        yield Sentence(s.text[cut + 1 :], s.speaker, middle, s.end)


def clock(seconds, mark="."):
    return f"00:00:{seconds:06.3f}".replace(".", mark)


def span(cue, mark="."):
    return f"{clock(cue.start, mark)} --> {clock(cue.end, mark)}"


def each(form, cues=None):
    return "".join(map(form, cues or halves()))


def whisperx(cue):
    said = cue.text.split()
    pace = (cue.end - cue.start) / len(said)
    words = [
        {"word": word, "start": cue.start + n * pace, "end": cue.start + (n + 1) * pace}
        for n, word in enumerate(said)
    ]
    return cue.to_dict() | {"words": [words[0], {"word": said[1]}, *words[2:]]}


def ms(cue):
    return {"from": int(cue.start * 1000), "to": int(cue.end * 1000)}


RULE = "=" * 62
# Each with what it carries: s for speakers, t for times.
FORMS = {
    "lines": ("", each(lambda s: f"{s.text}\n", TALE)),
    "named": ("s", "The goose\n\n" + each(lambda s: f"{s.speaker}\xa0: {s.text}\n", TALE)),
    "script": ("s", each(lambda s: f"{s.speaker}:\n{s.text}\n\n", TALE)),
    "minutes": ("s", each(lambda s: f"[00:{s.start:02.0f}] {s.speaker}: {s.text}\n", TALE)),
    "srt": ("t", each(lambda c: f"1\n{span(c, ',')}\n<i>{c.text}</i>\n\n")),
    "srt-tight": ("t", each(lambda c: f"1\n{span(c, ',')}\n{c.text}\n")),
    "sbv": ("t", each(lambda c: f"{clock(c.start)},{clock(c.end)}\n{c.text}\n\n")),
    "zoom": ("st", "WEBVTT\n\n" + each(lambda c: f"7\n{span(c)}\n{c.speaker}: {c.text}\n\n")),
    "teams": (
        "st",
        "WEBVTT\n\nNOTE a\nremark\n\n"
        + each(lambda c: f"a1/9-0\n{span(c)} line:9%\n<v {c.speaker}>{c.text}</v>\n\n"),
    ),
    "whisper": ("t", "Detected language: English\n" + each(lambda c: f"[{span(c)}]  {c.text}\n")),
    "faster-whisper": ("t", each(lambda c: f"[{c.start:.2f}s -> {c.end:.2f}s] {c.text}\n")),
    "whisper-tsv": (
        "t",
        "start\tend\ttext\n" + each(lambda c: "{from}\t{to}\t".format(**ms(c)) + f"{c.text}\n"),
    ),
    "whisper-json": (
        "t",
        json.dumps(
            {"text": "All.", "segments": [c.to_dict() | {"speaker": None} for c in halves()]}
        ),
    ),
    "whisper-cpp": (
        "t",
        json.dumps(
            {"transcription": [{"offsets": ms(c), "text": c.text} for c in halves()]}, indent=1
        ),
    ),
    "whisperx": ("st", json.dumps({"segments": [*map(whisperx, TALE)], "word_segments": [{}]})),
    "jsonl": ("st", each(lambda s: json.dumps(s.to_dict()) + "\n", TALE)),
    "json-list": ("st", json.dumps([s.to_dict() for s in TALE], indent=2)),
    "csv": ("s", "speaker,text\n" + each(lambda s: f'{s.speaker},"{s.text}"\n', TALE)),
    "csv-unquoted": ("s", "Name,Text\n" + each(lambda s: f"{s.speaker},{s.text}\n", TALE)),
    "csv-headless": ("s", each(lambda s: f"{s.speaker};{s.text}\n", TALE)),
    "csv-french": (
        "st",
        "Soirée;;;\n;;;\nDÉBUT;Fin;Texte;Locuteur\n"
        + each(
            lambda s: f"{s.start};{s.end};".replace(".", ",") + f"{s.text};{s.speaker}\n;;;\n", TALE
        ),
    ),
    "otter": (
        "s",
        each(lambda s: f"{s.speaker}  0:{s.start:02.0f}  \n{s.text}\n\n", TALE)
        + "Transcribed by https://otter.ai\n",
    ),
    "meet": (
        "s",
        "Jan 5, 2026\nTales - Transcript\n00:00:00\n \n"
        + each(lambda c: f"{c.speaker}: {c.text}\n")
        + " \nTranscription ended after 00:00:30\n\nA machine wrote this.\n",
    ),
    "discord": (
        "s",
        f"{RULE}\nGuild: Tales\nChannel: geese\n{RULE}\n\n"
        + each(lambda s: f"[1/5/2026 8:31 PM] {s.speaker}\n{s.text}\n\n{{Embed}}\nAn ad.\n\n", TALE)
        + f"{RULE}\nExported 4 message(s)\n{RULE}\n",
    ),
    "whatsapp-android": (
        "s",
        "1/5/26, 8:30\u202fPM - Zoé made this group.\n1/5/26, 8:30\u202fPM - Zoé: <Media omitted>\n"
        + each(lambda s: f"1/5/26, 8:31\u202fPM - {s.speaker}: {s.text}\n", TALE),
    ),
    "whatsapp-ios": (
        "s",
        "[05/01/2026 20:30:00] Tales: \u200eThis chat is private.\n"
        + each(lambda s: f"[05/01/2026 20:31:00] {s.speaker}: {s.text}\n", TALE),
    ),
}
SAVINGS = {
    "utf-8": str.encode,
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank-edges": lambda text: f"\n\n{text.rstrip()}".encode(),
}


def expected(carries):
    return [
        Sentence(
            s.text, s.speaker if "s" in carries else None, *(s.start, s.end) * ("t" in carries)
        )
        for s in TALE
    ]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_tale(form, saving, read):
    carries, text = FORMS[form]
    assert read(SAVINGS[saving](text)) == expected(carries)


@pytest.mark.parametrize("form", FORMS)
def test_chunks_may_stop_anywhere(form, stream):
    carries, text = FORMS[form]
    chunks = re.findall("(?s).{1,7}", text.replace("\n", "\r\n"))
    assert [sentence for _, sentence in stream(*chunks)] == expected(carries)


@pytest.mark.parametrize("form", FORMS)
def test_damage_gives_a_result_or_a_clear_error(form, read):
    dice, whole = random.Random(form), FORMS[form][1].encode()
    scraps = [
        b"\x1b[2J",
        b"\0",
        b"\xff",
        b'"',
        b"\n",
        b"-->",
        b"[",
        b"{",
        b"null",
        b"1e999",
        b"9" * 30,
    ]
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(dice.randint(1, 6)):
            at, other = dice.randrange(len(data) + 1), dice.randrange(len(whole))
            data[at : at + dice.randint(0, 9)] = dice.choice(
                [*scraps, b"", whole[other : other + 40]]
            )
        try:
            sentences = read(bytes(data))
        except RefereeError as error:
            assert "tale" in str(error)
        else:
            json.dumps([each.to_dict() for each in sentences], allow_nan=False)
            assert all(
                each.text and "\x1b" not in each.text + str(each.speaker) for each in sentences
            )


def test_windows_1252_after_a_long_run_of_ascii(texts):
    assert (
        texts(b"He walked.\n" * 9000 + "Le cœur d’Aimée.".encode("cp1252"))[-1]
        == "Le cœur d’Aimée."
    )


def test_a_document_larger_than_any_record(texts):
    segments = [{"start": n, "end": n + 1, "text": f" Goose {n} flew off."} for n in range(2000)]
    document = json.dumps({"text": "word " * 300_000, "segments": segments})
    assert texts(document) == [segment["text"].strip() for segment in segments]


def test_teams_counts_milliseconds_unpadded(read):
    (sentence,) = read("WEBVTT\n\n0:0:39.20 --> 0:1:2.500\n<v A &amp; B>Go.</v>\n")
    assert sentence == Sentence("Go.", "A & B", 39.02, 62.5)


def test_rolling_captions_say_each_word_once_and_show_the_pause(read):
    first, second = read(
        "WEBVTT\nKind: captions\n\n00:01.000 --> 00:02.000\n \n"
        "the<00:01.300><c> goose</c><00:01.700><c> flew</c>\n\n"
        "00:02.000 --> 00:02.010\nthe goose flew\n \n\n"
        "00:02.010 --> 00:10.000\nthe goose flew\naway\n\n"
        "00:10.000 --> 00:10.010\naway\n \n\n"
        "00:10.010 --> 00:12.000\naway\nnight<00:10.400><c> fell</c>\n"
    )
    assert (first.text, second.text) == ("the goose flew away", "night fell")
    assert second.start - first.end > 7


def test_a_long_pause_does_not_hide_inside_a_sentence(read):
    first, second = read("[00:01.000 --> 00:02.000] He met the\n[00:10.000 --> 00:11.000] wolf.\n")
    assert second.start - first.end == 8


def test_overlapping_talk_is_put_back_together(read):
    sentences = read("00:00:00\nAnn: The goose flew\nBob: Oh no.\nAnn: over the mill.\n")
    assert sentences == [
        Sentence("The goose flew over the mill.", "Ann"),
        Sentence("Oh no.", "Bob"),
    ]


def test_starts_alone_are_no_times(read):
    assert read("start,text\n1,He left.\n30,She came.\n") == [
        Sentence("He left."),
        Sentence("She came."),
    ]


def test_format_overrides_the_guess(texts):
    assert texts("text\nHe left.\n") == ["He left."]
    assert texts("text\nHe left.\n", "plain") == ["text", "He left."]


@pytest.mark.parametrize(
    ("content", "format", "message"),
    [
        ("He left.", "srt", "does not look like"),
        ("He left.", "docx", "unknown format"),
        (b"%PDF-1.7 ...", None, "not a text file"),
        ("He left.\n" + "a" * 1_100_000, None, "line 2: the line is past the limit"),
        ("[" * 200_000, None, "nested"),
        ('{"text": "A."}\n{"text": oops}\n', None, "line 2: this is not valid JSON"),
        ('{"segments": [{"text": "A."}, {"te', None, "JSON"),
        ('{"story": "A."}', None, "no “text” field"),
        ('{"text": "A.", "start": "soon", "end": 2}', None, "“soon” is not a time"),
        ("speaker,start,end\nAnn,1,2\n", None, "no column is named “text”"),
        ('speaker,text\nAnn,"He left.\nBob,So.\n', None, "line 2: a quote opens"),
        ("text,speaker\nWell, he left.,Ann\n", None, "line 2: the header has 2 cells"),
        ("1\n00:00:01,000 --> 00:00:02,000\nA.\n\n2\n00:00:0x --> 3\nB.\n", None, "line 6"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_refusals_name_the_cause(content, format, message, read):
    with pytest.raises(RefereeError, match=message):
        read(content, format)

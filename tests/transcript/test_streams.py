"""When a sentence comes out. Each pair is the number of steps taken by then, and the text."""

import json

import pytest

from otp_referee import RefereeError

BLINK = 0.05
ERASE = "\x1b[2K\r"


@pytest.fixture
def when(stream):
    return lambda *steps, **options: [(n, each.text) for n, each in stream(*steps, **options)]


def test_a_finished_line_is_judged_at_once_and_other_text_after_a_second(when):
    steps = "He left.\n", BLINK, "She met Mr.\n", BLINK, "Fox\n", BLINK, 1.0, "No line end.", 1.0
    assert when(*steps) == [(2, "He left."), (7, "She met Mr. Fox"), (9, "No line end.")]


def test_waiting_input_is_read_ahead(when):
    assert when("« Où ? »\n", "gronda-t-il.\n", BLINK) == [(3, "« Où ? » gronda-t-il.")]


def test_enter_ends_a_typed_sentence(when):
    assert when("he met the\n", BLINK, "wolf\n", BLINK, typed=True) == [
        (2, "he met the"),
        (4, "wolf"),
    ]


def test_an_unfinished_cue_waits_for_the_next_or_a_pause(when):
    steps = "1\n", 2.0, "00:00:01,000 --> 00:00:02,000\nHe met\n\n", 2.0
    steps += "2\n00:00:02,000 --> 00:00:03,000\nher. So\n", BLINK, 6.0
    assert when(*steps) == [(6, "He met her."), (7, "So")]


def test_vosk_results_come_at_once_and_drafts_never(stream):
    word = '{"end" : 1,5, "start" : 1,0, "word" : "bonjour"}'
    result = f'{{\n  "result" : [{word}],\n  "text" : "bonjour"\n}}\n'
    steps = "LOG (VoskAPI:Init) ready\n", 2.0, '{\n  "partial" : "bon four"\n}\n', BLINK, result
    ((taken, said),) = stream(*steps, '{\n  "text" : ""\n}\n')
    assert (taken, said.text, said.start, said.end) == (5, "bonjour", 1.0, 1.5)


def test_whisper_stream_drafts_count_once_settled(when):
    steps = "[Start speaking]\n", 2.0, f"{ERASE}   {ERASE} The kin.", 3.0
    steps += f"{ERASE} The king left. He took\n", 3.0, f"{ERASE} took a horse.\n", BLINK
    assert when(*steps, f"{ERASE} [BLANK_AUDIO]\n") == [
        (5, "The king left."),
        (8, "He took a horse."),
    ]


def window(opens, closes, *segments):
    lines = "".join(f"[00:00:{a:06.3f} --> 00:00:{b:06.3f}]   {text}\n" for a, b, text in segments)
    start = f"### Transcription 0 START | t0 = {opens}000 ms | t1 = {closes}000 ms"
    return f"\n{start}\n\n{lines}\n### Transcription 0 END\n"


def test_whisper_stream_windows_give_each_sentence_once(stream):
    heard = stream(
        "[Start speaking]\n",
        window(0, 4, (0, 3, "The old king left his hall.")),
        BLINK,
        window(0, 8, (0, 7, "The old king left his hole. The queen wept for him.")),
        BLINK,
        window(6, 18, (0, 1, "for him."), (9, 11, "A wolf came.")),
        BLINK,
        window(20, 25, (1, 4, "The queen wept for him.")),
    )
    assert [(taken, each.text) for taken, each in heard] == [
        (3, "The old king left his hall."),
        (5, "The queen wept for him."),
        (7, "A wolf came."),
        (9, "The queen wept for him."),
    ]
    assert (heard[2][1].start, heard[2][1].end) == (15, 17)


@pytest.mark.parametrize("bad", ["oops\n", '{"text": "cut\n', '{"text": "A."\n', '{"text": 3}\n'])
def test_a_bad_line_is_skipped_in_a_stream_and_refused_in_a_file(bad, when):
    first, last = (json.dumps({"text": text}) + "\n" for text in ("He left.", "She came."))
    warnings = []
    heard = when(first, BLINK, bad, BLINK, last, warn=warnings.append)
    assert [text for _, text in heard] == ["He left.", "She came."]
    assert len(warnings) == 1 and "pipe, line 2" in warnings[0]
    with pytest.raises(RefereeError, match="line 2"):
        when(first, bad, last, warn=warnings.append)


def test_only_live_input_gets_the_clock(stream):
    steps = "He left.\n", 8.0, "She ", 0.5, "came.\n"
    (_, first), (_, second) = stream(*steps, live=True)
    assert (second.start - first.end, second.end - second.start) == pytest.approx(
        (8, 0.5), abs=0.01
    )
    assert [each.start for _, each in stream(*steps)] == [None, None]

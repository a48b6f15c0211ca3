"""The words that the memory listens for, from `data/LANG.toml`."""

import tomllib
from pathlib import Path

from otp_referee.matching.word_lists import WordLists
from otp_referee.nlp.runtime import loaded_once


class Cues:
    """`lists` finds "topic.NAME", "cue.NAME", "subject.STATE" and "object.STATE"."""

    def __init__(self, lang: str) -> None:
        data = tomllib.loads((Path(__file__).with_name("data") / f"{lang}.toml").read_text("utf-8"))
        self.pronouns = {w: kind for kind, text in data["pronouns"].items() for w in text.split()}
        self.words = {name: frozenset(text.split()) for name, text in data["words"].items()}
        lists = {f"topic.{name}": text for name, text in data["topics"].items()}
        lists |= {f"cue.{name}": text for name, text in data["cues"].items()}
        for state, bearers in data["states"].items():
            lists |= {f"{bearer}.{state}": text for bearer, text in bearers.items()}
        self.lists = WordLists(lists, lang)


@loaded_once
def cues(lang: str) -> Cues:
    return Cues(lang)

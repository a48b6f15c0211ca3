"""One way of saying a card, with every form that each of its words may take."""

import re
from dataclasses import dataclass
from enum import StrEnum

from otp_referee.base.languages import common_words
from otp_referee.base.text import fold, words
from otp_referee.lexicon.grammar import grammar
from otp_referee.lexicon.inflection import Part, inflect

GAP = r"(?: \w+){0,4}?"
_TOKEN = re.compile(r"\.\.\.|…|\{\w+\}|\*?[^\W_]+")


class Via(StrEnum):
    """How words lead to a card, the most direct first."""

    EXACT = "exact"
    INFLECTION = "inflection"
    SYNONYM = "synonym"
    DERIVATION = "derivation"
    KIND = "kind"
    PARAPHRASE = "paraphrase"
    SLIP = "slip"
    # Only leads for the sense check: a real word that sounds the same, a piece of a long name.
    SOUND = "sound"
    PIECE = "piece"
    # Words that do not say the card.
    IDIOM = "idiom"
    EXCLUDED = "excluded"
    NEIGHBOUR = "neighbour"
    OPPOSITE = "opposite"
    BROADER = "broader"


@dataclass(frozen=True)
class Wording:
    """`slots` holds, in order, the spellings of a word or a pattern for what comes between."""

    entry: str
    via: Via
    sure: bool
    slots: tuple[frozenset[str] | str, ...]

    @property
    def word(self) -> frozenset[str]:
        """Its spellings if it is a single word, else nothing."""
        only = self.slots[0]
        return only if len(self.slots) == 1 and not isinstance(only, str) else frozenset()


def parse_entry(entry: str, part: Part, via: Via, lang: str, sure: bool = True) -> Wording:
    """Read a lexicon entry: `word?`, `*word`, `...` and `{slot}` are as docs/lexicon.md says."""
    rules = grammar(lang)
    text = entry.rstrip("? ").lower().replace("’", "'")
    for mark, slot in rules["reflexives"].items():
        # "s'" also stands before a starred verb inside a phrase.
        start = r"^\*?|(?<= )(?=" + re.escape(mark) + r"\*)" if part is Part.VERB else r"\b\*?"
        ahead = "" if part is Part.VERB else r"(?=\*)"
        text = re.sub(f"(?:{start}){re.escape(mark)}{ahead}", slot, text)
    tokens = [token for token in _TOKEN.findall(text) if fold(token) or token in ("...", "…")]
    starred = any(token.startswith("*") for token in tokens)
    slots: list[frozenset[str] | str] = []
    inflecting = part is Part.VERB or not starred
    for position, token in enumerate(tokens):
        word = "".join(words(token))
        if token.startswith("{"):
            slots.append(f" (?:{rules['slots'].get(token[1:-1], fold(token))})")
        elif not word:
            slots.append(GAP)
        elif token.startswith("*") or (inflecting and part is Part.VERB and _is_verb(word, lang)):
            forms = inflect(word, Part.ANY if token.startswith("*") else part, lang)
            slots.append(forms)
            if position + 1 < len(tokens):
                slots.append(rules["slots"]["after_verb"])
            inflecting = False
        else:
            inflecting = inflecting and not (position and word in rules["links"] and part != "verb")
            little = len(tokens) > 1 and (fold(word) in common_words(lang) or len(word) < 2)
            plain = not inflecting or little or part is Part.VERB
            slots.append(frozenset([word]) if plain else inflect(word, part, lang))
    return Wording(entry.rstrip("? "), via, sure and not entry.endswith("?"), tuple(slots))


def _is_verb(word: str, lang: str) -> bool:
    return len(inflect(word, Part.VERB, lang)) > 1

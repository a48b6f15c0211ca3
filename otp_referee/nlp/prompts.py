"""What the reader is shown. The heads were trained on it: after a change, run `make models`."""

import re

# One character for one, so that a token's span is also a span of the user's text.
_PLAINER = str.maketrans("’\xa0\u202f\t\n\r\v\f", "'       ")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")

ENDING_QUESTION = "Does this ending fit the tale? Answer:"


def line(sentence: str) -> str:
    return _HALF_CHARACTER.sub("?", sentence).translate(_PLAINER).rstrip() + "\n"


def card_question(name: str) -> str:
    return f'Does this line express "{line(name)[:-1]}"? Answer:'

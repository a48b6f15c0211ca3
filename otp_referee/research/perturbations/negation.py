"""A sentence turned into its opposite."""

import re

from otp_referee.nlp.models import shared_models
from otp_referee.research.perturbations.wording import rewritten, wording


def opposite(text: str, lang: str) -> str | None:
    """With its denial taken away, or else with its main verb denied."""
    rules = wording(lang)["negation"]
    for pattern, replacement in rules["undo"]:
        if re.search(pattern, text):
            return re.sub(pattern, replacement, text, count=1)
    # A tagger may miss the main verb, and another that bears a tense will then do.
    words = shared_models().parser(lang).parse(text)
    clauses = (w for w in words if w.head is None or "VerbForm=Fin" in w.traits)
    for root in sorted(clauses, key=lambda word: word.head is not None):
        helpers = [w for w in root.children if w.role.startswith(("aux", "cop"))]
        verb = min([root, *helpers], key=lambda word: word.start)
        end = verb.start + len(verb.text)
        is_plain = verb.start and verb.text.isalpha() and not text[end:].startswith("-")
        if is_plain and verb.pos in ("VERB", "AUX"):
            clitics = re.search(f"{rules['clitics']}$", text[: verb.start])
            start = clitics.start() if clitics else verb.start
            form = next(form for known, form in rules["deny"] if re.fullmatch(known, verb.text))
            denied = rewritten(form.format(verb=text[start:end]), rules["elisions"])
            return text[:start] + denied + text[end:]
    return None

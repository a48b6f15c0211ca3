"""`referee spot`"""

from otp_referee.cli.narration import Format, NarrationFile, open_narration
from otp_referee.cli.options import AsJson, DeckFile, Lang, print_json, warn


def spot(
    file: NarrationFile = None,
    deck: DeckFile = None,
    format: Format = None,
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Find the cards' words in a tale: instant, with no model and no ruling."""
    from otp_referee.cards.deck_file import built_in_deck
    from otp_referee.matching.matcher import Matcher

    own = None
    if deck:
        from otp_referee.lexicon.deck_reading import read_deck

        own = read_deck(deck, report=warn)
    narration = open_narration(file, format=format, lang=lang or (own.lang if own else None))
    matcher = Matcher((own or built_in_deck(narration.lang)).cards, narration.lang)
    if as_json:
        for index, sentence in enumerate(narration):
            mentions = [
                {
                    "card": found.card.name,
                    "category": found.card.category,
                    "span": found.span,
                    "via": found.via,
                    "confidence": found.confidence,
                }
                for found in matcher.spot(sentence.text)
            ]
            print_json({"index": index, **sentence.to_dict(), "mentions": mentions})
        return

    from otp_referee.cli.display import Display

    display = Display(narration.lang)
    for index, sentence in enumerate(narration):
        spotted = matcher.spot(sentence.text)
        marks = [(found.span, found.card.category) for found in spotted]
        display.sentence(index, sentence.speaker, sentence.text, marks)
        if spotted:
            display.note(", ".join(found.card.name for found in spotted))

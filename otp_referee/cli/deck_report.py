"""What `referee deck` shows."""

from dataclasses import asdict

from otp_referee.base.messages import area, say
from otp_referee.base.text import printable
from otp_referee.cards.card import Card, Category, Deck
from otp_referee.cli.display import Display
from otp_referee.cli.options import print_json
from otp_referee.game.setup import most_players
from otp_referee.lexicon.card_words import is_known, wordings
from otp_referee.lexicon.concepts import lexicon
from otp_referee.lexicon.dictionary import dictionary
from otp_referee.lexicon.wording import Via


def show_cards(deck: Deck, lang: str, as_json: bool) -> None:
    if as_json:
        for card in deck.cards:
            print_json(asdict(card))
        for ending in deck.endings:
            print_json({"name": ending, "category": "ending"})
        return
    display, mark = Display(lang), f" ({say(lang, 'deck.interrupt')})"
    for category in Category:
        if cards := [card for card in deck.cards if card.category is category]:
            display.title(say(lang, f"language.category.{category}").capitalize())
            for card in cards:
                print(f"  {display.element(card.name, category)}{mark * card.interrupt}")
    if deck.endings:
        display.title(say(lang, "language.category.ending").capitalize())
    for ending in deck.endings:
        print(f"  {printable(ending)}")


def show_check(deck: Deck, lang: str, as_json: bool) -> None:
    interrupts = sum(card.interrupt for card in deck.cards)
    counts = {"cards": len(deck.cards), "interrupts": interrupts, "endings": len(deck.endings)}
    players = most_players(deck)
    strangers = [card.name for card in deck.cards if not card.synonyms and not is_known(card, lang)]
    if as_json:
        print_json(counts | {"lang": lang, "players": players, "unknown": strangers})
        return
    print(say(lang, "deck.summary", **counts))
    print(say(lang, "deck.seats" if players else "deck.listening_only", players=players))
    if strangers:
        print(printable(say(lang, "deck.strangers", cards=", ".join(strangers))))


def show_words(deck: Deck, names: list[str], lang: str, as_json: bool) -> None:
    display = Display(lang)
    for card in [deck.get(name) or lexicon(lang).card(name) for name in names] or deck.cards:
        by_via = _words(card, lang)
        if as_json:
            print_json({"card": card.name, "category": card.category, "words": by_via})
            continue
        display.title(f"{card.name} ({say(lang, f'language.category.{card.category}')})")
        for via, entries in by_via.items():
            print(printable(f"  [{say(lang, f'deck.via.{via}')}] {', '.join(entries)}"))
    if not as_json:
        print(f"\n{say(lang, 'deck.doubtful')}")


def _words(card: Card, lang: str) -> dict[str, list[str]]:
    by_via: dict[str, dict[str, str]] = {via: {} for via in area(lang, "deck")["via"]}
    for wording in wordings(card, lang):
        entry = wording.entry.replace("*", "")
        forms = wording.word & dictionary(lang).spellings if wording.via is Via.INFLECTION else ()
        for word in sorted(forms) or [entry]:
            by_via.get(wording.via, {}).setdefault(word, word + "?" * (not wording.sure))
    return {via: list(words.values()) for via, words in by_via.items() if words}

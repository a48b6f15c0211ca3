"""The table talk of whole games, and what is known of the game as each line is said."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from models.corpora import Row, rows, tale_lines, told_in
from models.lines import Line, sound_lines
from otp_referee.base.text import fold
from otp_referee.cards.card import bare_name
from otp_referee.cards.deck_file import built_in_deck
from otp_referee.lexicon.concepts import lexicon
from otp_referee.referee.talk.talk import GROUNDS, JUST_TOLD, LATELY, MOVES, Scene, Utterance
from otp_referee.table.speaking import take_apart

_LONG_GAME = 45  # lines


def call_lines() -> Iterator[Line]:
    places = defaultdict[str, list[Line]](list)
    for game in rows("calls"):
        tale = sound_lines(game, "calls", told_in(game), set())
        yield from _said_in(game, tale)
        places[game["lang"]] += tale if len(game["lines"]) >= _LONG_GAME else []
    # The other games' asides are heard in these, which spares reading their long tales.
    for game in rows("games"):
        for row in (row for row in game["lines"] if row.get("aside")):
            before = Random(row["text"]).choice(places[game["lang"]])
            said = [replace(u, text=row["text"]) for u in before.utterances if not u.speaker]
            line = replace(before, source="talk", text=row["text"], labels={"aside": 1})
            yield replace(line, utterances=said)


def _said_in(game: Row, tale: Sequence[Line]) -> Iterator[Line]:
    lang, told = game["lang"], dict(zip(tale_lines(game), tale, strict=True))
    deck, lately = built_in_deck(lang), list[bool]()
    hands = {
        player: [deck.get(name) or lexicon(lang).card(name) for name in names]
        for player, names in game["hands"].items()
    }
    scene = Scene(None, hands)
    for place, row in enumerate(game["lines"]):
        before = told_in(game, place)
        for line in [told[place]] if place in told else _talk(game, row, before):
            if place in told:
                line.labels = {**line.labels, **dict.fromkeys(MOVES, 0)}
            just_told, talked = before[-JUST_TOLD:], lately[-LATELY:]
            said = Utterance(line.text, lang, deck, row["speaker"], scene, just_told, talked)
            # A microphone knows no speaker, and hands are not always given.
            line.utterances = [
                replace(said, speaker=speaker, scene=replace(scene, hands=known))
                for speaker in (row["speaker"], None)
                for known in (scene.hands, {})
            ]
            lately.append(place not in told)
            yield line
        scene = _after(scene, row, is_tale=place in told, lang=lang)


def _talk(game: Row, row: Row, told: tuple[str, ...]) -> Iterator[Line]:
    """A call of several sentences is heard one at a time, and any of them may be the move."""
    sentences = take_apart(row["text"], game["lang"])
    for text in sentences:
        labels: dict[str, float] = {"aside": bool(row.get("aside"))}
        has_card = "card" in row and bare_name(row["card"]) in fold(text)
        if len(sentences) == 1 or has_card or "move" not in row:
            labels |= _move_labels(row)
        yield Line(game["id"], game["lang"], "talk", told, text, labels)


def _move_labels(row: Row) -> Mapping[str, float]:
    move = "lay" if "card" in row else row.get("move")
    labels = {each: each == move for each in MOVES}
    if move == "lay":
        labels["interrupt"] = row["move"] == "interrupt"
    if "ground" in row:
        labels |= {output: ground == row["ground"] for ground, output in GROUNDS.items()}
    return labels


def _after(scene: Scene, row: Row, *, is_tale: bool, lang: str) -> Scene:
    speaker, move = row["speaker"], row.get("move")
    if is_tale or move in ("interrupt", "pass"):
        scene = replace(scene, teller=None if move == "pass" else speaker)
    if "card" not in row:
        return scene
    card = built_in_deck(lang).get(row["card"]) or lexicon(lang).card(row["card"])
    hand = [each for each in scene.hands.get(speaker, ()) if each != card]
    return Scene(scene.teller, {**scene.hands, speaker: hand}, [*scene.laid, card])

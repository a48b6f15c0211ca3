"""The account of a followed game, once it is over."""

from collections import Counter
from collections.abc import Iterator

from otp_referee.base.messages import quote, say
from otp_referee.base.text import words
from otp_referee.referee.rulings.ruling import Ruling
from otp_referee.table.following.followed import CalledMove
from otp_referee.table.following.follower import Claimed, Follower


def account(game: Follower) -> dict[str, list[str]]:
    """Lines under their headings. A heading with nothing under it is left out."""
    parts = {
        "tellers": _tellers(game),
        "cards": _cards(game),
        "disputes": (_dispute(each, game.lang) for each in game.claims if _is_disputed(each)),
        "missed": _missed(game),
        "challenges": _challenges(game),
        "winner": _winner(game),
    }
    lines = {say(game.lang, f"following.heading.{key}"): list(part) for key, part in parts.items()}
    return {heading: part for heading, part in lines.items() if part}


def move_in_words(called: CalledMove, lang: str) -> str:
    """Who did what, and the ruling."""
    someone = "listener" if called.move in ("interrupt", "challenge") else "teller"
    player = called.player or say(lang, f"following.{someone}")
    key = "interrupt_unnamed" if called.move == "interrupt" and not called.card else called.move
    done = say(lang, f"following.move.{key}", player=player, card=called.card)
    if called.move == "pass":
        return done
    return f"{done} {say(lang, f'rulings.display.{called.ruling}')}. {called.reason}"


def _tellers(game: Follower) -> Iterator[str]:
    counts = Counter[str]()
    for sentence in game.tale:
        counts[sentence.teller] += 0 if sentence.struck else len(words(sentence.text))
    for teller, count in (+counts).most_common():
        share = round(100 * count / counts.total())
        yield say(game.lang, "following.told", player=teller, words=count, share=share)


def _cards(game: Follower) -> Iterator[str]:
    for player in dict.fromkeys(laid.player for laid in game.board.line):
        cards = ", ".join(laid.card.name for laid in game.board.line if laid.player == player)
        yield say(game.lang, "following.laid", player=player, cards=cards)


def _is_disputed(claim: Claimed) -> bool:
    move = claim.called.move
    return move in ("interrupt", "ending") or (move == "play" and claim.called.ruling != "yes")


def _dispute(claim: Claimed, lang: str) -> str:
    line = _at(claim.index, move_in_words(claim.called, lang), lang)
    if claim.stood is None or not (claim.is_overruled or claim.called.ruling is Ruling.VOTE):
        return line
    return f"{line} {say(lang, 'following.stood' if claim.stood else 'following.fell')}"


def _missed(game: Follower) -> Iterator[str]:
    """The first chance of each card, unless somebody cut in before the tale went on."""
    noted = set()
    cut_in = {claim.called.sentence for claim in game.claims if claim.called.move == "interrupt"}
    for verdict in game.verdicts:
        said = {mention.card: mention for mention in verdict.mentions}
        for chance in verdict.suggestions:
            mention, held = said[chance.card], (chance.player, chance.card)
            is_sure = chance.move == "interrupt" and Ruling.of(mention.confidence) is Ruling.YES
            is_open = verdict.index not in cut_in and not game.tale[verdict.index].struck
            if is_sure and is_open and held not in noted:
                noted.add(held)
                word = quote(verdict.text[slice(*mention.span)], game.lang)
                line = say(game.lang, "following.missed", player=held[0], card=held[1], words=word)
                yield _at(verdict.index, line, game.lang)


def _challenges(game: Follower) -> Iterator[str]:
    called = [
        (c.index, _dispute(c, game.lang)) for c in game.claims if c.called.move == "challenge"
    ]
    raised = [
        (verdict.index, _at(verdict.index, line, game.lang))
        for verdict in game.verdicts
        for challenge in verdict.challenges
        if not game.tale[verdict.index].struck
        for line in [say(game.lang, "following.remark", reason=challenge.reason)]
    ]
    return (line for _, line in sorted(called + raised))


def _winner(game: Follower) -> Iterator[str]:
    if won := game.winning:
        player = won.called.player or say(game.lang, "following.teller")
        key = "won_in_doubt" if won.called.ruling is Ruling.NO else "won"
        yield say(game.lang, f"following.{key}", player=player)
    elif game.claims:
        yield say(game.lang, "following.unfinished")


def _at(index: int, text: str, lang: str) -> str:
    return say(lang, "following.at", number=index + 1, text=text)

"""Random games to their end, and kills at random moments: `python -m benchmarks.games`."""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from otp_referee.cards.deck_file import built_in_deck
from otp_referee.game import moves
from otp_referee.game.game import Game
from otp_referee.game.setup import Options, Setup
from otp_referee.game.state import State
from otp_referee.table.saved.loading import load
from otp_referee.table.saved.log import Log
from otp_referee.table.settings import Settings

# How often each kind of move is made when it is open. Even odds would almost never end a game.
_WEIGHTS = {"tell": 10, "play": 60, "end": 60, "vote": 60, "discard": 10, "send_back": 10}
_MOST_MOVES = 20_000


def random_setup(chance: random.Random) -> Setup:
    players = tuple("ABCDEFGH"[: chance.randint(2, 8)])
    options = Options(
        interruptions=chance.random() < 0.9,
        endings=chance.choice(["one", "two", "shared"]),
        gentle=players[: chance.randint(0, 1)],
        votes=chance.choice(["close", "close", "always", "never"]),
    )
    lang = chance.choice(["fr", "en"])
    deck = built_in_deck(lang) if chance.random() < 0.9 else None
    return Setup(lang, players, deck, options, chance.getrandbits(64))


def random_moves(game: Game, chance: random.Random) -> Iterator[moves.Move]:
    """Legal moves until someone wins. The caller makes each one. Rulings are tossed for."""
    while not (state := game.state).winner:
        if state.dispute and not state.dispute.ruling:
            yield moves.Rule(chance.random() < 0.8, close=chance.random() < 0.15)
            continue
        waiting = state.dispute.awaited if state.dispute else (state.teller,)
        player = chance.choice(game.setup.players if chance.random() < 0.3 else waiting)
        by_kind: dict[str, list[moves.Move]] = {}
        for move in game.legal_moves(player):
            by_kind.setdefault(move.kind, []).append(move)
        # Doing nothing is a choice too.
        weights = [_WEIGHTS.get(kind, 1) for kind in by_kind]
        (chosen,) = chance.choices([[], *by_kind.values()], [6, *weights])
        if chosen:
            yield chance.choice(chosen)


def is_whole(state: State) -> bool:
    """Whether every Story card is in exactly one place."""
    if not state.setup.deck:
        return all(card is None for hand in state.hands.values() for card in hand)
    held = [card for hand in state.hands.values() for card in hand]
    laid = [each.card for each in state.line]
    piled = [*state.story_pile.cards, *state.story_pile.discards]
    return Counter([*held, *laid, *piled]) == Counter(state.setup.deck.cards)


def play_games(games: int, first: int) -> None:
    lengths, kinds, started = [], Counter[str](), time.perf_counter()
    for number in range(first, first + games):
        chance = random.Random(number)
        game = Game(random_setup(chance))
        for move in random_moves(game, chance):
            kinds.update(event.kind for event in game.push(move))
            if len(game.history) > _MOST_MOVES:
                raise SystemExit(f"game {number} does not end")
        if not is_whole(game.state):
            raise SystemExit(f"game {number} lost or doubled a card")
        lengths.append(len(game.history))
    seconds = time.perf_counter() - started
    print(f"{games} games won, with no card lost: {sum(lengths)} moves in {seconds:.0f} s")
    print(f"moves in a game: median {statistics.median(lengths):.0f}, most {max(lengths)}")
    print("events:", ", ".join(f"{kind} {total}" for kind, total in kinds.most_common()))


def write_until_killed(folder: Path, seed: int) -> None:
    """Save game after game, and acknowledge each move on standard output once it is saved."""
    for number in count():
        chance = random.Random(f"{seed}/{number}")
        game = Game(random_setup(chance))
        log = Log.create(folder / f"{number}.jsonl", game.setup, Settings())
        for move in random_moves(game, chance):
            log.append(move)
            game.push(move)
            sys.stdout.write(f"{number} {len(game.history)}\n")
            sys.stdout.flush()


def kill_once(seed: int, folder: Path) -> tuple[int, int]:
    """How many acknowledged moves there were, and how many of them did not come back."""
    command = [sys.executable, "-m", "benchmarks.games", "--victim", str(folder), str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
        assert victim.stdout
        said = [victim.stdout.readline()]
        time.sleep(random.Random(seed).uniform(0, 0.2))
        victim.kill()
        said += victim.stdout
    acknowledged = {int(game): int(made) for game, made in map(str.split, said)}
    lost = 0
    for number, made in acknowledged.items():
        path = folder / f"{number}.jsonl"
        found = load(path)
        back = [each.move for each in found.record.game.history]
        chance = random.Random(f"{seed}/{number}")
        game = Game(random_setup(chance))
        # Play the same game again: the log must agree with it, and take the rest of it.
        for place, move in enumerate(random_moves(game, chance)):
            game.push(move)
            lost += place < made and back[place : place + 1] != [move]
            if place >= len(back):
                found.log.append(move)
        if load(path).record.game.state != game.state:
            raise SystemExit(f"kill {seed}: game {number} does not resume")
    return sum(acknowledged.values()), lost


def kill(times: int) -> None:
    results = []
    for seed in range(times):
        with tempfile.TemporaryDirectory() as folder:
            results.append(kill_once(seed, Path(folder)))
    acknowledged, lost = map(sum, zip(*results, strict=True))
    print(f"{times} kills: {acknowledged} moves acknowledged, {lost} lost")
    if lost:
        raise SystemExit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first game")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--victim", nargs=2, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.victim:
        write_until_killed(Path(asked.victim[0]), int(asked.victim[1]))
    if asked.games:
        play_games(asked.games, asked.first)
    if asked.kills:
        kill(asked.kills)


if __name__ == "__main__":
    main()

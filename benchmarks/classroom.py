"""A class on one server, at the pace of speech: python -m benchmarks.classroom [SECONDS] [LANG]

Six tables, each with five phones and a shared screen, play over loopback. Sentences arrive as
text, at 150 words a minute on every table at once. Players follow their hints, and now and then
challenge or pass. The clients share the machine with the server.
"""

import asyncio
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.narration import WORDS_A_SECOND, narration
from otp_referee.referee.talk.set_phrases import set_phrase
from otp_referee.table.saved.loading import load
from otp_referee.transcript.boundaries import sentence_ends

TABLES = 6
NAMES = ("Ada", "Ben", "Cleo", "Dev", "Elif")
Json = dict[str, Any]
delays: dict[str, list[float]] = defaultdict(list)


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.picture: Json = {}
        self._socket, self._ids = socket, count()
        self._answers: dict[int, asyncio.Future[Json]] = {}
        self._watches: list[tuple[Callable[[Json], Any], asyncio.Future[float]]] = []
        self._reading = asyncio.create_task(self._read())

    @property
    def game(self) -> Json:
        return self.picture["game"]

    async def do(self, do: str, **fields: object) -> None:
        """A request that is refused, or never answered, ends the run."""
        number = next(self._ids)
        self._answers[number] = asyncio.get_running_loop().create_future()
        await self._socket.send(json.dumps({"do": do, "id": number, **fields}))
        answer = await asyncio.wait_for(self._answers[number], 60)
        if answer["type"] != "done":
            raise SystemExit(f"{do} was refused: {answer['message']}")

    def when(self, holds: Callable[[Json], Any]) -> asyncio.Future[float]:
        """The time at which a picture with such a game arrives."""
        self._watches.append((holds, future := asyncio.get_running_loop().create_future()))
        self._look()
        return future

    def _look(self) -> None:
        for holds, future in self._watches:
            if self.picture.get("game") and not self.picture["waking"] and holds(self.game):
                future.set_result(perf_counter())
        self._watches = [watch for watch in self._watches if not watch[1].done()]

    async def _read(self) -> None:
        async for frame in self._socket:
            message = json.loads(frame)
            if message["type"] == "picture":
                if message["trouble"]:
                    raise SystemExit(message["trouble"])
                self.picture = message
                self._look()
            else:
                self._answers[message["id"]].set_result(message)


class Group:
    """The pages of one table."""

    def __init__(self, code: str, screen: Page, phones: dict[str, Page]) -> None:
        self.code, self.screen, self.phones = code, screen, phones
        self.pages = [screen, *phones.values()]
        self.told: list[str] = []

    async def everywhere(self, holds: Callable[[Json], Any], patience: float = 30) -> float:
        """When the last of the table's six pages got such a picture."""
        times = asyncio.gather(*(page.when(holds) for page in self.pages))
        return max(await asyncio.wait_for(times, patience))

    async def tell(self, text: str) -> None:
        index = len(self.told)
        self.told.append(text)

        def there(game: Json) -> bool:
            return bool(game["tale"]) and game["tale"][-1]["index"] == index

        start = perf_counter()
        _, shown, heard = await asyncio.gather(
            self.phones[self.screen.game["teller"]].do("tell", text=text),
            self.everywhere(there),
            self.everywhere(lambda game: there(game) and game["tale"][-1]["heard"]),
        )
        delays["a sentence shown"].append(shown - start)
        delays["its verdict"].append(heard - start)

    async def tap(self, player: str, do: str, **fields: object) -> None:
        def gist(game: Json) -> object:
            return game["moment"]

        before, start = gist(self.screen.game), perf_counter()
        _, shown, ruled = await asyncio.gather(
            self.phones[player].do(do, **fields),
            self.everywhere(lambda game: gist(game) != before),
            self.everywhere(lambda game: gist(game) != before and not game["deliberating"]),
        )
        delays["a tap shown"].append(shown - start)
        if do in ("play", "interrupt", "challenge"):
            delays["its ruling"].append(ruled - start)

    async def react(self, rng: random.Random) -> None:
        teller = self.screen.game["teller"]
        hinted = [name for name, phone in self.phones.items() if phone.game["hints"]]
        listener = rng.choice([name for name in NAMES if name != teller])
        if hinted:
            name = rng.choice(hinted)
            card = self.phones[name].game["hints"][0]["card"]
            await self.tap(name, "play" if name == teller else "interrupt", card=card)
        elif (luck := rng.random()) < 0.15:
            await self.tap(listener, "challenge", ground="contradiction")
        elif luck < 0.3:
            await self.tap(teller, "pass")
        while dispute := self.screen.game["dispute"]:
            await self.tap(dispute["awaited"][0], "vote", upheld=rng.random() < 0.5)

    async def play(self, sentences: Iterator[str], seconds: float, rng: random.Random) -> None:
        """The tellers keep to their own clock: a slow server does not slow them down."""
        due = start = perf_counter()
        for text in sentences:
            due += len(text.split()) / WORDS_A_SECOND
            if due > start + seconds:
                return
            if perf_counter() > start + seconds + 10:
                raise SystemExit("the server fell behind the pace of speech")
            await asyncio.sleep(due - perf_counter())
            await self.tell(text)
            await self.react(rng)


async def gather(address: str, lang: str) -> Group:
    async def enter(token: str) -> Page:
        socket = await connect(f"ws://{address}/api/tables/{code}/socket", proxy=None)
        await socket.send(json.dumps({"token": token}))
        return Page(socket)

    async with httpx.AsyncClient(base_url=f"http://{address}/api", trust_env=False) as api:
        table = (await api.post("/tables", json={"lang": lang})).json()
        code = table["code"]
        seats = [(await api.post(f"/tables/{code}/seats", json={"name": n})).json() for n in NAMES]
    phones = {seat["name"]: await enter(seat["token"]) for seat in seats}
    group = Group(code, await enter(table["token"]), phones)
    await group.screen.do("deal")
    await group.everywhere(bool, patience=900)  # The first table waits for the models.
    return group


async def lesson(server: psutil.Process, address: str, lang: str, seconds: float) -> list[Group]:
    groups = [await gather(address, lang) for _ in range(TABLES)]
    lines = [s for s in narration(lang) if not (set_phrase(s, lang) or any(sentence_ends(s)))]
    share, before = len(lines) // TABLES, sum(server.cpu_times()[:2])
    await asyncio.gather(
        *(
            group.play(cycle(lines[n * share : (n + 1) * share]), seconds, random.Random(n))
            for n, group in enumerate(groups)
        )
    )
    cores, memory = (sum(server.cpu_times()[:2]) - before) / seconds, server.memory_info().rss
    print(f"The server took {cores:.2f} cores and {memory / 1e9:.2f} GB.")
    return groups


def lost(group: Group, folder: Path) -> int:
    """Sentences that the saved game lacks, and pages that disagree with it."""
    (path,) = folder.glob(f"games/*-{group.code}.jsonl")
    state = load(path).record.game.state
    kept = [sentence.text.split() for sentence in state.tale]
    missing = sum(kept[n : n + 1] != [text.split()] for n, text in enumerate(group.told))
    truth = [laid.card.name for laid in state.line], [len(state.hands[name]) for name in NAMES]
    shown = [([c["name"] for c in p.game["line"]], p.game["cards"]) for p in group.pages]
    return missing + sum(each != truth for each in shown)


def main(seconds: float = 120, lang: str = "fr") -> None:
    command = [sys.executable, "-m", "otp_referee", "serve", "--port", "0", "--seed", "1"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"OTP_REFEREE_DATA": folder}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
            try:
                port = int(re.findall(rb"localhost:(\d+)", server.stdout.readline())[0])
                groups = asyncio.run(
                    lesson(psutil.Process(server.pid), f"127.0.0.1:{port}", lang, seconds)
                )
            finally:
                server.kill()
        missing = sum(lost(group, Path(folder)) for group in groups)
    print(f"{TABLES} tables of {len(NAMES)}, {lang}, {seconds:.0f} s: {missing} lost")
    for name, times in delays.items():
        middle, high = median(times), quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{name:>16}: {len(times):4} times, median {1e3 * middle:4.0f} ms, "
            f"95th percentile {1e3 * high:4.0f} ms, worst {1e3 * max(times):4.0f} ms"
        )


if __name__ == "__main__":
    main(*map(float, sys.argv[1:2]), *sys.argv[2:3])

"""Real servers on loopback, a plain client of their protocol, and Chromium."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest
from websockets.sync.client import connect

PATIENCE = 120  # seconds: a first ruling waits for the models
# None of these is among the words of the page itself.
CHARACTERS = """King Queen Wolf Witch Giant Dragon Hunter Knight Miller Shepherd Fox Frog Dwarf
Mermaid Soldier Merchant Wizard Fisherman Ghost Ogre Baker Blacksmith Raven Troll""".split()  # noqa: SIM905
DAYS = ("for ever", "to the end of their days", "for many years", "ever after", "all their lives")
DECK = "\n".join(
    [
        "name,category,lang",
        *(f"{name},character,en" for name in CHARACTERS),
        *(f"And they all lived happily {days}.,ending,en" for days in DAYS),
    ]
).encode()


class Server:
    """`referee serve`, with a folder of its own and the same shuffle every time."""

    def __init__(self, folder, wrapper=(), *options, port=0):
        self.folder, self.port = folder, port
        self._command = [*wrapper, sys.executable, "-m", "otp_referee", "serve", *options]
        self.errors = folder / "errors.txt"
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        with self.errors.open("ab") as errors:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port), "--seed", "1"],
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                env=os.environ | {"OTP_REFEREE_DATA": str(self.folder)},
            )
        self.port = int(re.search(r"localhost:(\d+)", self.process.stdout.readline())[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def call(self, method, path, **options):
        return httpx.request(method, self.url + path, trust_env=False, timeout=PATIENCE, **options)

    def socket(self, code, name="socket", **options):
        address = f"ws://127.0.0.1:{self.port}/api/tables/{code}/{name}"
        return connect(address, proxy=None, max_queue=None, **options)


class Client:
    """What a page does, without the page."""

    def __init__(self, socket, code, token):
        self.socket, self.code, self.token = socket, code, token
        self.picture, self._count = None, 0
        socket.send(json.dumps({"token": token}))
        self.until(lambda picture: True)

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        if message["type"] == "picture":
            self.picture = message
            assert message["trouble"] is None
        return message

    def until(self, holds):
        while not (self.picture and holds(self.picture)):
            self.receive()
        return self.picture

    def game(self, holds=lambda game: True):
        return self.until(lambda picture: picture["game"] and holds(picture["game"]))["game"]

    def answer(self):
        while (message := self.receive())["type"] == "picture":
            pass
        return message

    def ask(self, do, **fields):
        self._count += 1
        self.socket.send(json.dumps({"do": do, "id": self._count, **fields}))
        answer = self.answer()
        assert answer["id"] == self._count
        return answer

    def do(self, do, **fields):
        answer = self.ask(do, **fields)
        assert answer["type"] == "done", answer
        return answer

    def refused(self, do, **fields):
        answer = self.ask(do, **fields)
        assert answer["type"] == "refused"
        return answer["message"]


@pytest.fixture(scope="session")
def deck():
    return DECK


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


@pytest.fixture
def server(_shared_server):
    yield _shared_server
    for table in _shared_server.call("GET", "/api/class").json()["tables"]:
        _shared_server.call("DELETE", f"/api/class/{table['code']}")
    assert "Traceback" not in _shared_server.errors.read_text("utf-8")


@pytest.fixture
def enter(server):
    with ExitStack() as sockets:
        yield lambda code, token: Client(sockets.enter_context(server.socket(code)), code, token)


@pytest.fixture
def gather(server, enter):
    """The host's client and the players'."""

    def gather(*names, deal=True, lang="en", **choices):
        table = server.call("POST", "/api/tables", json={"lang": lang}).json()
        code, host = table["code"], enter(**table)
        seats = [server.call("POST", f"/api/tables/{code}/seats", json={"name": n}) for n in names]
        players = [enter(code, seat.json()["token"]) for seat in seats]
        host.do("choose", first=names[0] if names else None, **choices)
        if deal:
            host.do("deal")
        return host, *players

    return gather


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    """Start Chromium with more flags. Playwright runs a loop, so it lasts only for one module."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    if not path:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:

        def launch(*flags, namespace=None):
            program = path
            if namespace:
                program = tmp_path_factory.mktemp("chromium") / "start"
                line = f'exec ip netns exec {namespace} {path} --no-proxy-server "$@"'
                program.write_text(f"#!/bin/sh\n{line}\n")
                program.chmod(0o700)
            return playwright.chromium.launch(executable_path=program, args=flags)

        yield launch


@pytest.fixture(scope="module")
def browser(launch):
    return launch()


@pytest.fixture
def device(browser):
    """A page with storage of its own. A script's error, or a breach of policy, fails the test."""
    pages, errors = [], []

    def device(*, phone=False, locale="en-GB", browser=browser):
        width, height = (390, 780) if phone else (1280, 720)
        viewport = {"width": width, "height": height}
        context = browser.new_context(viewport=viewport, locale=locale, reduced_motion="reduce")
        context.set_default_timeout(1000 * PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        pages.append(page)
        return page

    yield device
    for page in pages:
        page.context.close()
    assert errors == []

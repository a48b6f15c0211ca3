"""`--lan` for real: a server and two phones, each in a network namespace that is made here.

No namespace has a way out, so the server is open to these phones and to nobody else.
"""

import os
import re
import shutil
import signal
import subprocess

import pytest
from playwright.sync_api import expect

from tests.web.conftest import Server
from tests.web.steps import deal, fake_microphone, hand, press, sit

HOST = "192.168.77.1"
SAID = {"Ada": "The old king lived in a castle.", "Ben": "The queen went into the forest."}


@pytest.fixture(scope="module")
def network():
    """The name of each machine's namespace."""
    if not shutil.which("ip") or os.geteuid():
        pytest.skip("network namespaces take iproute2, and root")
    spaces = {name: f"otp-{os.getpid()}-{name}" for name in ("host", *SAID)}

    def ip(machine, command):
        subprocess.run(["ip", "-n", spaces[machine], *command.split()], check=True)

    try:
        for machine, space in spaces.items():
            subprocess.run(["ip", "netns", "add", space], check=True)
            ip(machine, "link set lo up")
        ip("host", "link add wifi up type bridge")
        ip("host", f"address add {HOST}/24 dev wifi")
        for number, name in enumerate(SAID, 2):
            ip("host", f"link add {name} up master wifi type veth peer wifi netns {spaces[name]}")
            ip(name, f"address add 192.168.77.{number}/24 dev wifi")
            ip(name, "link set wifi up")
        yield spaces
    finally:
        for space in spaces.values():
            subprocess.run(["ip", "netns", "delete", space])


@pytest.fixture
def server(network, tmp_path):
    server = Server(tmp_path, ["ip", "netns", "exec", network["host"]], "--lan", port=8000)
    yield server
    server.kill()
    assert "Traceback" not in server.errors.read_text("utf-8")


@pytest.fixture
def browsers(network, launch, tmp_path):
    """One on each phone, whose microphone repeats that player's sentence."""
    return {
        name: launch(*fake_microphone(text, tmp_path / f"{name}.wav"), namespace=network[name])
        for name, text in SAID.items()
    }


def links(server):
    """Those that it prints: for phones, for another table screen, and for the host."""
    printed = [server.process.stdout.readline() for _ in range(3)]
    return [re.search(r"http://[^\s,]+", line)[0] for line in printed]


def turn_on_microphone(phone):
    press(phone, "Tell aloud")
    expect(phone.get_by_role("dialog")).to_contain_text(f"“Proceed to {HOST}”")
    press(phone, "Continue")
    phone.get_by_role("button", name="Advanced").click()
    phone.get_by_role("link", name=f"Proceed to {HOST}").click()
    press(phone, "Turn on the microphone")
    expect(phone.get_by_role("button", name="Turn the microphone off")).to_be_visible()
    assert re.fullmatch(rf"https://{HOST}:8443/join/\w+\?as=\w+", phone.url)


def test_two_phones_tell_in_turn_across_a_restart(server, browsers, device, deck):
    server.url, for_screens, _ = links(server)
    assert server.url == f"http://{HOST}:8000"
    table, door = device(browser=browsers["Ada"]), "Begin a tale"
    table.goto(server.url)
    expect(table.get_by_role("heading", name="Join a table")).to_be_visible()
    expect(table.get_by_role("button", name=door)).to_have_count(0)
    table.goto(for_screens)
    expect(table.get_by_role("button", name=door)).to_be_visible()
    assert (table.url, table.get_by_role("link", name="shelf").count()) == (f"{server.url}/", 0)
    press(table, door)
    code = table.locator(".code").inner_text()

    # Joining meets no warning. Ada takes the microphone before the deal, and Ben after it.
    ada, ben = (sit(device(phone=True, browser=browsers[n]), server, code, n) for n in SAID)
    turn_on_microphone(ada)
    deal(table, deck)
    cards = hand(ben, 2)
    turn_on_microphone(ben)
    assert hand(ben, 2) == cards

    def told(passages, word):
        expect(table.locator(".passage")).to_have_count(passages)
        last = table.locator(".passage").last
        expect(last.locator(".sentence", has_text=word).first).to_be_visible()

    expect(ben.locator(".draft mark[title^='King']")).to_be_visible()
    told(1, "king")
    press(ada, "I pass")
    told(2, "forest")

    kept = (server.folder / "certificate.pem").read_bytes()
    server.process.send_signal(signal.SIGINT)
    server.process.communicate(timeout=120)
    server.start()
    _, _, for_host = links(server)
    expect(ben.locator(".banner")).to_have_count(0)
    expect(ben.locator(".microphone.live")).to_be_visible()
    press(ben, "I pass")
    told(3, "castle")
    press(ada, "Turn the microphone off")
    assert table.locator(".passage cite").all_inner_texts() == ["Ada", "Ben", "Ada"]
    for passage, others in zip(
        table.locator(".passage p").all(), ("queen", "king", "queen"), strict=True
    ):
        assert others not in passage.inner_text()
    assert (server.folder / "certificate.pem").read_bytes() == kept

    # The warning is not shown twice.
    ben.goto(f"{server.url}/join/{code}?as=Ben")
    press(ben, "Tell aloud")
    expect(ben.get_by_role("dialog")).to_contain_text("You have kept your seat")

    # The keys have changed.
    table.goto(for_screens)
    expect(table.get_by_role("link", name=f"Back to table {code}")).to_be_visible()
    expect(table.get_by_role("button", name=door)).to_have_count(0)
    table.goto(for_host)
    expect(table.get_by_role("link", name="shelf")).to_be_visible()

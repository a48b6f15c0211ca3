"""The door, the number of tables and their files. In process: no socket is opened."""

import asyncio
import re
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from otp_referee import web
from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.game import moves
from otp_referee.web import limits, site
from otp_referee.web.app import create_app
from otp_referee.web.hall import Hall
from otp_referee.web.plan import Choices

LAN = site.Site(8000, ("192.0.2.1",))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OTP_REFEREE_DATA", str(tmp_path))
    return tmp_path


def client(where=LAN, peer="127.0.0.1", hall=None):
    app = create_app(hall or Hall(), where)
    return TestClient(app, base_url=where.for_players, client=(peer, 50_000))


def test_host_and_origin_are_checked():
    def status(**headers):
        return client(site.Site(8000)).get("/", headers=headers).status_code

    assert status() == status(host="[::1]:9000") == status(origin="http://localhost:8000") == 200
    for host in ("other.invalid", "localhost.other.invalid:8000", "192.0.2.1:8000", ""):
        assert status(host=host) == 403
    for origin in ("http://other.invalid", "http://localhost:9000", "null"):
        assert status(origin=origin) == 403
    assert "default-src 'self'" in client().get("/").headers["content-security-policy"]


def test_another_computer_needs_the_key_to_open_a_table():
    phone = client(peer="192.0.2.7")
    assert phone.get("/api/server").json()["may_open"] is False
    assert phone.post("/api/tables", json={"lang": "fr"}).status_code == 403
    headers = {"Authorization": f"Bearer {LAN.key}"}
    assert phone.post("/api/tables", json={"lang": "fr"}, headers=headers).status_code == 201


def test_guessing_codes_is_slowed_down(monkeypatch):
    monkeypatch.setattr(limits, "KNOCKS", (0, 3))
    phone = client()
    assert [phone.get("/api/tables/BBBB").status_code for _ in range(4)] == [404, 404, 404, 429]


def test_only_an_idle_table_gives_way_to_a_new_one():
    hall = Hall()
    host = client(hall=hall)
    answers = [host.post("/api/tables", json={"lang": "en"}) for _ in range(limits.MOST_TABLES + 1)]
    assert answers[-1].json() == {"message": "All 16 tables are taken: close one first."}
    idle = hall.rooms[3]
    idle.last_seen -= 2 * limits.IDLE_SECONDS
    assert host.post("/api/tables", json={"lang": "en"}).status_code == 201
    assert hall.find(idle.plan.code) is None
    assert not idle.path.exists()


def test_version_1_is_resumed_and_damaged_files_are_named_and_kept(folder):
    tables = folder / "tables"
    tables.mkdir()
    shutil.copyfile(Path(__file__).with_name("table-v1.json"), tables / "BCDF.json")
    (tables / "GGGG.json").write_text('{"version": 1, "code": ')
    (tables / "HHHH.json").write_text('{"version": 2}')
    hall = Hall()
    damaged, newer = hall.resume()
    assert re.fullmatch("table GGGG is not resumed: .*GGGG.json is damaged", damaged)
    assert "format 2" in newer
    assert len(list(tables.iterdir())) == 3
    (room,) = hall.rooms
    assert (room.guest("host-token").player, room.guest("anne-token").player) == (None, "Anne")
    assert (room.lang, room.plan.deck.cards[0].name, room.plan.seats[1].gentle) == ("fr", "Roi", 1)


def test_a_slow_or_failing_referee_holds_up_no_tap():
    release = threading.Event()

    def stuck():
        release.wait(60)
        raise RefereeError("no model")

    async def scenario():
        hall = Hall()
        rooms = [(await hall.open(Choices("en", first="Ada")))[0] for _ in range(2)]
        for room in rooms:
            for name in ("Ada", "Ben"):
                await room.adopt(room.plan.seating(name, None)[0], None)
            await room.deal()
        slow, other = rooms
        slow.table.deliberate = stuck
        for room in (slow, other, slow):
            await room.push(moves.Pass(room.table.state.teller))
        assert await other.on_referee_thread(lambda: other.table.state.teller) == "Ben"
        assert (slow.table.state.teller, slow.trouble) == ("Ada", None)
        release.set()
        await slow.on_referee_thread(list)
        await asyncio.sleep(0)
        assert slow.trouble == "The referee cannot rule: no model"

    asyncio.run(scenario())


def test_the_likeliest_address_comes_first(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", ("::1", 0, 0), "169.254.3.4", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(site.ifaddr, "get_adapters", lambda: [adapter])
    assert site.lan_addresses() == ("192.168.1.20", "172.17.0.1")
    chosen = site.Site(80, site.lan_addresses("Class.local"))
    assert chosen.join_url("BCDF") == "http://class.local:80/join/BCDF"
    with pytest.raises(RefereeError, match="no port"):
        site.lan_addresses("http://class.local:80")
    monkeypatch.setattr(site.ifaddr, "get_adapters", list)
    with pytest.raises(RefereeError, match="no network"):
        site.lan_addresses()


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_page_has_all_its_words(lang):
    scripts = Path(web.__file__).with_name("static").rglob("*.js")
    source = "\n".join(script.read_text("utf-8") for script in scripts)
    keys = set(re.findall(r'\bt\("([\w.]+)"', source))
    assert len(keys) > 50
    for key in keys:
        words = messages.area(lang, "web")["page"]
        for step in key.split("."):
            words = words[step]
        assert isinstance(words, str)
    assert not re.search("innerHTML|insertAdjacentHTML|document.write", source)

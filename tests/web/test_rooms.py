"""The door, the number of tables and their files. In process: no socket is opened."""

import asyncio
import json
import re
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from otp_referee import web
from otp_referee.base import messages
from otp_referee.base.errors import RefereeError
from otp_referee.game import moves
from otp_referee.game.game import Game
from otp_referee.game.setup import Setup
from otp_referee.speech.model import PARAKEET
from otp_referee.web import clock, limits, site
from otp_referee.web.app import create_app
from otp_referee.web.clock import Clock
from otp_referee.web.picture import picture
from otp_referee.web.room_setup import Choices
from otp_referee.web.rooms import Rooms

LAN = site.Site(8000, ("192.0.2.1",))
RELEASE = Path(__file__).parents[1] / "table" / "release-0.1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OTP_REFEREE_DATA", str(tmp_path))
    return tmp_path


def client(where=LAN, peer="127.0.0.1", server=None):
    app = create_app(server or Rooms(), where)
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
    server = Rooms()
    host = client(server=server)
    answers = [host.post("/api/tables", json={"lang": "en"}) for _ in range(limits.MOST_TABLES + 1)]
    assert answers[-1].json() == {"message": "All 16 tables are taken: close one first."}
    idle = server.open_rooms[3]
    idle.last_seen -= 2 * limits.IDLE_SECONDS
    assert host.post("/api/tables", json={"lang": "en"}).status_code == 201
    assert server.find(idle.setup.code) is None
    assert not idle.path.exists()


def test_version_1_is_resumed_and_damaged_files_are_named_and_kept(folder):
    tables = folder / "tables"
    tables.mkdir()
    shutil.copyfile(Path(__file__).with_name("table-v1.json"), tables / "BCDF.json")
    (tables / "GGGG.json").write_text('{"version": 1, "code": ')
    (tables / "HHHH.json").write_text('{"version": 2}')
    server = Rooms()
    damaged, newer = server.resume()
    assert re.fullmatch("table GGGG is not resumed: .*GGGG.json is damaged", damaged)
    assert "format 2" in newer
    assert len(list(tables.iterdir())) == 3
    (room,) = server.open_rooms
    assert (room.guest("host-token").player, room.guest("anne-token").player) == (None, "Anne")
    assert (room.lang, room.setup.deck.cards[0].name, room.setup.seats[1].gentle) == (
        "fr",
        "Roi",
        1,
    )


def test_a_slow_or_failing_referee_holds_up_no_tap():
    release = threading.Event()

    def stuck():
        release.wait(60)
        raise RefereeError("no model")

    async def scenario():
        server = Rooms()
        rooms = [(await server.open(Choices("en", first="Ada")))[0] for _ in range(2)]
        for room in rooms:
            for name in ("Ada", "Ben"):
                await room.adopt(room.setup.seating(name, None)[0], None)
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


def test_the_shelf_and_the_class_are_the_host_s_alone(folder):
    shutil.copytree(RELEASE, folder, dirs_exist_ok=True)
    server = Rooms()
    assert list(server.resume()) == []
    other = client(peer="192.0.2.7", server=server)
    routes = [("GET", "shelf"), ("GET", "class"), ("POST", "class/DKRV/ticket")]
    routes += [("DELETE", "class/DKRV"), ("DELETE", "shelf/fr-box-finished")]
    routes += [("POST", "shelf/en-box-unfinished/table"), ("PUT", "shelf/fr-box-finished/title")]
    for key in ("", LAN.key):
        headers = {"Authorization": f"Bearer {key}"}
        for method, route in routes:
            assert other.request(method, f"/api/{route}", headers=headers).status_code == 403
        with other.websocket_connect("ws://192.0.2.1:8000/api/tables/DKRV/socket") as socket:
            socket.send_json({"token": key, "look": True})
            assert socket.receive()["code"] == 4401
    host = {"Authorization": f"Bearer {LAN.host_key}"}
    assert len(other.get("/api/shelf", headers=host).json()["tales"]) == 4
    ticket = {"ticket": other.post("/api/class/DKRV/ticket", headers=host).json()["ticket"]}
    assert [other.post("/api/screens", json=ticket).status_code for _ in range(2)] == [201, 404]


def test_a_book_s_link_outlasts_its_game_and_the_first_release_s_too(folder):
    shutil.copytree(RELEASE, folder, dirs_exist_ok=True)
    (folder / "games" / "broken.jsonl").write_text("{}")
    server = Rooms()
    list(server.resume())
    host = client(server=server)
    tales = {tale["name"]: tale for tale in host.get("/api/shelf").json()["tales"]}
    assert "not a saved game" in tales["broken"]["damage"]
    (room,) = server.open_rooms
    name = room.game_name
    assert host.delete(f"/api/shelf/{name}").status_code == 409
    asyncio.run(room.stop_game())
    old = json.loads((RELEASE / "tables" / "DKRV.json").read_text("utf-8"))["book"]
    for link in (f"/book/DKRV/{old}", tales[name]["book"]):
        assert "Léonie" in client(peer="192.0.2.7", server=server).get(link).text
    assert host.delete(f"/api/shelf/{name}").status_code == 200
    assert host.get(tales[name]["book"]).status_code == 404


@pytest.mark.parametrize(
    "path", ["/book/BBBB/gone", "/nowhere", "/static/none.js", "/words/xx", "/api/tables/BBBB"]
)
def test_no_error_is_raw_json_in_a_browser(path):
    answer = client().get(path, headers={"Accept": "text/html", "Accept-Language": "fr-FR,en"})
    assert answer.is_client_error
    assert "Retour à la première page" in answer.text


def test_sockets_count_toward_the_limit_of_connections(monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 2)
    address = "ws://192.0.2.1:8000/api/tables/BBBB/socket"
    host = client()
    with host.websocket_connect(address), host.websocket_connect(address):
        third = host.websocket_connect(address)
        with pytest.raises(WebSocketDisconnect), third:
            pass
    with host.websocket_connect(address) as socket:
        socket.send_text("{}")
        assert socket.receive()["code"] == 4401


def test_a_new_teller_s_silence_is_timed_and_can_be_challenged_just_after_it_ends(monkeypatch):
    now = SimpleNamespace(monotonic=lambda: seconds)
    monkeypatch.setattr(clock, "time", now)
    game, timer, seconds = Game(Setup("en", ("Ada", "Ben"))), Clock(), 0
    timer.follow(game.state, stopped=False)
    assert timer.pause is None
    game.push(moves.Pass("Ada"))
    timer.follow(game.state, stopped=False)
    seconds = 13
    assert timer.quiet == 13
    timer.stir()
    seconds = 15
    assert (timer.quiet, timer.pause) == (2, 13)
    seconds = 24
    timer.stir()
    assert timer.pause == 11
    timer.follow(game.state, stopped=True)
    assert timer.pause is None


def test_a_table_is_shown_the_download_that_it_waits_for(tmp_path, monkeypatch):
    monkeypatch.setenv("OTP_REFEREE_CACHE", str(tmp_path / "cache"))
    room, token = asyncio.run(Rooms().open(Choices("en")))
    place = tmp_path / "cache" / "models" / f"{PARAKEET.name}-{PARAKEET.version}"
    (downloads := Path(f"{place}.downloads")).mkdir(parents=True)
    (downloads / "model.safetensors.part").write_bytes(bytes(3_000_000))

    def shown():
        return picture(room, room.guest(token), LAN)["downloads"]

    assert shown() == []
    room.microphones.append(SimpleNamespace(is_ready=False))
    assert shown() == [{"what": "speech", "done": 3, "total": PARAKEET.megabytes}]
    place.mkdir()
    assert shown() == []


def test_a_secure_page_is_of_another_origin():
    where = site.Site(8000, ("192.0.2.1",), 8443)
    secure = TestClient(create_app(Rooms(), where), base_url="https://192.0.2.1:8443")
    answer = secure.get("/", headers={"origin": "https://192.0.2.1:8443"})
    assert "wss://192.0.2.1:8443" in answer.headers["content-security-policy"]
    assert secure.get("/", headers={"origin": "http://192.0.2.1:8443"}).status_code == 403

"""Whose microphone is open, and what a tap does to the words under way."""

import json
import shutil
import ssl
import stat
import subprocess
from contextlib import ExitStack
from datetime import timedelta

import pytest

from otp_referee import RefereeError
from otp_referee.web import certificate, limits

SECOND = 44_100  # bytes


def spoken(text):
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
    command = ["espeak-ng", "-v", "en-us", "-s", "145", "-z", "--stdout", text]
    return subprocess.check_output(command)[44:]


def send(microphone, sound):
    for start in range(0, len(sound), 8192):
        microphone.send(sound[start : start + 8192])


def texts(game):
    return [(each["teller"], "".join(p["text"] for p in each["pieces"])) for each in game["tale"]]


@pytest.fixture
def lend(server):
    def lend(client, answer="listening"):
        microphone = sockets.enter_context(server.socket(client.code, "microphone"))
        microphone.send(json.dumps({"token": client.token, "rate": 22_050}))
        assert answer in microphone.recv(600)
        return microphone

    with ExitStack() as sockets:
        yield lend


def test_a_tap_waits_for_the_words_that_were_just_spoken(gather, lend):
    host, _, ben = gather("Ada", "Ben", cards="box")
    sound = spoken("The old king opened the door.") + bytes(SECOND) + spoken("It was very cold.")
    send(lend(host), sound)
    ben.game(lambda game: game["speaking"])
    ben.do("interrupt", card="King")
    game = ben.game(lambda game: game["line"])
    assert (game["teller"], game["tale"][0]["teller"]) == ("Ben", "Ada")


def test_a_player_cuts_in_on_a_word_that_is_still_a_draft(gather, lend):
    host, ada, ben = gather("Ada", "Ben", cards="box")
    sound = spoken("The old king opened the heavy door and went down into the cellar.")
    send(lend(ada), sound[: 5 * SECOND // 2])
    game = ben.game(lambda game: "King" in [piece.get("name") for piece in game["draft"] or ()])
    assert game["tale"] == []
    host.do("choose", hints=False)
    assert len(ben.until(lambda picture: not picture["choices"]["hints"])["game"]["draft"]) == 1
    ben.do("interrupt", card="King")
    game = ben.game(lambda game: game["line"])
    ((teller, text),) = texts(game)
    assert (game["teller"], teller, text[:12]) == ("Ben", "Ada", "The old king")


def test_only_the_storytellers_microphone_is_heard_or_else_the_tables(gather, lend):
    host, ada, ben = gather("Ada", "Ben", cards="box")
    shared, own = lend(host), lend(ben)
    host.game(lambda game: game["microphone"] == "")
    send(own, spoken("A dragon burned the village.") + bytes(5 * SECOND))
    send(shared, spoken("The old king opened the door.") + bytes(5 * SECOND))
    host.game(lambda game: game["tale"])
    ada.do("pass")
    host.game(lambda game: game["microphone"] == "Ben")
    send(shared, spoken("A dragon burned the village.") + bytes(5 * SECOND))
    # This clock is far ahead of the last sentence's, which must not pass for a silence.
    send(own, bytes(12 * SECOND) + spoken("The queen went into the forest.") + bytes(5 * SECOND))
    game = host.game(lambda game: len(game["tale"]) > 1 and game["tale"][1]["heard"])
    (first, king), (second, queen) = texts(game)
    assert (first, "king" in king, second, "forest" in queen) == ("Ada", True, "Ben", True)
    assert "silence" not in [remark["ground"] for remark in game["remarks"]]
    own.close()
    host.game(lambda game: game["microphone"] == "")


def test_the_limits_on_microphones(gather, lend):
    *heard, (last,) = (gather(deal=False) for _ in range(limits.MOST_TABLES_HEARD + 1))
    older, *_ = [lend(host) for (host,) in heard]
    lend(last, "already listens to 2 tables")
    lend(heard[0][0])
    older.send(b"")
    assert "taken over" in older.recv(60)


def test_the_certificate_is_private_kept_and_renewed(tmp_path, monkeypatch):
    monkeypatch.setenv("OTP_REFEREE_DATA", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "_LIFE", timedelta(days=1))
        spent = certificate.certificate(("192.0.2.1",)).read_bytes()
    path = certificate.certificate(("class.local", "192.0.2.1"))
    kept = path.read_bytes()
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert certificate.certificate(("192.0.2.9",)).read_bytes() == kept != spent
    path.write_bytes(kept[:-99])
    with pytest.raises(RefereeError, match="delete it"):
        certificate.certificate(("192.0.2.1",))

"""Who may do what, and what bad requests get, on a real server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from otp_referee.web import limits


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(60)
    return closed.value.rcvd.code


def test_a_socket_needs_a_token_of_its_own_table(server, gather):
    (host,), (other,) = gather(deal=False), gather(deal=False)
    for hello in (json.dumps({"token": other.token}), '{"token": ""}', "[]", b"\xff"):
        with server.socket(host.code) as socket:
            socket.send(hello)
            assert close_code(socket) == 4401
    with pytest.raises(InvalidStatus), server.socket(host.code, origin="http://other.invalid"):
        pass


def test_each_does_only_their_own_part(server, gather, deck):
    host, ada, ben = gather("Ada", "Ben")
    card = ada.game()["hand"][0]["name"]
    for request in ("deal", "undo", "close_vote", "lobby", "close"):
        assert ben.refused(request) == "Only the table screen can do that."
    assert ben.refused("free_seat", name="Ada") == "Only the table screen can do that."
    assert ben.refused("pass", player="Ada") == "You can only play for yourself."
    assert "(R7)" in ben.refused("tell", text="The king left.")
    # The answer is the same whether or not she holds the card.
    for name in (card, "Unicorn"):
        assert "their own phone" in host.refused("play", player="Ada", card=name)
    assert "own box" in ben.refused("known_cards")
    assert "during a game" in host.refused("choose", strictness="strict")
    as_ben = {"Authorization": f"Bearer {ben.token}"}
    path = f"/api/tables/{host.code}/deck"
    assert server.call("PUT", path, content=deck, headers=as_ben).status_code == 403
    assert server.call("GET", f"/book/{host.code}/guess").status_code == 404
    with server.socket(host.code, "microphone") as socket:
        socket.send(json.dumps({"token": "", "look": True}))
        assert json.loads(socket.recv(60))["message"] == "You are only looking in."


def test_bad_requests_are_refused_and_the_socket_lives_on(gather):
    host, ada, _ = gather("Ada", "Ben")
    for message in ("", "{", "[1]", b"\x00", "[" * 9000, '{"do": "tell", "text": "\\ud800"}'):
        ada.socket.send(message)
        assert ada.answer()["type"] == "refused"
    assert "not understood" in ada.refused("rule", upheld=True)
    assert "not understood" in ada.refused("challenge", ground="silence", pause=99)
    assert "limit of 5000" in ada.refused("tell", text="The king left. " * 400)
    assert "empty" in ada.refused("tell", text=" ... ")
    assert "not part of the tale" in ada.refused("tell", text="Interruption!")
    assert "(R7)" in host.refused("strike", sentence=-1)
    ada.do("tell", text="The king left. The queen wept.")
    assert len(host.game(lambda game: len(game["tale"]) > 1)["tale"]) == 2
    ada.do("tell", text="I pass")
    assert len(host.game(lambda game: game["teller"] == "Ben")["tale"]) == 2


def test_size_and_rate_of_messages(gather):
    host, ada = gather("Ada", deal=False)
    for _ in range(2 * limits.MESSAGES[1]):
        ada.socket.send('{"do": "pass"}')
    assert any("Not so fast" in ada.answer()["message"] for _ in range(2 * limits.MESSAGES[1]))
    host.socket.send(" " * (limits.MESSAGE_BYTES + 1))
    assert close_code(host.socket) == 1009


def test_uploads(server, gather, deck):
    (host,) = gather(deal=False, lang="fr")

    def upload(content):
        headers = {"Authorization": f"Bearer {host.token}"}
        path = f"/api/tables/{host.code}/deck?name=box.csv"
        return server.call("PUT", path, content=content, headers=headers)

    # A refusal comes in the language of the table.
    assert "box.csv, ligne 2" in upload(b"name,category\nKing,vegetable").json()["message"]
    assert "ressemble au format PDF" in upload(b"%PDF-1.7").json()["message"]
    assert upload(bytes(2_000_001)).status_code == 413
    assert upload(deck.decode().encode("utf-16")).json() == {"cards": 24, "endings": 5}
    assert host.until(lambda picture: picture["upload"])["choices"]["lang"] == "en"


def test_seats(server, gather, enter):
    host, ada, ben = gather("Ada", "Ben", deal=False)

    def join(name):
        return server.call("POST", f"/api/tables/{host.code.lower()}/seats", json={"name": name})

    assert "already has a seat" in join(" ADA ").json()["message"]
    assert {join(name).status_code for name in ("", "???", "x" * 31, 5)} == {400}
    host.do("gentle", name="Ben")
    host.do("move_up", name="Ben")
    host.do("deal")
    assert enter(host.code, join("Cleo").json()["token"]).game()["players"] == ["Ben", "Ada"]
    host.do("remove_seat", name="Cleo")
    cards = ben.game()["hand"]
    seats = ben.until(lambda picture: picture["game"] and len(picture["seats"]) == 2)["seats"]
    assert [(s["name"], s["gentle"]) for s in seats] == [("Ben", 1), ("Ada", 0)]

    host.do("free_seat", name="Ben")
    assert close_code(ben.socket) == 4401
    assert enter(host.code, join("ben").json()["token"]).game()["hand"] == cards
    for _ in range(limits.PAGES_PER_TOKEN):
        enter(host.code, ada.token)
    assert close_code(ada.socket) == 4409
    assert ada.token not in (server.folder / "tables" / f"{host.code}.json").read_text("utf-8")


def test_hints_reach_one_player_and_can_be_turned_off(gather):
    host, ada, ben = gather("Ada", "Ben", cards="ours")
    card = next(c["name"] for c in ben.game()["hand"] if c["category"] in ("character", "thing"))
    ada.do("tell", text=f"She found a {card.lower()} and took it home.")
    assert card in [hint["card"] for hint in ben.game(lambda game: game["hints"])["hints"]]
    for other in (host, ada):
        hints = other.game(lambda game: game["tale"] and not game["deliberating"])["hints"]
        assert card not in [hint["card"] for hint in hints]
    host.do("choose", hints=False)
    game = ben.until(lambda picture: not picture["choices"]["hints"])["game"]
    assert (game["hints"], game["tale"][0]["said"], len(game["tale"][0]["pieces"])) == ([], [], 1)


def test_a_silence_that_was_never_timed_goes_to_a_vote(gather):
    host, _, ben, cleo = gather("Ada", "Ben", "Cleo")
    assert host.game()["quiet"] is None
    ben.do("challenge", ground="silence")
    assert cleo.game(lambda game: "vote" in game["can"])["dispute"]["awaited"] == ["Cleo"]
    cleo.do("vote", upheld=True)
    assert host.game(lambda game: game["teller"] == "Ben")["cards"] == [9, 8, 8]


def test_does_that_count_leaves_an_old_sentence_to_the_table(gather):
    def answer():
        (only,) = (a for a in host.do("ask", card="dragon")["answers"] if "Ben" in a["players"])
        return only

    host, *_ = gather("Ada", "Ben", "Cleo", cards="box")
    assert answer()["reason"] == "Nothing has been told yet."
    host.do("tell", text="A dragon burned the village.")
    assert answer()["ruling"] == "yes"
    host.do("tell", text="Winter came. The miller baked a cake. His daughter ate it.")
    old = answer()
    assert (old["ruling"], "too late if" in old["reason"]) == ("close", True)
    host.do("interrupt", player="Ben", card="dragon")
    assert old["reason"] in host.game(lambda game: "Cleo" in str(game["dispute"]))["news"]["why"]


def test_the_tale_waits_while_someone_asks_about_a_card(gather):
    host, ada, _ = gather("Ada", "Ben", cards="box")
    host.do("tell", text="It rained.")
    host.game(lambda game: game["quiet"] is not None)
    ada.do("asking")
    host.game(lambda game: game["quiet"] is None)
    ada.socket.close()
    assert host.game(lambda game: game["quiet"] is not None)["teller"] == "Ada"


def test_a_request_made_on_another_game_or_an_older_moment_is_harmless(gather):
    host, *_ = gather("Ada", "Ben", "Cleo")
    seen = {"game": host.game()["name"], "seen": host.game()["moment"]}
    host.do("pass", **seen)
    assert "moved on" in host.refused("pass", **seen)
    assert host.game(lambda game: game["quiet"] is not None)["teller"] == "Ben"
    host.do("lobby")
    host.do("deal")
    assert "moved on" in host.refused("pass", **seen)


def test_seats_follow_an_undo_and_a_phone_mends_only_its_own_words(gather):
    host, ada, ben, _ = gather("Ada", "Ben", "Cleo")
    ada.do("tell", text="It rained.")
    assert "Only its teller" in ben.refused("strike", sentence=0)
    host.do("rename", name="Ada", to="Adah")
    ada.do("correct", sentence=0, text="It snowed.")
    host.do("remove_seat", name="Cleo")
    for _ in range(3):
        host.do("undo")
    seats = ada.until(lambda p: p["me"] == "Ada" and p["game"] and p["game"]["redo"])["seats"]
    assert [(s["name"], s["phone"]) for s in seats] == [("Ada", 1), ("Ben", 1), ("Cleo", 0)]


def test_a_busy_port_is_one_clear_line(server, referee):
    done = referee("serve", "--port", server.port)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"referee: cannot listen on port {server.port} (")

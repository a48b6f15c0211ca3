"""Whole games in Chromium, against the real command and the real models."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.steps import (
    NAMES,
    OPENING,
    deal,
    fake_microphone,
    hand,
    open_table,
    play,
    press,
    sit,
    tap,
    tell,
)

CLOSING = "At last the {} brought the crown home and made peace."


def test_a_whole_game_with_a_race_a_vote_a_reload_and_a_restart(server, device, deck):
    table = device()
    code = open_table(table, server)
    phones = {name: sit(device(phone=True), server, code, name) for name in NAMES}
    ada, ben, cleo = phones.values()
    deal(table, deck)
    hands = {name: hand(phone, 2) for name, phone in phones.items()}
    play(ada, hands["Ada"][0], OPENING)

    # The race: both cards are said, and both phones tap on the same tick of the clock.
    said = {name: hands[name][0] for name in ("Ben", "Cleo")}
    tell(ada, f"Then a {said['Ben'].lower()} and a {said['Cleo'].lower()} attacked the castle.")
    for name, card in said.items():
        expect(phones[name].locator(".tip")).to_contain_text(f"You may interrupt with {card}")
    tick = table.evaluate("Date.now() + 1000")
    for name in said:
        phones[name].locator(".fan .card").first.evaluate(
            "(card, tick) => setTimeout(() => card.click(), tick - Date.now())", tick
        )
    expect(table.locator(".line .card")).to_have_count(2)
    first = table.locator(".players [aria-current] b").inner_text()
    (second,) = set(said) - {first}
    winner, loser = phones[first], phones[second]
    expect(loser.locator("#toast")).to_contain_text(f"{second} loses nothing")
    assert hand(loser, 2) == hands[second]
    assert hand(winner, 1) == hands[first][1:]

    # The vote, which only the uninvolved player casts, outlasts a reload and a killed server.
    press(ada, f"Ask for a vote on {said[first]}")
    expect(ada.locator(".ballot")).to_contain_text(f"Waiting for {second}.")
    loser.reload()
    expect(loser.locator(".ballot")).to_contain_text(f"May {first} interrupt with {said[first]}?")
    server.kill()
    expect(table.locator(".banner")).to_be_visible()
    server.start()
    for page in (table, ada, ben, cleo):
        expect(page.locator(".banner")).to_have_count(0)
    press(loser, "Yes")
    expect(table.locator(".owl")).to_contain_text("The table says yes, 1 to 0.")
    assert hand(loser, 2) == hands[second]

    play(winner, hands[first][1], CLOSING)
    press(winner, "Play your Ending")
    expect(winner.locator(".finale")).to_contain_text("You win!")
    expect(table.locator(".finale")).to_contain_text(f"{first} wins!")
    laid = [hands["Ada"][0], *hands[first]]
    expect(table.locator(".line .name")).to_have_text(laid)

    with table.context.expect_page() as opened:
        table.get_by_role("link", name="Read the storybook").click()
    expect(opened.value.locator("li b")).to_have_text(laid)
    expect(opened.value.locator("blockquote")).to_contain_text("lived happily")
    press(table, "Another tale")
    expect(table.locator(".blank")).to_be_visible()
    expect(table.locator(".turn")).not_to_contain_text(first)  # R6
    assert all(hand(phone, 2) for phone in phones.values())


def record(page):
    """Every frame, and every response with its headers, that the page receives from now on."""
    received = []

    def relay(route):
        response = route.fetch()
        received.append(json.dumps(response.headers) + response.body().decode(errors="replace"))
        if route.request.is_navigation_request():
            # A relayed document is not known to be local, and could open no socket to loopback.
            route.continue_()
        else:
            route.fulfill(response=response)

    page.route("**/*", relay)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    return received


def test_nobody_receives_the_cards_of_another(server, device, deck):
    table, ada, ben, cleo = device(), *(device(phone=True) for _ in NAMES)
    received = {"table": record(table), "Cleo": record(cleo)}
    code = open_table(table, server)
    for phone, name in zip((ada, ben, cleo), NAMES, strict=True):
        sit(phone, server, code, name)
    deal(table, deck)
    played = hand(ada, 2)[0]
    play(ada, played, OPENING)
    press(ada, "I pass")
    held = {*hand(ada, 2), *hand(ben, 2)}
    press(ada, "Discard a card")
    tap(ada.locator(".fan .card").first)
    hand(ada, 1)
    press(table, "Undo")
    hand(ada, 2)
    tell(ben, "The rain fell for three days on the road.")
    tried = hand(cleo, 2)[0]
    press(cleo, f"Interrupt with {tried}")
    own = set(hand(cleo, 3))  # R14
    cleo.reload()
    hand(cleo, 3)
    for page, name in ((table, "table"), (cleo, "Cleo")):
        book = re.findall(r"/book/\w+/[\w-]+", "\n".join(received[name]))[-1]
        assert page.evaluate("url => fetch(url).then(r => r.ok)", book)

    cards = set(re.findall(r"^(\w+),character", deck.decode(), re.MULTILINE))
    endings = set(re.findall(r"^(.+),ending", deck.decode(), re.MULTILINE))
    ending = cleo.locator(".ending .words").inner_text()
    tokens = [phone.evaluate("Object.values(localStorage)[0]") for phone in (ada, ben)]
    assert len(held) == 4
    for name, allowed in (("table", set()), ("Cleo", {*own, ending})):
        everything = "\n".join(received[name])
        found = {card for card in cards if re.search(rf"\b{card}\b", everything, re.IGNORECASE)}
        found |= {text for text in endings if text in everything}
        # No other hand, no discard, and nothing of the piles.
        assert found == {played, tried, *allowed}
        assert not re.search(r"\bseed\b|_pile", everything)
        assert not any(token in everything for token in tokens)


def test_a_table_with_its_own_box_in_french(server, device):
    table = device(locale="fr-FR")
    open_table(table, server, "Jouer avec notre boîte")
    for name in ("Anne", "Bruno"):
        table.get_by_label("Le prénom d'un joueur").fill(name)
        table.keyboard.press("Enter")
    table.get_by_label("Qui commence").select_option("Anne")
    press(table, "Ouvrir le livre")
    tell(table, "Un loup attaqua le berger et emporta son agneau.")
    expect(table.locator("mark[data-category=character]").first).to_contain_text("loup")

    press(table, "Est-ce que ça compte")
    press(table, "Sirène")
    expect(table.locator(".answer")).to_contain_text("Non, la carte Sirène ne compte pas.")
    table.keyboard.press("Escape")
    tap(table.locator(".word", has_text="loup"))
    expect(table.locator(".answer")).to_contain_text("Oui, la carte Loup compte.")
    press(table, "Bruno interrompt")
    expect(table.locator(".turn")).to_contain_text("Bruno raconte")
    expect(table.locator(".line .name")).to_have_text(["Loup"])

    tell(table, "Le loup prit son smartphone et commanda une pizza sur Internet.")
    expect(table.locator(".remark")).to_contain_text("Absurdité")
    assert "Loup,character" in (server.folder / "box-fr.csv").read_text("utf-8")


def test_markup_stays_text_and_the_keyboard_is_enough(server, device):
    name, card = "<img src=x>", "<b>Wolf</b>"
    rows = [f"{card} {number},character,en" for number in range(24)] + ["<i>End</i>,ending,en"] * 2
    table = device()
    code = open_table(table, server)
    ada, other = (sit(device(phone=True), server, code, each) for each in ("Ada", name))
    deal(table, "\n".join(["name,category,lang", *rows]).encode())
    sentence = "🐺 <script>alert(1)</script> & a <u>wolf</u> ate the cake."

    def reach(selector):
        for _ in range(12):
            if ada.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            ada.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    assert hand(ada, 2)[0].startswith(card)
    reach(".quill input")
    ada.keyboard.type(sentence + "\n")
    expect(table.locator(".sentence[data-heard]")).to_contain_text(sentence)
    expect(ada.locator(".quill input")).to_be_focused()
    expect(other.get_by_role("log")).to_contain_text(f"Ada: {sentence}")
    reach(".foot button")
    ada.keyboard.press("Enter")
    expect(table.locator(".turn")).to_contain_text(f"{name} is telling")
    for page in (table, ada, other):
        assert page.locator("main script, main u, img[src=x], .name b, .words i").count() == 0


def test_a_spoken_sentence_enters_the_tale(server, device, launch, tmp_path):
    said = "The old king lived in a castle by the river."
    table = device(browser=launch(*fake_microphone(said, tmp_path / "tale.wav")))
    open_table(table, server, "Play with our own box")
    for name in ("Ada", "Ben"):
        table.get_by_label("A player's name").fill(name)
        table.keyboard.press("Enter")
    press(table, "Open the book")
    press(table, "Listen")
    table.wait_for_function(
        "() => document.querySelector('.level')?.style.getPropertyValue('--level') > 0.5"
    )
    expect(table.locator(".sentence mark[title^='King']").first).to_contain_text("king")
    press(table, "Stop listening")
    expect(table.get_by_role("button", name="Listen", exact=True)).to_be_visible()

    # A page that is not secure has no such object.
    table.evaluate("delete Navigator.prototype.mediaDevices")
    press(table, "Listen")
    expect(table.get_by_role("dialog")).to_contain_text("Open this table at localhost")


def test_a_mute_microphone_is_reported_and_screens_stay_awake(
    server, device, launch, deck, tmp_path
):
    table = device()
    code = open_table(table, server)
    ada = device(phone=True, browser=launch(*fake_microphone("", tmp_path / "zeros.wav")))
    ada.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => {
            window.locks++;
            return { released: false, release: () => window.locks-- };
        };
    """)
    sit(ada, server, code, "Ada")
    sit(device(phone=True), server, code, "Ben")
    press(ada, "Tell aloud")
    expect(ada.locator(".mute")).to_contain_text("no sound at all")
    assert ada.evaluate("locks") == 0
    deal(table, deck)
    expect(ada.locator(".owl .mute")).to_be_visible()
    assert ada.evaluate("locks") == 1
    server.call("DELETE", f"/api/class/{code}")
    ada.wait_for_function("() => locks === 0")

"""Disagreeing with the referee, mending a slip and finding things again, in Chromium."""

import os
import signal

import pytest
from playwright.sync_api import expect

from otp_referee.base.languages import LANGUAGES
from otp_referee.cards.deck_file import built_in_deck
from tests.web.steps import NAMES, OPENING, deal, hand, open_table, play, press, sit, tap, tell

RAIN, ROAD, NIGHT = "It rained for three days.", "The road was long.", "Night fell at last."
BROKEN_WORDS = """names => names.filter((name) => {
    const range = document.createRange();
    range.selectNodeContents(name);
    const [text, card] = [range, name.parentNode].map((each) => each.getBoundingClientRect());
    const words = name.innerText.split(" ").length;
    return text.width > card.width - 4 || range.getClientRects().length > words;
}).map((name) => name.innerText)"""


@pytest.fixture
def seated(server, device, deck):
    """The table screen and three phones, with Ada telling."""
    table = device()
    code = open_table(table, server)
    phones = [sit(device(phone=True), server, code, name) for name in NAMES]
    deal(table, deck)
    return table, *phones


def with_a_box(table, server, names=NAMES):
    code = open_table(table, server, "Play with our own box")
    for name in names:
        table.get_by_label("A player's name").fill(name)
        table.keyboard.press("Enter")
    table.get_by_label("Who starts").select_option(names[0])
    press(table, "Open the book")
    return code


def test_the_table_has_the_last_word(seated):
    table, ada, ben, cleo = seated
    card = hand(ada, 2)[0]
    play(ada, card, OPENING)
    press(ben, f"Ask for a vote on {card}")
    expect(cleo.locator(".exhibits")).to_contain_text("lost crown")
    for phone in (ben, cleo):
        press(phone, "No")
    for page in (table, ada):
        expect(page.locator(".speech > :first-child")).to_contain_text(f"{card} does not count")
        expect(page.locator(".owl")).not_to_contain_text("says yes")
    expect(ada.locator(".hinted")).to_have_count(0)
    press(ada, f"Play {card}")
    expect(ada.locator("#toast")).to_contain_text("that is final")

    # A challenger picks the earlier sentence, and the ballot shows both.
    tell(ada, RAIN)
    tell(ada, ROAD)
    press(ben, "Challenge")
    press(ben, "Contradiction")
    tap(ben.locator(".sentences button", has_text=RAIN))
    press(ben, "Ask for a vote on the challenge")
    expect(cleo.locator(".exhibits")).to_contain_text(f"Sentence 3{ROAD}")
    expect(cleo.locator(".exhibits")).to_contain_text(f"Against sentence 2, says Ben{RAIN}")


def test_a_tap_does_what_the_player_saw(seated):
    table, ada, ben, cleo = seated
    press(cleo, "Challenge")
    table.locator(".quill input").fill(ROAD)
    ada.get_by_role("button", name="I pass").dblclick()
    expect(table.locator(".turn")).to_contain_text("Ben is telling")
    expect(cleo.get_by_role("dialog")).to_be_hidden()
    expect(ada.get_by_role("dialog")).to_be_hidden()
    table.locator(".quill input").press("Enter")
    expect(table.locator("#toast")).to_contain_text("begun for Ada")
    expect(table.locator(".quill input")).to_have_value(ROAD)

    # Ben's card closes the discard while Ada is choosing one.
    held = hand(ada, 3)
    press(ada, "Discard a card")
    play(ben, hand(ben, 2)[0], OPENING)
    expect(ada.locator(".tip")).to_contain_text("Too late to discard")
    press(ada, f"Discard {held[0]}")
    expect(ada.locator("#toast")).to_contain_text("(R10)")
    assert hand(ada, 3) == held

    table.get_by_role("button", name="Undo").dblclick(delay=100)
    expect(cleo.locator(".owl")).to_contain_text("Undone: Ben lays down")
    press(table, "Redo")
    expect(table.locator(".line .card")).to_have_count(1)


def test_slips_are_mended_and_people_come_and_go(seated, server, device):
    table, ada, ben, _ = seated
    tell(ada, "It rianed for three days.")
    tell(ada, ROAD)
    tap(ada.locator(".sentence", has_text="rianed"))
    ada.get_by_label("The sentence's words").fill(RAIN)
    press(ada, "Correct it")
    for change, struck in (("Strike it", 1), ("Bring it back", 0)):
        tap(table.locator(".sentence", has_text=RAIN))
        press(table, change)
        expect(ben.locator("del.sentence")).to_have_count(struck)
    ada.locator(".quill input").fill("Night fell")
    ada.reload()
    expect(ada.locator(".quill input")).to_have_value("Night fell")

    dev = sit(device(phone=True), server, table.url[-4:], "Dev")
    expect(dev.locator("main")).to_contain_text("Ask the host to deal you in")
    press(table, "Deal Dev in")
    hand(dev, 2)
    tap(table.locator(".players button", has_text="Ben"))
    table.get_by_label("The player's name").fill("Benji")
    press(table, "Rename")
    expect(ben.locator(".me")).to_have_text("Benji")
    ben.reload()
    hand(ben, 2)
    tap(table.locator(".players button", has_text="Ada"))
    press(table, "Ada leaves the game")
    expect(table.locator(".players b")).to_have_text(["Benji", "Cleo", "Dev"])
    expect(ben.get_by_role("heading", level=1)).to_have_text("You are telling!")

    if hasattr(signal, "SIGSTOP"):
        os.kill(server.process.pid, signal.SIGSTOP)
        try:
            expect(ben.locator(".banner")).to_contain_text("does not answer")
        finally:
            os.kill(server.process.pid, signal.SIGCONT)
        expect(ben.locator(".banner")).to_have_count(0)


def test_a_real_box_from_a_lesson_to_the_shelf(server, device):
    table = device()
    with_a_box(table, server)
    tell(table, "The woodcutter raised his axe and felled the oak.")
    press(table, "Does that count?")
    table.get_by_label("Which card?").fill("mirr")
    table.keyboard.press("Enter")
    expect(table.locator(".answer .name")).to_have_text("Mirror")
    press(table, "Ben interrupts")
    press(table, "Ask for a vote on Mirror")
    press(table, "Yes")
    press(table, "Teach the owl")
    tap(table.locator(".pick", has_text="axe"))
    press(table, "Remember it")
    press(table, "Host")
    press(table, "Our cards and lessons")
    expect(table.locator(".rows")).to_contain_text("“axe” always counts for Mirror.")
    press(table, "Forget")
    press(table, "Mirror")
    table.get_by_label("The card's name").fill("Shield")
    press(table, "Save")
    expect(table.locator(".chip", has_text="Shield")).to_be_visible()
    assert "Shield,thing,,,,en" in (server.folder / "box-en.csv").read_text("utf-8")
    table.keyboard.press("Escape")

    tap(table.locator(".players button", has_text="Cleo"))
    table.get_by_label("Story cards in hand").select_option("3")
    expect(table.locator(".players li", has_text="Cleo")).to_contain_text("3 cards")
    ending = "And they all lived happily ever after."
    tell(table, ending)
    press(table, "Play an Ending")
    table.get_by_label("The words on the Ending card").fill(ending)
    table.keyboard.press("Enter")
    expect(table.locator(".finale, .ballot")).to_be_visible()
    for voter in table.locator(".voter").all()[::-1]:
        tap(voter.get_by_role("button", name="Yes"))
    table.get_by_label("A title for this tale").fill("The Oak")
    table.keyboard.press("Enter")
    expect(table.get_by_role("heading", level=1)).to_have_text("The Oak")
    assert table.locator(".tale").inner_text().count("ever after") == 1
    book = table.get_by_role("link", name="Read the storybook").get_attribute("href")

    press(table, "Another tale")
    expect(table.locator(".blank")).to_be_visible()
    tell(table, NIGHT)
    press(table, "Host")
    press(table, "Close the table")
    press(table, "Yes")
    expect(table.get_by_role("alert").first).to_contain_text("closed")
    table.goto(server.url + book)
    expect(table.get_by_role("heading", level=1)).to_have_text("The Oak")
    table.goto(server.url)
    table.get_by_role("link", name="The shelf of tales").click()
    finished = table.locator(".entries li", has_text="The Oak")
    expect(finished).to_contain_text("Ada, Ben")
    tap(finished.get_by_role("button", name="Delete"))
    press(table, "Yes")
    expect(finished).to_have_count(0)
    tap(table.locator(".entries li", has_text=NIGHT).get_by_role("button", name="Resume"))
    expect(table.locator(".sentence")).to_contain_text(NIGHT)
    table.goto(server.url + book)
    expect(table.get_by_role("alert")).to_contain_text("no such tale")


def test_a_teacher_sees_every_table_and_no_hand(seated, server, device):
    table, ada, *_ = seated
    code, teacher, screen = table.url[-4:], device(), device()
    teacher.goto(f"{server.url}/class")
    group = teacher.locator(".entries li", has_text=code)
    expect(group).to_contain_text("Ada is telling")
    tell(ada, RAIN)
    expect(group).to_contain_text(RAIN)

    tap(group.get_by_role("button", name="Put on a screen"))
    screen.goto(server.url)
    screen.get_by_label("The table's code").fill(group.locator(".code").inner_text().lower())
    screen.keyboard.press("Enter")
    tell(screen, ROAD)
    with teacher.context.expect_page() as opened:
        press(teacher, "Print all the books")
    expect(opened.value.locator("article", has_text=ROAD).last).to_contain_text(RAIN)

    frames = []
    teacher.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    teacher.goto(f"{server.url}/look/{code}")
    expect(teacher.locator(".tale")).to_contain_text(ROAD)
    expect(teacher.locator("button:enabled, input")).to_have_count(0)
    assert not [card for card in hand(ada, 2) if card in "".join(frames)]


def test_the_lobby_reads_a_deck_and_marks_a_phone_that_has_gone(server, device):
    table = device(locale="fr-FR")
    code = open_table(table, server, "Commencer un conte")
    table.get_by_role("radio", name="D'un fichier").click()
    press(table, "Coller une liste")
    table.get_by_role("textbox", name="Votre liste").fill(
        "nom;catégorie\nRoi;légume\nLoup;personnage\n;lieu"
    )
    press(table, "Lire la liste")
    expect(table.locator(".faults")).to_contain_text("ligne 2")
    expect(table.locator(".faults")).to_contain_text("ligne 4")
    table.get_by_role("textbox", name="Votre liste").fill(
        "Licorne\nForêt\nEt ils vécurent heureux longtemps."
    )
    press(table, "Lire la liste")
    expect(table.locator(".deals")).to_contain_text("pour 2 joueurs, il faut 20 cartes et 2 Fins")
    press(table, "Voir les cartes")
    expect(table.locator(".chip")).to_have_text(["🦄Licorne", "🌲Forêt"])
    expect(table.get_by_role("dialog")).to_contain_text("Et ils vécurent heureux")
    table.keyboard.press("Escape")
    with table.expect_download() as template:
        table.get_by_role("link", name="Modèle").click()
    table.get_by_label("Choisir un fichier").set_input_files(template.value.path())
    expect(table.locator(".deals")).to_contain_text("peut servir 8 joueurs")

    for name in ("Anne", "Bruno", "Chloé"):
        server.call("POST", f"/api/tables/{code}/seats", json={"name": name})
    expect(table.locator(".away")).to_have_count(3)
    table.get_by_role("button", name="Retirer Anne").dblclick(delay=100)
    table.get_by_role("radio", name="Sans").click()
    expect(table.locator(".seats li")).to_have_count(2)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_eight_players_fit_a_small_laptop_and_a_large_hand_a_small_phone(
    server, device, gather, lang
):
    names = ("Ada", "Maximilien", "Cleo", "Dev", "Anne-Sophie", "Farid", "Guillemette", "Hugo")
    host, ada, *_ = gather(*names, lang=lang, hand_size=14)
    table, phone = device(), device(phone=True)
    for page, size, name, token, path in (
        (table, (1366, 650), "", host.token, f"table/{host.code}"),
        (phone, (360, 640), "Ada", ada.token, f"join/{host.code}?as=Ada"),
    ):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        page.add_init_script(f"localStorage.setItem('otp-referee/{host.code}/{name}', '{token}')")
        page.goto(f"{server.url}/{path}")
    hand(phone, 14)
    expect(table.locator(".players li")).to_have_count(8)
    for page, parts in (
        (table, ".players li, .foot button, .outcome"),
        (phone, "h1, .foot button"),
    ):
        for part in page.locator(parts).all():
            expect(part).to_be_in_viewport(ratio=0.99, timeout=1000)

    # Every card of the deck, drawn in that hand.
    phone.evaluate("document.fonts.ready")
    faces = [{"name": card.name, "category": "thing"} for card in built_in_deck(lang).cards]
    phone.evaluate(
        """async (faces) => {
            const [{ draw }, { card }] = await Promise.all(
                ["dom", "parts/cards"].map((name) => import(`/static/js/${name}.js`)));
            const fan = document.querySelector(".fan").cloneNode();
            document.body.append(fan);
            draw(fan, faces.map((face) => card(face)));
        }""",
        faces,
    )
    assert phone.locator(".card .name").evaluate_all(BROKEN_WORDS) == []


def test_a_call_does_what_the_tap_does_and_table_talk_is_dimmed(seated):
    table, ada, _, _ = seated
    card = hand(ada, 2)[0]
    tell(ada, OPENING.format(card.lower()))
    tell(ada, "(OOC: the cat is on the table)")
    ada.locator(".quill input").fill(f"I play my {card} card.")
    ada.keyboard.press("Enter")
    expect(table.locator(".owl")).to_contain_text(f"{card} joins the line")
    tap(table.locator(".sentence.aside", has_text="OOC"))
    expect(table.locator(".sentence.aside")).to_have_count(0)

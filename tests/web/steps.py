"""What a person does on the screens."""

import io
import shutil
import subprocess
import time
import wave

import pytest
from playwright.sync_api import expect

NAMES = ("Ada", "Ben", "Cleo")
OPENING = "One day a {} set out to find the lost crown."
_TAPPED = {}


def press(page, name):
    tap(page.get_by_role("button", name=name))


def tap(target):
    """A robot is so quick that two taps of its own could pass for one double tap."""
    target.wait_for()
    time.sleep(max(0, _TAPPED.get(target.page, 0) + 0.5 - time.monotonic()))
    target.click()
    _TAPPED[target.page] = time.monotonic()


def fake_microphone(text, path):
    """Chromium's flags for a microphone that says the text again and again, or else only zeros."""
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
    said = subprocess.check_output(
        ["espeak-ng", "-v", "en-us", "-s", "145", "--stdout", text or "."]
    )
    with wave.open(io.BytesIO(said)) as voice, wave.open(str(path), "wb") as out:
        out.setparams(voice.getparams()._replace(nframes=0))
        out.writeframes(voice.readframes(10**7 * bool(text)) + bytes(6 * voice.getframerate()))
    return (
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={path}",
    )


def open_table(page, server, door="Begin a tale"):
    page.goto(server.url)
    press(page, door)
    return page.locator(".code").inner_text()


def sit(page, server, code, name):
    page.goto(f"{server.url}/join/{code}")
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)
    return page


def deal(table, deck, cards="2"):
    table.get_by_role("radio", name="A deck file").click()
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": deck}
    table.get_by_label("Choose a deck file").set_input_files(file)
    expect(table.locator(".upload")).to_contain_text("ours.csv: 24 cards")
    # A close call must not take the game another way: votes come by appeal.
    table.get_by_role("radio", name="On appeal").click()
    table.get_by_label("Cards each").select_option(cards)
    table.get_by_label("Who starts").select_option("Ada")
    expect(table.locator(".deals.yes")).to_be_visible()
    press(table, "Open the book")


def hand(phone, count):
    expect(phone.locator(".fan .card")).to_have_count(count)
    return phone.locator(".fan .name").all_inner_texts()


def tell(page, sentence):
    page.locator(".quill input").fill(sentence)
    page.locator(".quill input").press("Enter")
    heard, trouble = (
        page.locator("[data-heard]", has_text=sentence),
        page.locator(".owl [role=alert]"),
    )
    expect(heard.or_(trouble)).to_be_visible()
    assert trouble.all_inner_texts() == []


def play(phone, card, deed):
    tell(phone, deed.format(card.lower()))
    press(phone, f"Play {card}")
    expect(phone.locator(".owl")).to_contain_text(f"{card} joins the line")

"""The docs' examples are run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from otp_referee.cards.deck_file import parse_deck

ROOT = Path(__file__).parents[1]
PAGES = {
    str(page.relative_to(ROOT)): page for page in [*ROOT.glob("[a-z]*/*.md"), ROOT / "README.md"]
}


def blocks(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.M | re.S)
    return [
        pytest.param(block, id=name)
        for name, page in sorted(PAGES.items())
        for block in fence.findall(page.read_text("utf-8"))
    ]


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_is_shown(referee, block, monkeypatch):
    monkeypatch.chdir(ROOT)
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        words = shlex.split(command)
        stdin, words = (words[1], words[3:]) if words[0] == "echo" else ("", words)
        assert words[0] == "referee"
        printed = referee(*words[1:], stdin=stdin).stdout
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(
            shown.replace("\n...\n", "..."), printed, flags
        ), printed


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(block):
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


def test_the_deck_example_opens():
    (block,) = re.findall(
        "```csv\n(.*?)```", PAGES[str(Path("docs/reference.md"))].read_text("utf-8"), re.S
    )
    assert [card.name for card in parse_deck(block, "docs").cards] == ["Sword", "Time Passes"]


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[name].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []

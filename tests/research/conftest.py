import json

import pytest

from otp_referee.base.languages import choose_user_language
from otp_referee.cli.main import run

TALES = {
    "en": [
        "A poor weaver lived with her brother at the edge of a marsh.",
        "One winter the brother fell ill, and no doctor would come so far.",
        "So the weaver went to ask the witch of the marsh for a cure.",
        "The witch gave her a flask in exchange for her finest cloth.",
        "The weaver ran home and poured it between her brother's lips.",
        "By morning he was well again.",
    ],
    "fr": [
        "Un pauvre sabotier vivait avec sa fille au bord d'un étang.",
        "Un hiver, la fille tomba malade, et aucun médecin ne voulut venir.",
        "Le sabotier alla donc demander un remède à la sorcière de l'étang.",
        "La sorcière lui donna une fiole contre ses plus beaux sabots.",
        "Le sabotier courut chez lui et la fit boire à sa fille.",
        "Au matin, elle était guérie.",
    ],
}
FAULTY = [
    "An old king lived in a castle with his daughter.",
    "That winter the king died, and they buried him under the chapel.",
    "Your turn.",
    "The princess wept for a week.",
    "Then the king saddled his horse and rode out to hunt.",
]


@pytest.fixture
def tales():
    return TALES


@pytest.fixture
def faulty():
    return FAULTY


@pytest.fixture
def table(tmp_path):
    """Write rows as JSON Lines. A string is written as it is."""

    def write(rows, name="stories.jsonl"):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
        return tmp_path / name

    return write


class Done:
    def __init__(self, status, captured):
        self.status, self.out, self.err = status, captured.out, captured.err

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(capsys):
    """The command in this process, so that the models load once for all the tests."""
    yield lambda *arguments: Done(run(list(map(str, arguments))), capsys.readouterr())
    choose_user_language(None)

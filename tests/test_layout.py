"""Imports run one way, and the quick commands stay light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import otp_referee

PACKAGE = Path(otp_referee.__file__).parent
ORDER = [
    *("base", "cards", "game", "transcript", "speech", "lexicon", "matching", "nlp"),
    *("referee", "table", "research", "web", "cli", "__main__"),
]
HEAVY = {"spacy", "torch", "transformers", "sentence_transformers", "onnxruntime", "numpy"}


def imported(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way():
    backwards = []
    for file in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = ORDER.index(file.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for name in imported(file):
            root, layer, *_ = [*name.split("."), ""]
            if root == "otp_referee" and layer != "__version__" and ORDER.index(layer) > own:
                backwards.append((file.name, name))
    assert backwards == []


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions count too."""
    modules = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): file
        for file in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}
    }
    needs = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imported(file)}
        for module, file in modules.items()
    }
    TopologicalSorter(needs).prepare()  # its error names the circle


@pytest.mark.parametrize("arguments", [["--help"], ["spot"], ["deck", "check"]])
def test_quick_commands_load_no_model(referee, arguments):
    done = referee(*arguments, stdin="The king rode out.", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "typer" in loaded
    assert not loaded & HEAVY


def test_importing_the_package_is_lazy():
    code = "import sys, otp_referee; print([m for m in sys.modules if 'otp_referee.' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_loads():
    assert [
        getattr(otp_referee, name).__name__ for name in otp_referee.__all__
    ] == otp_referee.__all__

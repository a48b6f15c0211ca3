import sys

import pytest

from otp_referee.base import imports
from otp_referee.base.errors import RefereeError


def test_a_missing_extra_says_what_to_install():
    with pytest.raises(RefereeError, match=r"no_such_library.*\[research\]"):
        imports.needing("no_such_library.part", "research")


def test_a_spared_library_is_hidden_for_one_import_only(tmp_path, monkeypatch):
    (tmp_path / "heavy.py").write_text("")
    (tmp_path / "eager.py").write_text("try:\n import heavy\nexcept ImportError:\n heavy = None")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(imports, "_spared", ("heavy",))
    assert imports.import_lightly("eager").heavy is None
    assert "heavy" not in sys.modules

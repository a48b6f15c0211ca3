import json
import threading

import numpy as np
import pytest
from tokenizers import Tokenizer

from otp_referee import Models, Referee, RefereeError
from otp_referee.nlp import head
from otp_referee.nlp.catalogue import EMBEDDER
from otp_referee.nlp.models import shared_models
from otp_referee.nlp.pieces import Cutter


def test_referees_share_their_models_unless_given_others():
    own = Models()
    assert Referee("en").models is Referee("fr").models is shared_models()
    assert Referee("en", models=own).models is own


def test_two_threads_get_one_copy():
    models, loaded = Models(), []
    threads = [threading.Thread(target=lambda: loaded.append(models.embedder)) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert loaded[0] is loaded[1]


def test_an_unknown_device_is_refused():
    with pytest.raises(RefereeError, match="cuda:N"):
        Models("gpu")
    with pytest.raises(RefereeError, match="needs an NVIDIA GPU"):
        Models("cuda:99").reader.cut("")


def test_the_embedder_speaks_both_languages():
    embed = shared_models().embedder.embed
    king = embed("The king is sleeping.")
    assert king @ embed("Le roi dort.") > 0.8 > 0.4 > king @ embed("La soupe est froide.")


def test_the_passe_simple_is_read_as_a_verb():
    words = shared_models().parser("fr").parse("La reine pleura et se déguisa.")
    verbs = [word.lemma for word in words if word.pos in ("VERB", "AUX")]
    assert verbs == ["pleurer", "déguiser"]


def test_shipped_weights_are_small_and_run_no_code():
    files = list(head.WEIGHTS.iterdir())
    assert sum(file.stat().st_size for file in files) < 20_000_000
    for file in files:
        if file.suffix == ".npz":
            with np.load(file, allow_pickle=False) as arrays:
                assert all(
                    np.isfinite(array).all() for array in arrays.values() if array.dtype.kind == "f"
                )
        else:
            assert all(each["weights"] for each in json.loads(file.read_text("utf-8")).values())


def test_the_cutter_cuts_as_the_whole_vocabulary_would():
    folder = EMBEDDER.folder()
    spec = json.loads((folder / "steps.json").read_bytes())
    pieces = (folder / "vocabulary.txt").read_text("utf-8").split("\n")
    spec["model"]["vocab"] = list(zip(pieces, np.load(folder / "scores.npy").tolist(), strict=True))
    cut, whole = Cutter(folder), Tokenizer.from_str(json.dumps(spec))
    for text in [
        "« L’œuf… » dit-elle\u00a0!",
        "  The ﬁsherman's WIFE 🐟 sang ",
        "e\u0301pe\u0301e",
        "",
        "Anticonstitutionnellement,\tnotwithstanding 中文",
    ]:
        encoding = whole.encode(text, add_special_tokens=False)
        assert cut(text) == (encoding.ids, encoding.offsets)

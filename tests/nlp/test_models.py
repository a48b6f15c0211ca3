import json
import subprocess
import sys

import numpy as np
import pytest
from tokenizers import Tokenizer

from otp_referee.nlp import encoder, head
from otp_referee.nlp.catalogue import EMBEDDER, ENCODER
from otp_referee.nlp.embedder import embed
from otp_referee.nlp.parser import parse
from otp_referee.nlp.pieces import Cutter

NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "subprocess.Popen"):
        sys.exit(f"{event} {arguments}")

from otp_referee import Referee
from otp_referee.nlp.catalogue import fetch_for

fetch_for("en")
sys.addaudithook(refuse)
print(Referee("en").hear("The king wept.").mentions[0].card)
"""


def test_once_fetched_nothing_is_asked_of_the_network():
    done = subprocess.run([sys.executable, "-c", NO_NETWORK], capture_output=True, text=True)
    assert done.stdout == "King\n", done.stderr


WARMING_UP = """
import sys, threading, time
from otp_referee import Referee

referee = Referee("en")
threading.Thread(target=referee.warm_up).start()
while "spacy.pipeline" not in sys.modules:
    time.sleep(0.001)
from otp_referee.nlp.parser import parse
print(parse("The king wept.", "en")[1].role)
"""


def test_a_sentence_may_come_while_the_models_load():
    done = subprocess.run([sys.executable, "-c", WARMING_UP], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("nsubj\n", "")


def test_a_long_text_keeps_the_marked_words_in_the_window():
    text = "and so on " * 100 + "the frog " + "and so forth " * 100
    start = text.index("frog")
    question = encoder.encode(text, "Frog.", mark=(start, start + 4))
    assert len(question.states) == encoder.WINDOW
    assert set(question.groups) == {0, 1, 2}


def test_the_embedder_speaks_both_languages():
    king = embed("The king is sleeping.")
    assert king @ embed("Le roi dort.") > 0.8 > 0.4 > king @ embed("La soupe est froide.")


def test_the_passe_simple_is_read_as_a_verb():
    words = parse("La reine pleura et se déguisa.", "fr")
    verbs = [word.lemma for word in words if word.pos in ("VERB", "AUX")]
    assert verbs == ["pleurer", "déguiser"]


def test_shipped_weights_are_small_and_run_no_code():
    files = list(head.WEIGHTS.iterdir())
    assert sum(file.stat().st_size for file in files) < 10_000_000
    for file in files:
        if file.suffix == ".npz":
            with np.load(file, allow_pickle=False) as arrays:
                assert all(np.isfinite(array).all() for array in arrays.values())
        else:
            assert json.loads(file.read_text("utf-8"))["weights"]


@pytest.mark.parametrize("model", [ENCODER, EMBEDDER])
def test_the_cutter_cuts_as_the_whole_vocabulary_would(model):
    folder = model.folder()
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


@pytest.mark.parametrize("length", [2, 40, 256])
def test_the_rewritten_layers_give_the_states_of_the_library(length):
    import torch
    from transformers import DebertaV2Config, DebertaV2Model

    from otp_referee.nlp.deberta import Deberta

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 4, "vocab_size": 9}
    config = DebertaV2Config(
        **sizes,
        num_hidden_layers=2,
        initializer_range=0.3,
        relative_attention=True,
        position_buckets=256,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
    )
    model, pieces = DebertaV2Model(config).eval(), torch.randn(1, length, 32)
    expected = model(inputs_embeds=pieces).last_hidden_state
    assert torch.allclose(Deberta(model, 2)(pieces), expected, atol=1e-3)

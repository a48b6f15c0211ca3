import numpy as np
import pytest

from otp_referee.nlp import prompts
from otp_referee.nlp.catalogue import READER
from otp_referee.nlp.models import shared_models
from otp_referee.nlp.prepare.floating import run_layer
from otp_referee.nlp.prepare.reader import SAMPLE
from otp_referee.nlp.reader import Reader
from otp_referee.nlp.shape import HEAD_WIDTH, WIDTH
from otp_referee.nlp.torch_session import TorchSession
from otp_referee.nlp.window import Window

LINES = ["A tailor had a grey goat.", "It rained for a week.", "The goat ate his best coat."]


@pytest.fixture
def reader():
    return shared_models().reader


def cosines(one, other):
    return (one * other).sum(1) / np.linalg.norm(one, axis=1) / np.linalg.norm(other, axis=1)


def lines(reader, *numbers):
    return {n: reader.cut(prompts.line(LINES[n])).numbers for n in numbers}


def test_integers_give_the_states_of_floating_point(reader):
    (seen,) = Window(reader).extend({0: reader.cut(SAMPLE).numbers})
    agreement = cosines(seen.states[:, -WIDTH:], np.load(READER.folder() / "sample.npy"))
    assert agreement.mean() > 0.998
    assert agreement.min() > 0.99


@pytest.mark.parametrize("layer", [0, 3], ids=["rotary", "no positions"])
def test_the_floating_layers_are_those_of_the_library(layer):
    import torch
    from transformers import SmolLM3Config
    from transformers.models.smollm3 import modeling_smollm3 as library

    torch.manual_seed(0)
    config = SmolLM3Config(intermediate_size=64, attn_implementation="eager")
    config.rope_parameters["rope_theta"] = 5e6
    assert config.hidden_size // config.num_attention_heads == HEAD_WIDTH
    theirs, states = library.SmolLM3DecoderLayer(config, layer), torch.randn(1, 9, WIDTH)
    positions = library.SmolLM3RotaryEmbedding(config)(states, torch.arange(9)[None])
    mask = torch.full((1, 1, 9, 9), -torch.inf).triu(1)
    expected = theirs(states, attention_mask=mask, position_embeddings=positions).detach()
    weights = {name.split(".")[-2]: w.detach().numpy() for name, w in theirs.named_parameters()}
    assert np.allclose(run_layer(layer, weights, states[0].numpy()).states, expected[0], atol=1e-4)


def test_pytorch_reads_as_the_runtime_does(reader):
    folder = READER.folder()
    theirs, ours = (
        Window(Reader(folder, TorchSession(folder / "model.onnx", "cpu"))),
        Window(reader),
    )
    for number in range(2):
        (one,), (other,) = (window.extend(lines(reader, number)) for window in (theirs, ours))
    assert cosines(one.states, other.states).min() > 0.995
    assert np.allclose(one.gaze, other.gaze, atol=0.15)


def test_lines_read_one_by_one_are_read_as_if_together(reader):
    together, window = Window(reader).extend(lines(reader, 0, 1, 2))[-1], Window(reader)
    *_, (apart,) = (window.extend(lines(reader, n)) for n in range(3))
    assert cosines(together.states, apart.states).min() > 0.995
    assert np.allclose(together.gaze, apart.gaze, atol=0.15)


def test_questions_see_their_line_and_not_each_other(reader):
    window, short = Window(reader), Window(reader)
    window.extend(lines(reader, 0, 1))
    short.extend(lines(reader, 0))
    goat, rain = (reader.cut(prompts.card_question(name)).numbers for name in ("Goat", "Rain"))
    assert cosines(window.ask(0, [goat, rain])[1], short.ask(0, [rain])[0]).min() > 0.995


def test_the_lines_that_are_kept_close_up(reader):
    window, fresh = Window(reader), Window(reader)
    window.extend(lines(reader, 0, 1))
    fresh.extend(lines(reader, 1))
    window.keep([1])
    # The first layer's keys depend on the token and its position, and on nothing else.
    kept, expected = (each._cache[0, 0, : each._bounds[-1]] for each in (window, fresh))
    assert np.allclose(kept, expected, atol=1e-3)


def test_training_reads_a_tree_as_the_referee_reads_a_tale(reader, tmp_path, monkeypatch):
    from models import passes

    monkeypatch.setattr(passes, "FOLDER", tmp_path)
    monkeypatch.setattr(passes, "_CHUNK", 10)
    first, second, third = map(prompts.line, LINES)
    branches = [passes.Passage((first, second), third, True), passes.Passage((first,), third)]
    stored = passes.Passes(reader, "test")
    stored.read(branches)
    assert stored.missing(branches) == []
    whole, short = (Window(reader).extend(lines(reader, *ns))[-1] for ns in ((0, 1, 2), (0, 2)))
    for branch, seen in zip(branches, (whole, short), strict=True):
        assert cosines(stored.states(branch).astype("f"), seen.states).min() > 0.995
    assert np.allclose(stored.gaze(branches[0]), whole.gaze, atol=0.15)


def test_a_head_answers_as_it_did_in_training(tmp_path, monkeypatch):
    from models import networks
    from otp_referee.nlp import head

    for module in (networks, head):
        monkeypatch.setattr(module, "WEIGHTS", tmp_path)
    random = np.random.default_rng(0)
    cases = [
        networks.Case(
            random.normal(n % 2, 2, (3 + n % 4, 16)).astype(np.float16),
            {"odd": n % 2},
            str(n),
            [-2],
        )
        for n in range(60)
    ]
    trained = networks.Head(
        cases, networks.Recipe(["odd"], poolings=(1, 1, 1, 1), epochs=20, rate=0.01)
    )
    trained.save("toy")
    shipped = [head.read("toy", c.states.astype("f"), c.marked).logits["odd"] for c in cases]
    assert np.allclose(shipped, trained(cases)[0].mean(1)[:, 0].detach(), atol=0.1)
    assert np.mean(shipped[1::2]) > np.mean(shipped[::2])

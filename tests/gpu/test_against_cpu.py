"""CUDA in fp32 and in bf16, held against the CPU in fp32, on small random models."""

import random

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from stages.annotate.perplexity import LanguageModel
from stages.decipherment.inspect.heads import attention
from stages.decipherment.train.learner import Learner
from stages.model import tokens
from stages.model.checkpoints import load_t5
from stages.model.greedy import greedy
from stages.model.network import Decipherer
from stages.params.probing import Classifier
from stages.params.train import AdamW, Epochs, Muon, Train
from stages.probing.probe.encoder import Encoder
from stages.probing.probe.experiment import Experiment
from stages.probing.probe.perturbations import PERTURBATIONS
from stages.probing.task_files import SPLITS, Example
from tests.support.models import write_bert, write_byt5, write_gpt2
from tests.support.texts import random_texts

CPU, GPU = torch.device("cpu"), torch.device("cuda")
TEXTS = random_texts(200, longest=150)
PAIRS = [(text[::-1], text) for text in TEXTS[:12]]
CLOSE = {torch.float32: 1e-3, torch.bfloat16: 3e-2}

precisions = pytest.mark.parametrize("dtype", CLOSE, ids=["fp32", "bf16"])


@pytest.fixture(scope="module")
def byt5(tmp_path_factory):
    return write_byt5(tmp_path_factory.mktemp("byt5") / "model", dropout=0)


def decipherer(byt5, aids=False):
    torch.manual_seed(0)
    return Decipherer(load_t5(byt5), 151 * aids, aids)


@precisions
@pytest.mark.parametrize("aids", [False, True], ids=["as ByT5", "as small"])
def test_loss_and_gradients(aids, dtype, byt5):
    def measured(device, dtype):
        model = decipherer(byt5, aids).to(device)
        source, target = (tokens.encode(side).to(device) for side in zip(*PAIRS, strict=True))
        with torch.autocast(device.type, torch.bfloat16, dtype == torch.bfloat16):
            loss = model(source, target).sum()
        loss.backward()
        return loss.item(), {name: weight.grad.cpu() for name, weight in model.named_parameters()}

    (loss, gradients), (expected, exact) = measured(GPU, dtype), measured(CPU, torch.float32)
    assert loss == pytest.approx(expected, rel=CLOSE[dtype])
    for name, gradient in gradients.items():
        assert (gradient - exact[name]).norm() <= 5 * CLOSE[dtype] * exact[name].norm(), name


@precisions
@pytest.mark.parametrize(
    "optimiser", [AdamW("adamw", 0.01), Muon("muon", 0.01, 0.01, 0.05, 0)], ids=["adamw", "muon"]
)
def test_ten_steps_of_training_in_several_passes(optimiser, dtype, byt5):
    def losses(device, dtype, rows):
        train = Train(Epochs("epochs", 1), len(PAIRS), optimiser, 0, 0, 1, 1, [1], False)
        learner = Learner(decipherer(byt5, aids=True), train, device, dtype, rows)
        return [*(learner.step(PAIRS, 1) for _ in range(10)), learner.loss(PAIRS)]

    expected = losses(CPU, torch.float32, len(PAIRS))
    assert expected[-1] < 0.8 * expected[0]
    assert losses(GPU, dtype, 5) == pytest.approx(expected, rel=CLOSE[dtype])


@pytest.mark.parametrize("limit", [1, 37, 150])
@pytest.mark.parametrize("aids", [False, True], ids=["as ByT5", "as small"])
def test_decoding_in_fp32_gives_the_same_tokens(aids, limit, byt5):
    found, expected = (
        greedy(
            decipherer(byt5, aids).for_decoding(device, torch.float32),
            tokens.encode(TEXTS).to(device),
            limit,
        ).cpu()
        for device in (GPU, CPU)
    )
    assert (found == expected).all(1).float().mean() >= 0.99  # a near tie may fall either way


@pytest.mark.parametrize("limit", [1, 37, 150])
def test_decoding_in_bf16_picks_tokens_that_fp32_finds_about_the_best(limit, byt5):
    source = tokens.encode(TEXTS)
    model = decipherer(byt5).for_decoding(GPU, torch.bfloat16)
    found = greedy(model, source.to(GPU), limit).cpu()
    with torch.no_grad():
        logits = load_t5(byt5)(source, source != 0, labels=found.clone()).logits
    ended = F.pad((found == tokens.EOS).cumsum(1)[:, :-1], (1, 0)) > 0
    behind = logits.amax(-1) - logits.gather(-1, found[..., None])[..., 0]
    assert behind[~ended].max() < 0.25 * logits.std()
    assert (found[ended] == tokens.PAD).all()


@precisions
def test_attention_by_offset(dtype, byt5):
    found, expected = (
        attention(decipherer(byt5).for_decoding(*where), TEXTS[:10], 3)[1].weight.tolist()
        for where in ((GPU, dtype), (CPU, torch.float32))
    )
    assert found == pytest.approx(expected, rel=CLOSE[dtype])


@precisions
def test_perplexities(dtype, tmp_path):
    folder = write_gpt2(tmp_path)
    found, expected = (
        model.perplexities(model.tokenise(TEXTS))
        for model in (LanguageModel(folder, GPU, dtype), LanguageModel(folder, CPU, torch.float32))
    )
    assert np.nanmax(expected) > 1.5 * np.nanmin(expected)
    np.testing.assert_allclose(found, expected, CLOSE[dtype])


@precisions
def test_probing_finds_a_final_letter_unless_it_is_masked(dtype, tmp_path):
    rng, folder = random.Random(0), write_bert(tmp_path)

    def example(text):
        words, label = text.split()[:6], rng.choice("aeo")
        target = rng.randrange(len(words))
        words[target] += label
        return Example(tuple(words), target, label, "")

    task = {split: list(map(example, TEXTS)) for split in SPLITS}

    def probed(device, dtype):
        experiment = Experiment(task, Encoder(folder, device, dtype), Classifier(seeds=3), 0)
        (masked,) = experiment.encode([PERTURBATIONS["TARG"]])
        answers = experiment.frozen(experiment.clean), experiment.retrained(masked)
        return experiment.clean["test"].float(), [each.mean() for each in answers]

    (vectors, accuracies), (exact, expected) = probed(GPU, dtype), probed(CPU, torch.float32)
    assert (vectors - exact).norm() < CLOSE[dtype] * exact.norm()
    assert expected[0] > 0.9 and expected[1] < 0.5
    assert accuracies == pytest.approx(expected, abs=0.08)  # dropout's draws differ

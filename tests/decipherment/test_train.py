import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
import torch
import transformers

from stages.decipherment.runs import Run
from stages.decipherment.train import loop
from stages.decipherment.train.batches import batches, fixed_pairs
from stages.decipherment.train.learner import Learner
from stages.decipherment.train.main import check_disk, trainer_of
from stages.decipherment.train.optimisers import BatchedMuon, optimisers, rate_factor
from stages.model.checkpoints import load_checkpoint
from stages.params.cipher import CipherParams
from stages.params.compute import Compute
from stages.params.launch import Launch
from stages.params.train import AdamW, Epochs, Muon, Pretrained, Scratch, Spans, Train
from stages.records import paths
from stages.records.storage import write_table
from stages.runtime.errors import UserError
from stages.runtime.launch import launch
from stages.runtime.units import Unit
from tests.support.models import write_byt5
from tests.support.texts import random_texts
from tests.support.workspaces import read_json

FP32 = Compute("cpu", "fp32")
TEXTS = random_texts(300)
THESIS = Train(Epochs("epochs", 1), 23, AdamW("adamw", 0.002), 0.2, 0.8, 1.0, 0, [0.5, 1], False)
MUON = Muon("muon", 0.01, 0.01, 0.05, 0)
SMALL = Train(Spans("spans", 14, 20, 40), 4, MUON, 0.1, 0.3, 1.0, 1, [0.5, 1], False)
SHAPE = Scratch("scratch", 16, 32, 2, 8, 1, 1, 32, 64, True)
SCRATCH = Run("main", "vigenere", "en", 1, SHAPE, SMALL, CipherParams(), 60)
PRETRAINED = replace(SCRATCH, cipher="enigma", model=Pretrained("pretrained", "byt5"), train=THESIS)


@pytest.fixture(autouse=True)
def sentences(here):
    for split, texts in (("train", TEXTS), ("dev", TEXTS[:5])):
        write_table(paths.sentences("en", split), pd.DataFrame({"text": texts}))


def trainer(run, **settings):
    return trainer_of(run, FP32, Launch(**settings))


def train_into(name, run):
    Path(name).mkdir(exist_ok=True)
    trainer(run)(Path(name))


def outcome(folder):
    weights = load_checkpoint(Path(folder, "checkpoint-2")).state_dict()
    return weights, read_json(Path(folder, "summary.json"))


def test_muon_is_pytorchs():
    torch.manual_seed(0)
    starts = [torch.randn(shape) for shape in ((16, 16), (32, 16), (16, 32), (16, 16))]
    ours, theirs = ([start.clone().requires_grad_() for start in starts] for _ in range(2))
    both = (
        BatchedMuon([{"params": ours, "lr": 0.1, "weight_decay": 0.2}], 0.9, torch.float32),
        torch.optim.Muon(theirs, 0.1, 0.2, 0.9),
    )
    for _ in range(3):
        for mine, other in zip(ours, theirs, strict=True):
            mine.grad = torch.randn_like(mine)
            other.grad = mine.grad.clone()
        for optimiser in both:
            optimiser.step()
    for start, mine, other in zip(starts, ours, theirs, strict=True):
        assert (mine - other).norm() < 0.05 * (other - start).norm()  # PyTorch's works in bf16


def test_weight_decay_shrinks_each_matrix_of_the_blocks_alike_and_nothing_else():
    model = trainer(SCRATCH).initial_model()
    before = {name: weight.detach().clone() for name, weight in model.named_parameters()}
    for weight in model.parameters():
        weight.grad = torch.zeros_like(weight)
    train = replace(SMALL, optimiser=Muon("muon", 0.1, 0.01, 0.05, weight_decay=2))
    for optimiser in optimisers(model, train, torch.float32):
        optimiser.step()
    for name, weight in model.named_parameters():
        matrix = name.split(".")[-2] in ("q", "k", "v", "o", "wi_0", "wi_1", "wo")
        torch.testing.assert_close(weight, before[name] * (0.8 if matrix else 1))


def test_the_schedule_is_the_trainers():
    stock = transformers.get_linear_schedule_with_warmup(
        torch.optim.SGD([torch.zeros(1)], 1), 20, 100
    )
    assert [rate_factor(step, 100, THESIS) for step in range(100)] == pytest.approx(
        list(map(stock.lr_lambdas[0], range(100)))
    )


def test_an_epoch_has_every_sentence_once_under_one_encryption():
    batch = batches(TEXTS, PRETRAINED)
    first, second = (
        [pair for step in steps for pair in batch(step)] for steps in (range(14), range(14, 28))
    )
    assert sorted(plain for _, plain in first) == sorted(TEXTS)
    assert first != second and sorted(first) == sorted(second)


def test_spans_are_whole_words_of_the_training_text():
    batch, stream = batches(TEXTS, SCRATCH), f" {' '.join(TEXTS)} "
    for cipher, plain in (pair for step in range(30) for pair in batch(step)):
        assert f" {plain} " in stream and 20 <= len(plain) == len(cipher) <= 40


def test_processes_and_passes_do_not_change_the_weights():
    """The last batch has one sentence, so one of the two processes has no share of it."""
    write_byt5(Path("byt5"), dropout=0)
    train_into("one", PRETRAINED)
    two = Unit("train", "two", trainer(PRETRAINED, devices=2, micro_batch=5))
    launch({two: 1}, 1, FP32, two.work.launch)
    (weights, summary), (expected, alone) = outcome(two.folder), outcome("one")
    torch.testing.assert_close(weights, expected, atol=2e-5, rtol=0)
    assert summary["dev_loss"] == pytest.approx(alone["dev_loss"], abs=1e-5)
    assert (
        weights["t5.lm_head.weight"] - torch.load("byt5/pytorch_model.bin")["lm_head.weight"]
    ).abs().max() > 5e-3


def test_a_fault_in_one_of_two_processes_is_told_as_one_message(capfd):
    write_table(paths.sentences("en", "train"), pd.DataFrame({"text": TEXTS[:20]}))
    two = Unit("train", "two", trainer(SCRATCH, devices=2))
    with pytest.raises(UserError, match=r"^too little en training text"):
        launch({two: 1}, 1, FP32, two.work.launch)
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.parametrize("run", [SCRATCH, PRETRAINED], ids=["muon", "dropout"])
def test_a_stopped_run_resumes_to_the_same_weights(run, monkeypatch):
    write_byt5(Path("byt5"))
    train_into("whole", run)
    steps = []

    def stop_once(step, *others):
        steps.append(step)
        if len(steps) == 10:
            raise KeyboardInterrupt
        return rate_factor(step, *others)

    monkeypatch.setattr(loop, "rate_factor", stop_once)
    with pytest.raises(KeyboardInterrupt):
        train_into("broken", run)
    train_into("broken", run)
    assert steps == [*range(10), *range(7, 14)]
    torch.testing.assert_close(outcome("broken")[0], outcome("whole")[0], atol=0, rtol=0)
    assert outcome("broken")[1] == outcome("whole")[1]


def test_the_model_learns_enigma():
    shape = replace(SCRATCH.model, d_model=64, d_ff=128)
    run = replace(
        SCRATCH,
        cipher="enigma",
        model=shape,
        train=replace(SMALL, batch=32, examples=Spans("spans", 200, 6, 10)),
    )
    write_table(
        paths.sentences("en", "dev"),
        pd.DataFrame({"text": [t[:8].strip() for t in TEXTS[:50]]}),
    )
    train_into("state", replace(run, encryption=CipherParams(noise=0)))
    assert outcome("state")[1]["dev_loss"]["200"] < 1  # guessing random letters costs over 3


def test_too_little_disk_is_refused_before_training(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(UserError, match="the checkpoints need"):
        check_disk({SCRATCH.name: Unit("train", "a", trainer(SCRATCH))}, [SCRATCH], {"main": 10**6})


def test_passes_do_not_change_what_a_decoder_on_part_of_the_batch_learns():
    def weights(rows, decoded):
        run = replace(SCRATCH, train=replace(SCRATCH.train, batch=8, decoder_batch=decoded))
        model = trainer(run).initial_model()
        learner = Learner(model, run.train, torch.device("cpu"), torch.float32, rows)
        for step in range(2):
            learner.step(fixed_pairs(random_texts(8, step, longest=20), run), 0.1)
        return model.t5.lm_head.weight

    torch.testing.assert_close(weights(8, 3), weights(2, 3), atol=1e-4, rtol=0)
    assert not torch.allclose(weights(8, 3), weights(8, None), atol=1e-4)

import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
import torch
import transformers

from stages.runtime.errors import UserError
from stages.runtime.files import read_json, write_parquet
from stages.runtime.launch import launch
from stages.model.checkpoints import load_checkpoint
from stages.params.cipher import CipherParams
from stages.params.compute import Compute
from stages.params.launch import Launch
from stages.params.train import AdamW, Epochs, Muon, Pretrained, Scratch, Spans, Train
from stages.decipherment.runs import Run
from stages.decipherment.train import loop
from stages.decipherment.train.batches import batches
from stages.decipherment.train.main import check_disk
from stages.decipherment.train.optimisers import BatchedMuon, optimisers, rate_factor

from .models import write_byt5
from .texts import random_texts

FP32 = Compute("cpu", "fp32")
TEXTS = random_texts(300)
THESIS = Train(Epochs("epochs", 1), 23, AdamW("adamw", 0.002), 0.2, 0.8, 1.0, 0, [0.5, 1])
SMALL = Train(
    Spans("spans", 14, 20, 40), 4, Muon("muon", 0.01, 0.01, 0.05), 0.1, 0.3, 1.0, 1, [0.5, 1]
)
SCRATCH = Run(
    "main", "vigenere", "en", 1, Scratch("scratch", 16, 32, 2, 8, 1, 1, 32, 64, True), SMALL
)
PRETRAINED = Run("main", "enigma", "en", 1, Pretrained("pretrained", "byt5"), THESIS)


@pytest.fixture(autouse=True)
def sentences(here):
    for split, texts in (("train", TEXTS), ("dev", TEXTS[:5])):
        write_parquet(Path(f"work/prepare/en/{split}.parquet"), pd.DataFrame({"text": texts}))


def trainer(name, **settings):
    Path(name).mkdir(exist_ok=True)
    return loop.Trainer(CipherParams(), FP32, Launch(**settings), 60, Path(name))


def outcome(run, name):
    return load_checkpoint(run.checkpoint(2, Path(name))).state_dict(), read_json(
        Path(name, f"{run.name}.json")
    )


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
    model = loop.initial_model(SCRATCH, 60)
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
    batch = batches(TEXTS, PRETRAINED, CipherParams())
    first, second = (
        [pair for step in steps for pair in batch(step)] for steps in (range(14), range(14, 28))
    )
    assert sorted(plain for _, plain in first) == sorted(TEXTS)
    assert first != second and sorted(first) == sorted(second)


def test_spans_are_whole_words_of_the_training_text():
    batch, stream = batches(TEXTS, SCRATCH, CipherParams()), f" {' '.join(TEXTS)} "
    for cipher, plain in (pair for step in range(30) for pair in batch(step)):
        assert f" {plain} " in stream and 20 <= len(plain) == len(cipher) <= 40


def test_processes_and_passes_do_not_change_the_weights():
    """The last batch has one sentence, so one of the two processes has no share of it."""
    write_byt5(Path("byt5"), dropout=0)
    trainer("one")(PRETRAINED)
    two = trainer("two", devices=2, micro_batch=5)
    launch(two, [PRETRAINED], FP32, two.launch, two.state)
    (weights, summary), (expected, alone) = outcome(PRETRAINED, "two"), outcome(PRETRAINED, "one")
    torch.testing.assert_close(weights, expected, atol=2e-5, rtol=0)
    assert summary["dev_loss"] == pytest.approx(alone["dev_loss"], abs=1e-5)
    assert (
        weights["t5.lm_head.weight"] - torch.load("byt5/pytorch_model.bin")["lm_head.weight"]
    ).abs().max() > 5e-3


@pytest.mark.parametrize("run", [SCRATCH, PRETRAINED], ids=["muon", "dropout"])
def test_a_stopped_run_resumes_to_the_same_weights(run, monkeypatch):
    write_byt5(Path("byt5"))
    trainer("whole")(run)
    steps = []

    def stop_once(step, *others):
        steps.append(step)
        if len(steps) == 10:
            raise KeyboardInterrupt
        return rate_factor(step, *others)

    monkeypatch.setattr(loop, "rate_factor", stop_once)
    with pytest.raises(KeyboardInterrupt):
        trainer("broken")(run)
    trainer("broken")(run)
    assert steps == [*range(10), *range(7, 14)]
    torch.testing.assert_close(outcome(run, "broken")[0], outcome(run, "whole")[0], atol=0, rtol=0)
    assert outcome(run, "broken")[1] == outcome(run, "whole")[1]


def test_the_model_learns_enigma():
    shape = replace(SCRATCH.model, d_model=64, d_ff=128)
    run = replace(
        SCRATCH,
        cipher="enigma",
        model=shape,
        train=replace(SMALL, batch=32, examples=Spans("spans", 200, 6, 10)),
    )
    write_parquet(
        Path("work/prepare/en/dev.parquet"),
        pd.DataFrame({"text": [t[:8].strip() for t in TEXTS[:50]]}),
    )
    replace(trainer("state"), cipher=CipherParams(noise=0))(run)
    assert outcome(run, "state")[1]["dev_loss"]["200"] < 1  # guessing random letters costs over 3


def test_too_little_disk_is_refused_before_training(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(UserError, match="the checkpoints need"):
        check_disk([SCRATCH], trainer("state"))

"""Training steps, optimiser included, of a model of ByT5-small's shape."""

import math
from functools import partial
from statistics import fmean
from typing import Any

import torch
from transformers import (
    ByT5Tokenizer,
    DataCollatorForSeq2Seq,
    PrinterCallback,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
)

from stages.decipherment.train.learner import Learner, fitting_rows
from stages.model.checkpoints import load_t5
from stages.model.network import Decipherer
from stages.params.train import AdamW, Epochs, Train
from stages.records import paths

from .byt5 import small_shape
from .compiling import compile_all, end_warm_up
from .hardware import DEVICE, DTYPE
from .harness import Benchmark, Job
from .inputs import pairs

BATCH, STEPS, RATE = (24, 1, 1e-4) if DEVICE.type == "cpu" else (768, 10, 1e-4)
WARM_UP = 2 if DEVICE.type == "cpu" else BATCH


def _passes(model: Any) -> int:
    """The stock way's passes are as large as ours on a GPU, and of 8 sentences on a CPU."""
    most = 8 if DEVICE.type == "cpu" else fitting_rows(Decipherer(model, 0, False), 201, DEVICE)
    return next(n for n in range(math.ceil(BATCH / most), BATCH + 1) if BATCH % n == 0)


def trainer(dtype: torch.dtype, compiled: bool = False) -> Job:
    model, tokenizer = load_t5(small_shape()), ByT5Tokenizer()
    passes = _passes(model)
    data = [tokenizer(cipher, text_target=plain) for cipher, plain in pairs(BATCH * STEPS)]

    def job(examples: list[Any]) -> float:
        arguments = Seq2SeqTrainingArguments(
            str(paths.BENCHMARKS / "trainer"),
            per_device_train_batch_size=BATCH // passes,
            gradient_accumulation_steps=passes,
            num_train_epochs=1,
            learning_rate=RATE,
            lr_scheduler_type="constant",
            bf16=dtype == torch.bfloat16,
            use_cpu=DEVICE.type == "cpu",
            save_strategy="no",
            disable_tqdm=True,
        )
        collator = DataCollatorForSeq2Seq(tokenizer, model)
        stock = Seq2SeqTrainer(model, arguments, collator, train_dataset=examples)
        stock.remove_callback(PrinterCallback)
        # For T5 the Trainer adds up the passes' mean losses.
        return stock.train().training_loss / passes

    if compiled:
        compile_all(model.encoder, model.decoder)
    job(data[:WARM_UP])
    end_warm_up()
    return partial(job, data), len(data)


def ours() -> Job:
    model, data = Decipherer(load_t5(small_shape()), 0, False), pairs(BATCH * STEPS)
    train = Train(Epochs("epochs", 1), BATCH, AdamW("adamw", RATE), 0, 0, 1, 0, [1], False)
    learner = Learner(model, train, DEVICE, DTYPE, fitting_rows(model, 201, DEVICE))

    def job() -> float:
        return fmean(learner.step(data[at : at + BATCH], 1) for at in range(0, len(data), BATCH))

    learner.step(data[:WARM_UP], 1)
    return job, len(data)


def agree(losses: dict[str, Any]) -> str:
    assert abs(losses["ours"] / losses["published"] - 1) < 0.05, losses  # dropout's draws differ
    return "the mean loss: " + ", ".join(f"{way} {loss:.3f}" for way, loss in losses.items())


BENCHMARK = Benchmark(
    "sentences",
    partial(trainer, torch.float32),
    {"stock": partial(trainer, DTYPE), "compiled": partial(trainer, DTYPE, compiled=True)},
    ours,
    agree,
)

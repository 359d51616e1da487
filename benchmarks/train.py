"""Training steps, optimiser included, of a model of ByT5-small's shape."""

import math
from functools import partial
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

BATCH, PASS, RATE = (24, 8, 1e-4) if DEVICE.type == "cpu" else (768, 16, 1e-4)


def trainer(dtype: torch.dtype, compiled: bool = False) -> Job:
    model, tokenizer = load_t5(small_shape()), ByT5Tokenizer()

    def job(examples: list[tuple[str, str]]) -> float:
        arguments = Seq2SeqTrainingArguments(
            str(paths.BENCHMARKS / "trainer"),
            per_device_train_batch_size=PASS,
            gradient_accumulation_steps=BATCH // PASS,
            max_steps=1,
            learning_rate=RATE,
            bf16=dtype == torch.bfloat16,
            use_cpu=DEVICE.type == "cpu",
            save_strategy="no",
            disable_tqdm=True,
        )
        data = [tokenizer(cipher, text_target=plain) for cipher, plain in examples]
        collator = DataCollatorForSeq2Seq(tokenizer, model)
        stock = Seq2SeqTrainer(model, arguments, collator, train_dataset=data)
        stock.remove_callback(PrinterCallback)
        # For T5 the Trainer adds up the passes' mean losses.
        return stock.train().training_loss / math.ceil(len(examples) / PASS)

    if compiled:
        compile_all(model.encoder, model.decoder)
    job(pairs(2))
    end_warm_up()
    return partial(job, pairs(BATCH)), BATCH


def ours() -> Job:
    model = Decipherer(load_t5(small_shape()), 0, False)
    train = Train(Epochs("epochs", 1), BATCH, AdamW("adamw", RATE), 0, 0, 1, 0, [1], False)
    learner = Learner(model, train, DEVICE, DTYPE, fitting_rows(model, 201, DEVICE))
    learner.step(pairs(2), 1)
    return partial(learner.step, pairs(BATCH), 1), BATCH


def agree(losses: dict[str, Any]) -> str:
    assert abs(losses["ours"] / losses["published"] - 1) < 0.05, losses  # dropout's draws differ
    return "the second step's loss: " + ", ".join(
        f"{way} {loss:.3f}" for way, loss in losses.items()
    )


BENCHMARK = Benchmark(
    "sentences",
    partial(trainer, torch.float32),
    {"stock": partial(trainer, DTYPE), "compiled": partial(trainer, DTYPE, compiled=True)},
    ours,
    agree,
)

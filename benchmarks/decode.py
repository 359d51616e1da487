"""Greedy decoding of 200 tokens by a model of ByT5-small's shape."""

from functools import partial
from typing import Any

import torch
from transformers import ByT5Tokenizer

from stages.model.checkpoints import load_t5
from stages.model.greedy import decipher
from stages.model.network import Decipherer

from .byt5 import small_shape
from .compiling import compile_all, end_warm_up
from .hardware import DEVICE, DTYPE
from .harness import Benchmark, Job
from .inputs import pairs

COUNT = 128 if DEVICE.type == "cpu" else 512


def _ciphertexts() -> list[str]:
    return [cipher for cipher, _ in pairs(COUNT)]


def generate(dtype: torch.dtype, compiled: bool = False) -> Job:
    model, tokenizer, texts = (
        load_t5(small_shape()).to(DEVICE, dtype),
        ByT5Tokenizer(),
        _ciphertexts(),
    )

    def job(texts: list[str], tokens: int) -> list[str]:
        batch = tokenizer(texts, padding=True, return_tensors="pt").to(DEVICE)
        output = model.generate(**batch, max_new_tokens=tokens, do_sample=False)
        return tokenizer.batch_decode(
            output, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )

    if compiled:
        compile_all(model.encoder, model.decoder)
    job(texts[:3], 6)
    end_warm_up()
    return partial(job, texts, 200), COUNT


def ours(dtype: torch.dtype = DTYPE, count: int = COUNT) -> Job:
    model, texts = (
        Decipherer(load_t5(small_shape()), 0, False).for_decoding(DEVICE, dtype),
        _ciphertexts(),
    )
    decipher(model, texts[:2], 4)
    return partial(decipher, model, texts[:count], 200), count


def agree(results: dict[str, Any]) -> str:
    """Random weights leave near ties that any rounding flips, so the exact check is in fp32."""
    assert ours(torch.float32, 4)[0]() == results["published"][:4]
    return "in fp32, the same output as generate on 4 sentences"


BENCHMARK = Benchmark(
    "sentences",
    partial(generate, torch.float32),
    {"stock": partial(generate, DTYPE), "compiled": partial(generate, DTYPE, compiled=True)},
    ours,
    agree,
)

"""Parsing and scoring English sentences."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from transformers import AutoTokenizer, GPT2LMHeadModel

from stages.annotate.readings import Reading, read, tree_depth
from stages.fetch.hub import locate
from stages.model.loading import quiet_transformers
from stages.params.annotate import Annotate
from stages.params.compute import Compute
from stages.params.reading import Params
from stages.records import paths
from stages.text.alphabet import normalise
from stages.text.parsers import load_parser

from .compiling import compile_all, end_warm_up
from .hardware import DEVICE, DTYPE
from .harness import Benchmark, Job
from .inputs import originals

COUNT = 250


def _gpt2() -> Path:
    return locate(Params.load().get("annotate", Annotate).language_model)


def library(batched: bool, compiled: bool = False) -> Job:
    quiet_transformers()
    parser, tokenizer = (
        load_parser("en", paths.PARSERS / "en"),
        AutoTokenizer.from_pretrained(_gpt2()),
    )
    model, tokenizer.pad_token = (
        GPT2LMHeadModel.from_pretrained(_gpt2()).to(DEVICE),
        tokenizer.eos_token,
    )

    @torch.inference_mode()
    def perplexities(lines: list[str]) -> list[float]:
        batch = tokenizer(
            [normalise(line, 200) for line in lines], padding=True, return_tensors="pt"
        ).to(DEVICE)
        with torch.autocast(DEVICE.type, torch.bfloat16, batched and torch.bfloat16 == DTYPE):
            logits = model(**batch).logits[:, :-1].float()
        losses = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), batch.input_ids[:, 1:].flatten(), reduction="none"
        )
        real = batch.attention_mask[:, 1:]
        return ((losses.view(real.shape) * real).sum(1) / real.sum(1)).exp().tolist()

    def job(lines: list[str]) -> tuple[list[int], list[float]]:
        docs = (
            list(parser.pipe(lines))
            if batched
            else [[parser(line) for _ in range(6)][-1] for line in lines]
        )
        size = 16 if batched else 1
        scores = [
            p
            for start in range(0, len(lines), size)
            for p in perplexities(lines[start : start + size])
        ]
        return [tree_depth(doc) for doc in docs], scores

    if compiled:
        compile_all(model)
    job(originals(2))
    end_warm_up()
    return partial(job, originals(COUNT)), COUNT


def ours() -> Job:
    model = _gpt2()

    def job(lines: list[str]) -> tuple[list[int], list[float]]:
        table = pd.DataFrame({"original": lines, "text": [normalise(line, 200) for line in lines]})
        found = read(Reading("en", table, paths.PARSERS / "en", model, None, Compute()))
        return found.depth.tolist(), found.perplexity.tolist()

    job(originals(2))
    return partial(job, originals(COUNT)), COUNT


def agree(results: dict[str, Any]) -> str:
    depths, exact = results["published"]
    off = {way: np.abs(np.divide(results[way][1], exact) - 1).max() for way in ("ours", "stock")}
    assert results["ours"][0] == depths and off["ours"] < 0.01, off
    return (
        f"equal depths; perplexities off by at most {off['ours']:.2%} (stock: {off['stock']:.2%})"
    )


BENCHMARK = Benchmark(
    "sentences",
    partial(library, False),
    {"stock": partial(library, True), "compiled": partial(library, True, compiled=True)},
    ours,
    agree,
)

"""Stages at the thesis's size, on made-up input: `python -m benchmarks.scale NAME`."""

import argparse
import gzip
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil
import torch
from transformers import T5ForConditionalGeneration

from stages.annotate.properties import PROPERTIES
from stages.ciphers import encrypt
from stages.cli.profiles import profile_params
from stages.decipherment.runs import planned
from stages.model import tokens
from stages.params.cipher import CipherParams
from stages.params.reading import Params, overlay
from stages.records import paths
from stages.records.storage import write_table
from stages.runtime import graph
from stages.runtime.yaml_files import yaml_text
from stages.stats.error_rates import cer

from .analyse import COUNT, synthetic
from .byt5 import small_shape
from .inputs import originals, pairs

ROOT = Path.cwd()


def _lay_out(folder: Path, changes: dict[str, Any]) -> None:
    (folder / "params.yaml").write_text(yaml_text(overlay(profile_params("thesis"), changes)))
    for name in (paths.GRAPH, paths.PINS):
        shutil.copy(name, folder)
    shutil.copytree("stages", folder / "stages")


def _run(stage: str, folder: Path, kill_at: str | None = None) -> None:
    """Print a stage's time and the peak memory of all its processes together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "stages.run_stage", graph.stages()[stage].module]
    process = psutil.Popen(command, cwd=folder)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        except psutil.NoSuchProcess:
            continue
        if kill_at and any(folder.glob(kill_at)):
            process.kill()
        time.sleep(0.5)
    if process.returncode and not kill_at:
        raise subprocess.CalledProcessError(process.returncode, stage)
    print(f"{stage}: {time.perf_counter() - start:.0f} s, {peak / 2**30:.2f} GB peak", flush=True)


def prepare(folder: Path) -> None:
    """Ten million lines of shuffled English words, half for each year."""
    _lay_out(folder, {"languages": ["en"]})
    shutil.copytree("data/langid", folder / "data/langid")
    words, rng = " ".join(originals(2000)).split(), random.Random(0)
    phrases = [" ".join(rng.choices(words, k=4)) for _ in range(10**6)]
    for group in ("text", "evaluation_text"):
        (folder / "data" / group / "en").mkdir(parents=True)
        with gzip.open(folder / "data" / group / "en/news.gz", "wt", compresslevel=1) as file:
            for _ in range(5 * 10**6):
                file.write(" ".join(rng.choices(phrases, k=rng.randint(2, 9))) + "\n")
    _run("prepare", folder)


def analyse(folder: Path) -> None:
    """48 checkpoints of 100,000 sentences, with the controls."""
    _lay_out(folder, {})
    runs, tables = planned(Params.load(folder)), []
    for number, run in enumerate(runs):
        for checkpoint, draw in [*((at, 0) for at in range(1, 9)), (8, 1), (8, 2)]:
            x, errors = synthetic(100 * number + checkpoint + draw)
            table = pd.DataFrame({"sentence": np.arange(COUNT), "cer": errors, "length": x[:, 7]})
            table = table.assign(checkpoint=checkpoint, step=525 * checkpoint, draw=draw, noise=25)
            table = table.assign(
                output_length=200, unrelated_cer=errors, cut_cer=errors, **run.labels
            )
            tables.append(table[:10_000] if draw else table)
    write_table(folder / paths.TRANSFORMER_ERRORS, pd.concat(tables))
    x = pd.DataFrame(synthetic()[0], columns=list(PROPERTIES)).assign(sentence=np.arange(COUNT))
    languages = dict.fromkeys(run.language for run in runs)
    write_table(folder / paths.PROPERTIES, pd.concat(x.assign(language=name) for name in languages))
    for path in graph.stages()["analyse"].deps:
        if path.suffix == ".parquet" and not (folder / path).exists():
            write_table(folder / path, pd.DataFrame(columns=["cipher", "language"]))
    del tables
    _run("analyse", folder)


def error_rates(_: Path) -> None:
    """One checkpoint of 100,000 sentences through jiwer, early in training and late."""
    cipher, plain = zip(*pairs(COUNT), strict=True)
    noised = encrypt(plain, "caesar", CipherParams(), np.random.default_rng(0), "a").texts
    for what, outputs in (("undeciphered", cipher), ("deciphered", noised)):
        start, mean = time.perf_counter(), cer(plain, outputs).mean()
        print(f"cer: {time.perf_counter() - start:.1f} s for {what} text, whose CER is {mean:.2f}")


def byt5(folder: Path) -> None:
    """ByT5-small's full shape trains, is killed, resumes, and decodes as `generate` does."""
    train = {
        "batch": 2,
        "examples": {"epochs": 2},
        "checkpoints": [0.5, 1],
        "optimiser": {"rate": 1e-5},
    }
    changes = {
        "languages": ["en"],
        "cipher": {"names": ["enigma"]},
        "compute": {"precision": "fp32"},
    }
    model = {"name": str(small_shape().absolute())}
    _lay_out(folder, changes | {"model": model, "train": train, "evaluation": {"draws": 1}})
    for split in ("train", "dev", "evaluation"):
        table = pd.DataFrame({"text": [plain for _, plain in pairs(4)]})
        write_table(folder / paths.sentences("en", split), table)
    _run("train", folder, kill_at=f"{paths.UNITS}/train/*/*.pt")
    _run("train", folder)
    _run("decode", folder)
    found = pd.read_parquet(folder / paths.decoded("main-enigma-en-39")).query("checkpoint == 2")
    stock = T5ForConditionalGeneration.from_pretrained(
        paths.checkpoint(folder / paths.CHECKPOINTS / "main-enigma-en-39", 2)
    )
    source = tokens.encode(found.ciphertext.tolist())
    expected = stock.generate(
        source, attention_mask=source != 0, max_new_tokens=200, do_sample=False
    )
    assert tokens.decode(expected) == found.output.tolist()
    assert not torch.equal(stock.lm_head.weight, stock.shared.weight)
    print(f"byt5: {found.output.str.len().sum()} characters decoded as generate decodes them")


if __name__ == "__main__":
    checks = {"prepare": prepare, "analyse": analyse, "cer": error_rates, "byt5": byt5}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale")
    parser.add_argument("name", choices=checks)
    paths.WORK.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / paths.WORK) as scratch:
        checks[parser.parse_args().name](Path(scratch))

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
import yaml
from transformers import T5ForConditionalGeneration

from stages import params
from stages.annotate.properties import PROPERTIES
from stages.cli.init import profile_params
from stages.runtime.files import write_parquet
from stages.model import tokens
from stages.decipherment.runs import planned

from .analyse import COUNT, synthetic
from .byt5 import small_shape
from .inputs import originals, pairs

ROOT = Path.cwd()


def _lay_out(folder: Path, changes: dict[str, Any]) -> None:
    (folder / "params.yaml").write_text(
        yaml.safe_dump(params.overlay(profile_params("thesis"), changes))
    )
    shutil.copy("dvc.yaml", folder)
    (folder / "stages").symlink_to(ROOT / "stages")


def _run(stage: str, folder: Path, kill_at: str | None = None) -> None:
    """Print a stage's time and the peak memory of all its processes together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "stages.start", f"stages.{stage}.main"]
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
    texts = [plain for _, plain in pairs(1000)] * (COUNT // 1000)
    for number, run in enumerate(planned(folder / "params.yaml")):
        work, tables = folder / "work", []
        write_parquet(
            work / f"annotate/{run.language}.parquet",
            pd.DataFrame(synthetic()[0], columns=list(PROPERTIES)),
        )
        write_parquet(
            work / f"prepare/{run.language}/evaluation.parquet", pd.DataFrame({"text": texts})
        )
        for checkpoint, draw in [*((at, 0) for at in range(1, 9)), (8, 1), (8, 2)]:
            table = pd.DataFrame(
                {
                    "sentence": np.arange(COUNT),
                    "cer": synthetic(100 * number + checkpoint + draw)[1],
                }
            )
            table = table.assign(
                checkpoint=checkpoint,
                step=525 * checkpoint,
                draw=draw,
                noise=25,
                output=texts[::-1],
            )
            tables.append(table[:10_000] if draw else table)
        write_parquet(work / f"decode/{run.name}.parquet", pd.concat(tables))
    _run("analyse", folder)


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
        write_parquet(folder / f"work/prepare/en/{split}.parquet", table)
    _run("train", folder, kill_at="work/.resume/train/*/*.pt")
    _run("train", folder)
    _run("decode", folder)
    found = pd.read_parquet(folder / "work/decode/main-enigma-en-39.parquet").query(
        "checkpoint == 2"
    )
    stock = T5ForConditionalGeneration.from_pretrained(
        folder / "work/train/main-enigma-en-39/checkpoint-2"
    )
    source = tokens.encode(found.ciphertext.tolist())
    expected = stock.generate(
        source, attention_mask=source != 0, max_new_tokens=200, do_sample=False
    )
    assert tokens.decode(expected) == found.output.tolist()
    assert not torch.equal(stock.lm_head.weight, stock.shared.weight)
    print(f"byt5: {found.output.str.len().sum()} characters decoded as generate decodes them")


if __name__ == "__main__":
    checks = {"prepare": prepare, "analyse": analyse, "byt5": byt5}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale")
    parser.add_argument("name", choices=checks)
    Path("work").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "work") as scratch:
        checks[parser.parse_args().name](Path(scratch))

"""Write work/train/<run>/checkpoint-<n>, with the losses in results/."""

import os
import shutil
from pathlib import Path

import pandas as pd
import torch

from .. import errors, params, prepared, resume
from ..files import atomic, read_json, write_csv, write_json
from ..launch import launch
from ..params.cipher import CipherParams
from ..params.compute import Compute
from ..params.launch import Launch
from ..params.prepare import Prepare
from ..params.train import checkpoint_steps
from ..runs import Run, planned
from .examples import total_steps
from .loop import Trainer, initial_model


def check_disk(runs: list[Run], trainer: Trainer) -> None:
    """Until `decode` starts a checkpoint stands three times: in state, work/ and the cache."""
    sizes: dict[str, int] = {}
    needed = -sum(path.stat().st_size for path in trainer.state.rglob("*") if path.is_file())
    for run in runs:
        if run.experiment not in sizes:
            weights = initial_model(run, trainer.longest).parameters()
            sizes[run.experiment] = sum(weight.nbytes for weight in weights)
        needed += sizes[run.experiment] * 3 * max(2, len(run.train.checkpoints))
    free = shutil.disk_usage(trainer.state).free
    if free < needed:
        raise errors.UserError(
            f"the checkpoints need {needed / 1e9:.2f} GB more, but the disk that holds work/ has "
            f"{free / 1e9:.2f} GB free"
        )


def main() -> None:
    torch.set_num_threads(1)  # threads started here would hang the forked workers
    runs, state = planned(), resume.state_folder("train")
    compute, settings = params.section("compute", Compute), params.section("launch", Launch)
    longest = params.section("prepare", Prepare).cut_at
    trainer = Trainer(params.section("cipher", CipherParams), compute, settings, longest, state)
    sentences = {name: len(prepared.sentences(name, "train")) for name in params.languages()}
    steps = {run.name: total_steps(run.train, sentences[run.language]) for run in runs}
    for run in runs:
        checkpoint_steps(run.train, steps[run.name])
    check_disk(runs, trainer)
    # The longest first, so that no core is left with one at the end.
    launch(trainer, sorted(runs, key=lambda run: -steps[run.name]), compute, settings, state)

    metrics, rows = {}, []
    with atomic(Path("work/train")) as folder:
        for run in runs:
            # Links, and the state stays until `decode` starts: DVC takes minutes to record large
            # checkpoints, and would delete them if it were stopped before that.
            for number in range(1, len(run.train.checkpoints) + 1):
                paths = run.checkpoint(number, state), run.checkpoint(number, folder)
                shutil.copytree(*paths, copy_function=link_or_copy)
            summary = read_json(trainer.summary(run))
            for split in ("train", "dev"):
                losses = summary.pop(f"{split}_loss")
                summary[f"last_{split}_loss"] = losses[str(steps[run.name])]
                labels = run.labels | {"run": run.name, "split": split}
                rows += [labels | {"step": step, "loss": loss} for step, loss in losses.items()]
            metrics[run.name] = {"steps": steps[run.name]} | summary
    write_csv(Path("results/loss.csv"), pd.DataFrame(rows))
    write_json(Path("results/train.json"), metrics)


def link_or_copy(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # some mounted file systems have no links
        shutil.copyfile(source, target)

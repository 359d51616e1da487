"""Write each run's checkpoints, with the losses in results/."""

import shutil
from functools import cache

import pandas as pd
import torch

from ...fetch.hub import locate
from ...params.compute import Compute
from ...params.launch import Launch
from ...params.models import HubModel
from ...params.reading import Params
from ...params.train import Pretrained, checkpoint_steps
from ...records import paths, storage
from ...records.decipherment import Training
from ...records.sentences import read_sentences
from ...runtime.files import atomic, link_or_copy, require_disk
from ...runtime.launch import launch
from ...runtime.tuning import keep_kernels
from ...runtime.units import FINISHED, Unit
from ..runs import Run, checkpoint_bytes, planned
from .batches import total_steps
from .loop import SUMMARY, Summary, Trainer


def check_disk(units: dict[str, Unit], runs: list[Run], sizes: dict[str, int]) -> None:
    needed = 0
    for run in runs:
        folder = units[run.name].folder
        if not (folder / FINISHED).exists():
            needed += checkpoint_bytes(run, sizes[run.experiment])
            needed -= sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    require_disk(paths.WORK, needed, "the checkpoints")


def trainer_of(run: Run, compute: Compute, settings: Launch) -> Trainer:
    model = run.model
    start = locate(HubModel(model.name, model.revision)) if isinstance(model, Pretrained) else None
    texts = paths.sentences(run.language, "train"), paths.sentences(run.language, "dev")
    return Trainer(run, *texts, start, compute, settings)


def main(params: Params) -> None:
    torch.set_num_threads(1)  # threads started here would hang the forked workers
    keep_kernels()
    runs, compute = planned(params), params.get("compute", Compute)
    settings = params.get("launch", Launch)
    trainers = [trainer_of(run, compute, settings) for run in runs]
    units = {
        run.name: Unit("train", run.name, trainer, {"CIPHERS": [run.cipher]})
        for run, trainer in zip(runs, trainers, strict=True)
    }
    size = cache(lambda language: len(read_sentences(paths.sentences(language, "train"))))
    steps = {run.name: total_steps(run.train, size(run.language)) for run in runs}
    for run in runs:
        checkpoint_steps(run.train, steps[run.name])
    sizes = {  # the bytes of each experiment's model
        experiment: sum(weight.nbytes for weight in trainer.initial_model().parameters())
        for experiment, trainer in {each.run.experiment: each for each in trainers}.items()
    }
    check_disk(units, runs, sizes)
    costs: dict[Unit, float] = {
        units[run.name]: steps[run.name] * run.train.batch * sizes[run.experiment] for run in runs
    }
    # The kernels; and weights, gradients and two moments, with as much again for activations.
    launch(costs, 1.3 + 8 * max(sizes.values()) / 2**30, compute, settings)

    metrics, rows = {}, []
    with atomic(paths.CHECKPOINTS) as folder:
        for run in runs:
            kept, last = units[run.name].folder, steps[run.name]
            for number in range(1, len(run.train.checkpoints) + 1):
                both = paths.checkpoint(kept, number), paths.checkpoint(folder / run.name, number)
                shutil.copytree(*both, copy_function=link_or_copy)
            storage.write(paths.run_settings(folder / run.name), run)
            summary = storage.read(kept / SUMMARY, Summary)
            for split, losses in (("train", summary.train_loss), ("dev", summary.dev_loss)):
                labels = run.labels | {"run": run.name, "split": split}
                rows += [labels | {"step": step, "loss": loss} for step, loss in losses.items()]
            ends = summary.train_loss[last], summary.dev_loss[last]
            metrics[run.name] = Training(last, summary.parameters, summary.hardware, *ends)
    storage.write_csv(paths.LOSS_CURVES, pd.DataFrame(rows))
    storage.write(paths.metrics("train"), metrics)

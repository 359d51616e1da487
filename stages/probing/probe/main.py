"""Write the evidence of every probe on every test example, and each example's masked relation."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pandas as pd

from ...fetch.hub import locate
from ...model.devices import describe, pick_device
from ...params.compute import Compute
from ...params.probing import Probe
from ...params.reading import Params
from ...records import paths, storage
from ...records.probing import Fresh, Probing
from ...runtime.parallel import cores
from ...runtime.units import Unit, complete
from ..task_files import read_task
from .answers import TABLE, answer_table
from .baselines import Baselines
from .experiment import example_seed
from .perturbations import path
from .plan import Prober

_MOST_WORKERS = 8  # each holds an encoder


def masked_relations(folder: Path, seed: int) -> Iterator[tuple[str, str, int, str]]:
    """For each example, the relation of the child at which DEPR's path begins."""
    for split, examples in read_task(folder).items():
        for at, example in enumerate(examples):
            walk = path(example, example_seed(seed, split, at))
            assert example.relations is not None
            relation = example.relations[walk[0]].partition(":")[0] if walk else "no child"
            yield folder.name, split, at, relation


def jobs_of(tasks: list[Path], params: Params) -> list[Prober | Baselines]:
    settings, compute = params.get("probe", Probe), params.get("compute", Compute)
    folders = {name: locate(model) for name, model in settings.encoders.items() if tasks}
    game = settings.nine_players

    def prober(task: Path, name: str, fresh: Fresh | None) -> Prober:
        nine = name in game.encoders and task.name in game.tasks and not fresh
        own = settings.layer, settings.subword, settings.classifier
        return Prober(task, name, folders[name], fresh, *own, nine, compute, params.seed)

    return [
        *(prober(task, name, None) for name in settings.encoders for task in tasks),
        *(Baselines(task, settings.classifier, params.seed) for task in tasks),
        *(
            prober(task, name, fresh)
            for name in settings.randomised
            for fresh in get_args(Fresh)
            for task in tasks
        ),
    ]


def _name(job: Prober | Baselines) -> str:
    model = [job.name, *(job.fresh or "").split()] if isinstance(job, Prober) else ["baselines"]
    return "-".join([job.task.name, *model])


def main(params: Params) -> None:
    compute = params.get("compute", Compute)
    tasks = sorted(folder for folder in paths.TASKS.iterdir() if folder.is_dir())
    jobs = jobs_of(tasks, params)
    workers = 1 if pick_device(compute).type == "cuda" else min(cores(), _MOST_WORKERS, len(jobs))
    units = [Unit("probe", _name(job), replace(job, workers=workers)) for job in jobs]
    complete(sorted(units, key=lambda unit: not getattr(unit.work, "nine_players", 0)), workers)

    tables = [
        storage.read_table(unit.folder / TABLE).assign(task=job.task.name)
        for job, unit in zip(jobs, units, strict=True)
    ]
    storage.write_table(
        paths.PROBE_ANSWERS, pd.concat(tables or [answer_table([]).assign(task="")])
    )
    relations = [row for task in tasks for row in masked_relations(task, params.seed)]
    columns = ["task", "split", "example", "relation"]
    storage.write_table(paths.RELATIONS, pd.DataFrame(relations, columns=columns))
    encoders = list(params.get("probe", Probe).encoders)
    storage.write(paths.metrics("probe"), Probing(encoders, describe(compute)))

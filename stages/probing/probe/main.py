"""Write the evidence of every probe on every test example, and each example's masked relation."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd

from ...fetch.hub import locate
from ...model.devices import describe
from ...params.compute import Compute
from ...params.probing import Probe
from ...params.reading import Params
from ...records import paths, storage
from ...records.probing import AGREEMENT, Fresh, Probing
from ...runtime.units import Unit, complete
from ..task_files import SPLITS, base_relation, read_sets, read_task, tasks_under
from . import survey
from .answers import TABLE, answer_table
from .baselines import Baselines, majority
from .encoder import encoder_workers
from .experiment import example_seed
from .perturbations import path
from .plan import Measures, Prober
from .survey import Surveyor


def masked_relations(folder: Path, seed: int) -> Iterator[tuple[str, str, int, str, int, str]]:
    """Each example's place, and the relation of the child at which DEPR's path begins."""
    for test, task in read_sets(folder).items():
        numbers = defaultdict[str, Iterator[int]](itertools.count)
        for part, examples in task.items():
            split, fold = (part, 0) if part in SPLITS else ("test", int(part.split()[-1]))
            chosen = AGREEMENT[test].relation if test else None
            for at, example in enumerate(examples):
                walk = path(example, example_seed(seed, part, at), chosen)
                assert example.relations is not None
                relation = base_relation(example.relations[walk[0]]) if walk else "no child"
                yield folder.name, test, fold, split, next(numbers[split]), relation


def _measured(settings: Probe) -> Iterator[tuple[str, Fresh | None, Measures]]:
    everything = settings.conditions == "all"
    for at, name in enumerate(settings.encoders):
        if everything or at == 0:
            yield from ((name, None, "perturbations"), (name, None, "three players"))
        else:
            yield name, None, "clean"
            if name in settings.randomised:  # its random layers are held against its embeddings
                yield name, None, "embeddings"
        if name in settings.nine_players.encoders:
            yield name, None, "nine players"
    for name, fresh in itertools.product(settings.randomised, get_args(Fresh)):
        shuffled = everything or fresh == "random layers"
        yield (
            name,
            fresh,
            "masked" if settings.perturb_random else "shuffled" if shuffled else "clean",
        )


def jobs_of(tasks: list[Path], params: Params) -> list[Prober | Baselines]:
    """Those of one model stand together, so that a worker seldom loads another."""
    settings, compute = params.get("probe", Probe), params.get("compute", Compute)
    folders = {name: locate(model) for name, model in settings.encoders.items() if tasks}
    shared = settings.layer, settings.subword, settings.classifier, compute, params.seed
    own = {"nine players": settings.nine_players.per_fold}
    probers = [
        Prober(task, name, folders[name], fresh, measures, *shared, own.get(measures))
        for name, fresh, measures in _measured(settings)
        for task in tasks
        if measures != "nine players" or task.name in settings.nine_players.tasks
    ]
    return [
        *(job for job in probers if not job.fresh),
        *(Baselines(task, settings.classifier, settings.lstm, params.seed) for task in tasks),
        *(job for job in probers if job.fresh),
    ]


def _name(job: Prober | Baselines) -> str:
    model = f"{job.name} {job.fresh or job.measures}" if isinstance(job, Prober) else "baselines"
    return "-".join([job.task.name, *model.split()])


def surveyors(tasks: dict[str, Path], params: Params) -> Iterator[tuple[str, str, Surveyor]]:
    """Each job on the ready-made tasks, after the names of its encoder and of its group."""
    settings, compute = params.get("probe", Probe), params.get("compute", Compute)
    shared = settings.layer, settings.subword, settings.classifier, compute, params.seed
    for model, encoder in settings.encoders.items() if tasks else []:
        folder = locate(encoder)
        for name, own in survey.groups(tasks).items():
            yield model, name, Surveyor(own, folder, *shared)


def _survey_answers(tasks: dict[str, Path], units: list[tuple[str, Unit]]) -> pd.DataFrame:
    """Those of each encoder, and of the majority class."""
    tables = [storage.read_table(unit.folder / TABLE).assign(model=model) for model, unit in units]
    tables += [
        survey.answer_rows(name, majority(read_task(path))).assign(model="majority")
        for name, path in tasks.items()
    ]
    return pd.concat(tables or [survey.answer_rows("", np.zeros((1, 0))).assign(model="")])


def main(params: Params) -> None:
    compute = params.get("compute", Compute)
    tasks = sorted(folder for folder in paths.TASKS.iterdir() if folder.is_dir())
    ready = tasks_under(paths.READY_TASKS)
    jobs, surveys = jobs_of(tasks, params), list(surveyors(ready, params))
    workers = encoder_workers(compute, len(jobs) + len(surveys))
    units = [Unit("probe", _name(job), replace(job, workers=workers)) for job in jobs]
    surveyed = [
        (model, Unit("survey", f"{model}-{name}", replace(job, workers=workers)))
        for model, name, job in surveys
    ]
    # In one call: had this process done a unit itself, it could no longer fork safely.
    longest_first = sorted(units, key=lambda unit: "nine-players" not in unit.name)
    complete([*longest_first, *(unit for _, unit in surveyed)], workers)

    tables = [
        storage.read_table(unit.folder / TABLE).assign(task=job.task.name)
        for job, unit in zip(jobs, units, strict=True)
    ]
    storage.write_table(
        paths.PROBE_ANSWERS, pd.concat(tables or [answer_table([]).assign(task="")])
    )
    relations = [row for task in tasks for row in masked_relations(task, params.seed)]
    columns = ["task", "agreement", "fold", "split", "example", "relation"]
    storage.write_table(paths.RELATIONS, pd.DataFrame(relations, columns=columns))
    storage.write_table(paths.SURVEY_ANSWERS, _survey_answers(ready, surveyed))
    encoders = list(params.get("probe", Probe).encoders)
    storage.write(paths.metrics("probe"), Probing(encoders, describe(compute)))

"""Write work/probe: per test example, the share of seeds that were right, and its tree's facts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from .. import params, resume
from ..devices import describe, pick_device
from ..examples import read_task
from ..files import write_json, write_parquet
from ..hub import locate
from ..parallel import cores, parallel_map
from ..params.compute import Compute
from ..params.probing import Probe
from .encoder import RANDOM
from .experiment import example_seed
from .perturbations import path
from .plan import Job, Prober

_MOST_WORKERS = 8  # each holds an encoder


def masked_relations(folder: Path, seed: int) -> Iterator[dict[str, Any]]:
    """For each example, the relation of the child at which DEPR's path begins."""
    for split, examples in read_task(folder).items():
        for at, example in enumerate(examples):
            walk = path(example, example_seed(seed, split, at))
            assert example.relations is not None
            relation = example.relations[walk[0]].partition(":")[0] if walk else "no child"
            yield {"task": folder.name, "split": split, "relation": relation}


def main() -> None:
    settings, compute = params.section("probe", Probe), params.section("compute", Compute)
    tasks, seed = sorted(Path("work/tasks").iterdir()), params.seed()
    jobs = [Job(task, name) for name in settings.encoders for task in tasks]
    jobs += [Job(task) for task in tasks]
    jobs += [
        Job(task, name, fresh) for name in settings.randomised for fresh in RANDOM for task in tasks
    ]
    workers = 1 if pick_device(compute).type == "cuda" else min(cores(), _MOST_WORKERS, len(jobs))
    folders = {name: locate(model) for name, model in settings.encoders.items() if tasks}
    prober = Prober(settings, folders, compute, seed, workers, resume.state_folder("probe"))
    longest_first = sorted(jobs, key=prober.has_nine_players, reverse=True)
    list(tqdm(parallel_map(prober, longest_first, workers), "probe", len(jobs), unit=" jobs"))

    empty = pd.DataFrame(columns=["model", "condition", "protocol", "correct", "task"])
    tables = [pd.read_parquet(prober.path(job)) for job in jobs] or [empty]
    relations = [row for task in tasks for row in masked_relations(task, seed)]
    write_parquet(Path("work/probe/correct.parquet"), pd.concat(tables))
    columns = ["task", "split", "relation"]
    write_parquet(Path("work/probe/relations.parquet"), pd.DataFrame(relations, columns=columns))
    record = {"encoders": list(settings.encoders), "hardware": describe(compute)}
    write_json(Path("results/probe.json"), record)
    resume.clear("probe")

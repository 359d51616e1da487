"""`cipherlens probe`."""

import sys
from argparse import Namespace
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..fetch.hub import locate
from ..params.compute import Compute
from ..params.probing import Classifier, TaskName
from ..params.reading import convert
from ..probing.probe.perturbations import PERTURBATIONS
from ..probing.task_files import Task, read_task, seen_in_training, tested
from ..probing.tasks.sampling import largest_task
from ..probing.trees.treebank import is_conllu, read_treebanks
from ..records import storage
from ..runtime.errors import UserError
from ..runtime.files import files_under
from .profiles import pinned


@dataclass(frozen=True)
class Row:
    perturbation: str
    protocol: str
    accuracy: float
    seed_deviation: float
    effect: float | None
    test_examples: int
    test_in_training: int  # those that the training or the dev split has too
    test_targets_in_training: int  # those whose target form either has


def _task(path: Path, name: str | None, seed: int) -> Task:
    if not path.exists():
        raise UserError(f"{path} does not exist")
    if name is None:
        holds = files_under(path).values() if path.is_dir() else [path]
        if any(map(is_conllu, holds)) and not (path / "train.tsv").exists():
            raise UserError(f"{path} is a treebank, so name a task in it, as in --task NOUN-Case")
        return read_task(path)
    *_, upos, feature = convert(
        name if name.count("-") > 1 else f"x-{name}", TaskName, "--task"
    ).split("-")
    task = largest_task(read_treebanks([path], Counter()), upos, feature, seed)
    sizes = " / ".join(f"{len(examples):,}" for examples in task.values())
    print(f"The task has {sizes} training, dev and test examples.", file=sys.stderr)
    return task


def measure(arguments: Namespace) -> list[Row]:
    task = _task(arguments.path, arguments.task, arguments.seed)
    names: list[str] = []
    for given in arguments.perturb:
        name = next((known for known in PERTURBATIONS if known.upper() == given.upper()), None)
        if name is None:
            raise UserError(f"unknown perturbation {given!r}; there are {', '.join(PERTURBATIONS)}")
        PERTURBATIONS[name](
            next(iter(task.values()))[0], ""
        )  # refuses now if it needs trees and has none
        if name not in ("none", *names):
            names.append(name)

    from tqdm import tqdm

    from ..model.devices import pick_device, pick_dtype
    from ..probing.probe.encoder import Encoder
    from ..probing.probe.experiment import Experiment

    device, folder = pick_device(Compute()), locate(pinned(arguments.model))
    encoder = Encoder(
        folder, device, pick_dtype(Compute(), device), arguments.layer, arguments.subword
    )
    settings = Classifier(hidden=0) if arguments.linear else Classifier()
    experiment = Experiment(task, encoder, settings, arguments.seed)
    rows: list[Row] = []
    for name in tqdm(["none", *names], "probe", disable=None, leave=False):
        if name == "none":
            right = experiment.frozen(experiment.clean)
        elif arguments.protocol == "frozen":
            right = experiment.frozen(*experiment.encode([PERTURBATIONS[name]], tested(task)))
        else:
            right = experiment.retrained(*experiment.encode([PERTURBATIONS[name]]))
        clean = rows[0].accuracy if rows else right.mean()
        effect = 1 - right.mean() / clean if clean else None
        scores = right.mean(), right.mean(1).std(ddof=1), effect
        rows.append(Row(name, arguments.protocol, *scores, right.shape[1], *seen_in_training(task)))
    return rows


def main(arguments: Namespace) -> None:
    rows = measure(arguments)
    if arguments.json:
        print(storage.as_json(rows))
    else:
        print("perturbation  protocol   accuracy  seed deviation     effect")
        for row in rows:
            effect = "undefined" if row.effect is None else f"{row.effect:z.3f}"
            numbers = f"{row.accuracy:8.3f}  {row.seed_deviation:14.3f}  {effect:>9}"
            print(f"{row.perturbation:12}  {row.protocol:9}  {numbers}")
    if (row := rows[0]).test_targets_in_training:
        print(
            f"The splits overlap: of {row.test_examples} test examples, {row.test_in_training} "
            f"are also in the training or dev split, and {row.test_targets_in_training} have a "
            "target form that is. The probe may only have remembered those.",
            file=sys.stderr if arguments.json else sys.stdout,
        )

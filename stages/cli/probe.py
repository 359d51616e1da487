"""`cipherlens probe`."""

import os
import sys
from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

from ..fetch.hub import locate
from ..params.compute import Compute
from ..params.probing import Classifier, TaskName
from ..params.reading import convert
from ..probing.probe.perturbations import PERTURBATIONS
from ..probing.task_files import SPLITS, Task, read_task, tasks_under
from ..probing.tasks.sampling import largest_task
from ..probing.trees.treebank import is_conllu, read_treebanks
from ..records import paths, storage
from ..records.probing import Score
from ..runtime.errors import UserError
from ..runtime.files import files_under
from .profiles import pinned
from .workspaces import find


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


def _perturbations(given: list[str], task: Task) -> list[str]:
    """It refuses now one that needs trees, if the task has none."""
    known, names = {name.upper(): name for name in PERTURBATIONS}, []
    for name in given:
        if name.upper() not in known:
            raise UserError(f"unknown perturbation {name!r}; there are {', '.join(PERTURBATIONS)}")
        names.append(known[name.upper()])
        PERTURBATIONS[names[-1]](next(iter(task.values()))[0], "")
    return [name for name in dict.fromkeys(names) if name != "none"]


def _classifier(arguments: Namespace) -> Classifier:
    return Classifier(hidden=0) if arguments.linear else Classifier()


def _one(arguments: Namespace) -> list[Score]:
    task = _task(arguments.path, arguments.task, arguments.seed)
    names = _perturbations(arguments.perturb, task)

    from tqdm import tqdm

    from ..probing.probe.encoder import load_encoder
    from ..probing.probe.experiment import Experiment
    from ..probing.probe.survey import scores

    folder = locate(pinned(arguments.model))
    encoder = load_encoder(folder, Compute(), arguments.layer, arguments.subword)
    experiment = Experiment(task, encoder, _classifier(arguments), arguments.seed)
    found = scores(experiment, names, arguments.protocol)
    return list(tqdm(found, "probe", 1 + len(names), disable=None, leave=False))


def _home() -> Path:
    """Where finished work is kept."""
    if workspace := find(None):
        return workspace / paths.UNITS
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cipherlens"


def _many(arguments: Namespace, tasks: dict[str, Path]) -> dict[str, list[Score]]:
    for path in tasks.values():
        names = _perturbations(arguments.perturb, read_task(path))

    from ..probing.probe import survey
    from ..probing.probe.encoder import encoder_workers
    from ..runtime.units import Unit, complete

    groups = survey.groups(tasks)
    workers = encoder_workers(Compute(), len(groups))
    model = locate(pinned(arguments.model)), arguments.layer, arguments.subword
    shared = *model, _classifier(arguments), Compute(), arguments.seed, names, arguments.protocol
    units = [
        Unit("survey", name, survey.Surveyor(own, *shared, workers), home=_home())
        for name, own in groups.items()
    ]
    complete(units, workers)
    found: dict[str, list[Score]] = {}
    for unit in units:
        found |= storage.read(unit.folder / survey.SCORES, dict[str, list[Score]])
    return {name: found[name] for name in tasks}


def _print_table(found: dict[str, list[Score]]) -> None:
    """A task that is probed alone has no name."""
    width = max(map(len, ["task", *found])) + 2 if any(found) else 0
    print(f"{'task'[:width]:{width}}perturbation  protocol   accuracy  seed deviation     effect")
    for task, rows in found.items():
        for row in rows:
            effect = "undefined" if row.effect is None else f"{row.effect:z.3f}"
            numbers = f"{row.accuracy:8.3f}  {row.seed_deviation:14.3f}  {effect:>9}"
            print(f"{task:{width}}{row.perturbation:12}  {row.protocol:9}  {numbers}")
    for same in zip(*found.values(), strict=True) if len(found) > 1 else []:
        mean = fmean(row.accuracy for row in same)
        print(f"{'mean':{width}}{same[0].perturbation:12}  {same[0].protocol:9}  {mean:8.3f}")


def main(arguments: Namespace) -> None:
    path = arguments.path
    own = [paths.task_table(path), *(path / f"{split}.tsv" for split in SPLITS)]
    tasks = {} if arguments.task or any(map(Path.exists, own)) else tasks_under(path)
    found = _many(arguments, tasks) if tasks else {"": _one(arguments)}
    if arguments.json:
        named = [{"task": name} | asdict(row) for name, rows in found.items() for row in rows]
        print(storage.as_json(named if tasks else found[""]))
    else:
        _print_table(found)
    for name, (row, *_) in found.items():
        if row.test_targets_in_training:
            print(
                f"The splits{f' of {name}' * bool(name)} overlap: of {row.test_examples} test "
                f"examples, {row.test_in_training} are also in the training or dev split, and "
                f"{row.test_targets_in_training} have a target form that is. The probe may only "
                "have remembered those.",
                file=sys.stderr if arguments.json else sys.stdout,
            )

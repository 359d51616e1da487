"""The probing study's tables."""

from collections.abc import Iterator

from claims.probing import STUDY
from stages.params.probing import language_of
from stages.records.contrasts import Contrasts

from .parts import Table
from .subject import Subject
from .wording import interval, name, random_model, shown


def tasks(subject: Subject) -> Table:
    run, rows = subject.run, []
    for task, own in run.contrasts.models.by_task.items():
        scores = ["–" if each.value is None else shown(each.value, 1) for each in own.values()]
        rows.append(
            [task, run.trees[language_of(task)].labels, len(run.tasks[task].labels or ()), *scores]
        )
    header = ["task", "labels", "classes", *map(name, run.contrasts.models.accuracy)]
    return Table("tab-tasks", "Test accuracy in % on each task.", header, rows, words=2)


def agreement(found: Contrasts) -> Table:
    rows = []
    for key, frozen in found.agreement["frozen"].items():
        drops = frozen.drop, found.agreement["retrained"][key].drop
        measured = [interval(drop, 1) if frozen.tasks else "–" for drop in drops]
        rows.append(
            [key, frozen.tasks, frozen.examples, *measured, STUDY["agreement"].get(key, "–")]
        )
    caption = (
        "Points lost by masking a dependent's path as well as the target, on identical examples. "
        "The target is a verb for nsubj (its subject), and a noun for amod (an adjective) and "
        "det (a determiner). The test of nmod (a modifying noun) is made on tasks of one feature."
    )
    header = ["relation", "tasks", "examples", "frozen", "retrained", "published"]
    return Table("tab-agreement", caption, header, rows)


def random_models(found: Contrasts) -> Table:
    drops = {
        (random_model(encoder, fresh), protocol): own
        for encoder, models in found.random_models.items()
        for fresh, model in models.items()
        for protocol, own in (model.drops or {}).items()
    }
    rows = [
        [key, *(shown(own[key].value, 1) for own in drops.values())]
        for key in next(iter(drops.values()), {})
    ]
    header = ["perturbation", *map(", ".join, drops)]
    caption = "Points that each perturbation costs the random models."
    return Table("tab-random", caption, header, rows, (0.16, *(0.84 / len(drops) for _ in drops)))


def tables(subject: Subject) -> Iterator[Table]:
    found = subject.run.contrasts
    yield from (tasks(subject), agreement(found), random_models(found))

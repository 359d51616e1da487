"""The tables of the ready-made tasks."""

from collections.abc import Iterator

from claims.probing import STUDY
from stages.records.contrasts import Survey, TaskGroup

from .parts import Table
from .wording import interval, name, shown

_KINDS = {"feature": "feature", "pos": "part of speech", "language": "language"}


def means(found: Survey) -> Table:
    rows = [
        [name(model), interval(own, 1), shown(theirs, 1) if theirs else "–"]
        for model, own in found.whole.accuracy.items()
        for theirs in [STUDY["accuracy"].get(model)]
    ]
    caption = (
        f"Mean test accuracy in % over {found.whole.tasks} ready-made tasks in "
        f"{found.whole.languages} languages, with 95% intervals over languages. The published "
        f"means are over Ács's {STUDY['tasks']} tasks, and are second-hand."
    )
    return Table("tab-survey", caption, ["model", "measured", "published"], rows)


def _leads(group: TaskGroup) -> dict[str, str]:
    """Of each later encoder over the first."""
    first, *others = [*group.lead] or [""]
    found = {}
    for other in others:
        found[f"{name(other)} − {name(first)}"] = interval(group.lead[other][first], 1)
        found[f"{name(other)} leads on"] = str(group.wins[other][first])
    return found


def tables(found: Survey) -> Iterator[Table]:
    yield means(found)
    for kind, groups in found.by.items():
        rows = [
            [
                key.replace("_", " "),
                group.tasks,
                *(shown(each.value, 1) for each in group.accuracy.values()),
                *_leads(group).values(),
            ]
            for key, group in [*groups.items(), ("all", found.whole)]
        ]
        header = [_KINDS[kind], "tasks", *map(name, found.whole.accuracy), *_leads(found.whole)]
        caption = f"Mean test accuracy in % on the ready-made tasks, by {_KINDS[kind]}."
        yield Table(f"tab-survey-{kind}", caption, header, rows)

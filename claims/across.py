"""Each claim's verdict in every run that tests it: a checkout's own, and its reference runs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from stages.records import paths
from stages.records.reference import commit_of, references
from stages.records.run import Run, load
from stages.records.verdicts import Verdict

from .judge import CLAIMS, judge_all

Cell = TypeVar("Cell")


@dataclass(frozen=True)
class Column:
    name: str
    commit: str | None  # None for results that are held to the present code
    verdicts: dict[str, Verdict]  # of the claims that it tests


@dataclass(frozen=True)
class Row:
    id: str
    headline: bool
    verdicts: list[Verdict | None]  # for each column, None where it is not tested

    @property
    def disputed(self) -> bool:
        return {"reproduced", "not reproduced"} <= set(self.verdicts)

    @property
    def remark(self) -> str:
        if self.disputed:
            return "the runs disagree"
        return "only some decide" * (len(set(self.verdicts) - {None}) > 1)


def _columns(run: Run) -> Iterator[Column]:
    """The run's own, and then one for each experiment that it has analysed."""
    judged, commit = judge_all(run), commit_of(run.root)
    name = run.root.name if commit else judged.profile
    yield Column(name, commit, {claim.id: claim.verdict for claim in judged.claims if claim.judged})
    found: dict[str, dict[str, Verdict]] = {}
    for claim in judged.claims:
        for experiment, own in (claim.by_experiment or {}).items():
            found.setdefault(experiment, {})[claim.id] = own.verdict
    yield from (Column(f"{name}: {key}", commit, found[key]) for key in sorted(found))


def columns(run: Run) -> list[Column]:
    """Empty unless the run has reference runs, or is one of them in a checkout."""
    own = [run]
    if commit_of(run.root) and (home := run.root.resolve().parent).name == paths.REFERENCES.name:
        run = Run(home.parent, ())
        own = [load(run.root)] if (run.root / paths.metrics("claims")).exists() else []
    kept = list(map(load, references(run.root)))
    return [column for each in own + kept for column in _columns(each)] if kept else []


def layout(
    found: list[Column], headline: str, mark: Callable[[Verdict | None], Cell]
) -> list[list[Cell | str]]:
    """The table's cells, under a row of the runs' names. `headline` follows such a claim's id."""
    commits = [(column.commit or "at hand")[:7] for column in found]
    cells: list[list[Cell | str]] = [["made by the commit", *commits, ""]]
    for row in rows(found):
        cells.append([row.id + headline * row.headline, *map(mark, row.verdicts), row.remark])
    return cells


def rows(found: list[Column]) -> list[Row]:
    return [Row(c.id, c.headline, [own.verdicts.get(c.id) for own in found]) for c in CLAIMS]

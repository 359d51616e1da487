"""`cipherlens run`: fetch, run DVC for one study after the other, and say what came out."""

import json
import os
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from claims import comparison_table, table
from claims.comparison import compare
from claims.freshness import current_studies, explain, stale_stages
from claims.judge import judge_all

from ..decipherment.runs import planned
from ..fetch.addresses import checked_mirror, remember_mirror
from ..fetch.check.settings import validate
from ..params.reading import Params, convert
from ..records import paths, storage
from ..records.run import load
from ..records.studies import STAGES, Study
from ..records.verdicts import JudgedClaim
from ..runtime import graph, locks, processes
from ..runtime.errors import UserError
from ..runtime.forecast import forecast
from ..runtime.progress import Progress, duration
from .revisions import keep_unpacked_results, resolve
from .workspaces import enter


def _python(*module: str, listen: Callable[[str], None] = print) -> None:
    # dvc.yaml calls `python`, which must be this one even if its environment is not activated.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    command = [sys.executable, "-m", *module]
    if status := processes.call(command, os.environ | {"PATH": path}, listen):
        sys.exit(status if status > 0 else 128 - status)


def _due(names: list[str]) -> set[str]:
    """The stages that DVC finds changed, and those that read what they write."""
    lines: list[str] = []
    _python("dvc", "status", "--json", listen=lines.append)
    changed, stages = json.loads(lines[-1]), graph.stages()
    due: set[str] = set()
    for name in names:
        written = [out for each in due - {"check"} for out in stages[each].outs]
        if name in changed or any(
            out.is_relative_to(d) for d in stages[name].deps for out in written
        ):
            due.add(name)
    return due


def _plan(studies: list[Study]) -> tuple[Progress, set[str]]:
    names = list(dict.fromkeys(["check", *(name for study in studies for name in STAGES[study])]))
    names += ["claims", "report"] * (len(studies) > 1)
    due, params = _due(names), Params.load()
    if due <= {"check", "claims", "report"}:
        return Progress(names), due
    if (seconds := forecast(validate(params), planned(params))) is None:
        print(f"{len(due)} stages are due. No time has been measured on a GPU or a cluster.")
        return Progress(names), due
    own = {name: seconds.get(name, 0) for name in due}
    print(
        f"{len(due)} of {len(names)} stages are due. On this machine they should take "
        f"{duration(sum(own.values()))}, or less where finished work is kept.",
        flush=True,
    )
    return Progress(names, own), due


def _run_study(study: Study, progress: Progress, due: set[str]) -> list[JudgedClaim]:
    if due:
        _python("dvc", "repro", STAGES[study][-1], listen=progress.tell)
    if stale := stale_stages(Path(), [study]):
        raise UserError(explain(stale))
    last = STAGES[study][-1]
    claims = [claim for claim in judge_all(load(study=study)).claims if claim.stage == last]
    if any(claim.judged for claim in claims):
        print(f"\nThe {study} study:\n{table.rows(claims, table.wants_colour())}\n", flush=True)
    return claims


def _finish_alone(study: Study) -> Path:
    """The verdicts of all that is current, and a report on this study."""
    from report.formats.folder import write_report

    from .report import default_folder

    run = load(study=study)
    current = current_studies(load(), stale_stages(Path())) or run
    storage.write(paths.metrics("claims"), judge_all(current))
    write_report(run, default_folder(run))
    return default_folder(run)


def _compare_with_committed() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            committed = resolve("HEAD", Path(), Path(scratch))
        except UserError:
            return print("There are no committed results to compare with.")
        found = compare([committed, load()], ["committed", "now"])
    print(f"\n{comparison_table.render(found, brief=True)}")


def main(arguments: Namespace) -> None:
    mirror = arguments.mirror and checked_mirror(arguments.mirror)
    enter(arguments.folder)
    alone = arguments.study or convert(Params.load().raw("study", None), Study | None, "study")
    studies = [study for study in STAGES if alone in (None, study)]
    with locks.alone(paths.RUN_LOCK):
        if mirror:
            remember_mirror(Path(), mirror)
        keep_unpacked_results(Path())
        _python("stages.fetch")
        progress, due = _plan(studies)
        claims = [claim for study in studies for claim in _run_study(study, progress, due)]
        if alone:
            folder = _finish_alone(alone)
        else:
            _python("dvc", "repro", listen=progress.tell)
            folder = paths.REPORT.absolute()
    if any(claim.judged for claim in claims):
        print(table.counted(claims))
    else:
        print(f"No claim is judged ({claims[0].reason}).")
    print(f"The report, with what this run substitutes: {folder / 'report.html'}")
    if arguments.compare:
        _compare_with_committed()
    if arguments.strict and (failed := [claim.id for claim in claims if claim.fails]):
        raise UserError(f"a headline claim is not reproduced: {', '.join(failed)}")

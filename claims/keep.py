"""`python -m claims.keep DIR`, in a checkout, keeps that workspace's run under references/."""

import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from stages.fetch.check.settings import sources, validate
from stages.params.data import Local
from stages.records import paths, storage
from stages.records.reference import Reference
from stages.records.run import Run, load
from stages.runtime import errors, graph, inputs
from stages.runtime.errors import UserError
from stages.runtime.files import atomic, files_under
from stages.runtime.git import git
from stages.runtime.sources import Sources

from .freshness import explain, stale_stages
from .recompute import verdict_differences

MOST_BYTES = 5_000_000


def kept_files(run: Run) -> dict[Path, Path]:
    """By their places in the kept run."""
    results = files_under(run.root / paths.RESULTS)
    files = {paths.RESULTS / name: path for name, path in results.items()}
    return files | {paths.PARAMS: run.root / paths.PARAMS}


def _commit(run: Run, checkout: Path) -> str:
    """The checkout's HEAD, if that is the code with which each stage began."""
    if git(checkout, "status", "--porcelain", "--", "stages", str(paths.GRAPH), str(paths.PINS)):
        raise UserError("the checkout's stages have changes that are not committed")
    stages, pins = graph.stages(checkout), paths.PINS.as_posix()
    for name, began in run.provenance.items():
        here = inputs.as_they_stand(stages[name], run.params, Sources(checkout))
        same = replace(began, code=here.code, files=began.files | {pins: here.files[pins]})
        if change := next(inputs.changes(began, same), None):
            raise UserError(f"this commit did not make the run: since `{name}` ran, {change}")
    return git(checkout, "rev-parse", "HEAD").decode().strip()


def _refuse_unfit(run: Run) -> None:
    if stale := stale_stages(run.root, run.studies):
        raise UserError(explain(stale))
    if difference := next(verdict_differences(run), None):
        raise UserError(difference)
    local = [slot for slot, s in sources(validate(run.params)).items() if isinstance(s, Local)]
    local += [model for record in run.provenance.values() for model in record.models]
    if local:
        raise UserError(f"{local[0]} is taken from a local path, so nobody else could rerun this")
    size = sum(path.stat().st_size for path in kept_files(run).values())
    if size > MOST_BYTES:
        raise UserError(f"the run has {size:,} bytes, and {MOST_BYTES:,} is the limit")


def keep(workspace: Path, checkout: Path) -> Path:
    """The run is named after its profile, and replaces one of that name."""
    run = load(workspace)
    _refuse_unfit(run)
    record = Reference(1, _commit(run, checkout))
    if not re.fullmatch(r"\w[\w-]*", name := run.verdicts.profile):
        raise UserError(f"param profile names the run's folder, and {name!r} cannot")
    kept = checkout / paths.REFERENCES / name
    with atomic(kept) as folder:
        for place, path in kept_files(run).items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / place)
        storage.write(folder / paths.REFERENCE, record)
    return kept


def main() -> None:
    if len(sys.argv) != 2:
        raise UserError("name one workspace: python -m claims.keep DIR")
    print(f"The run is kept in {keep(Path(sys.argv[1]), Path())}.")


if __name__ == "__main__":
    errors.run(main)

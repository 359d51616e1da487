"""Whether results/ is what the present code, params, pins, data and models make.

Each stage's own record says what it began with, and dvc.lock says what it wrote. `dvc status` needs
data/ and work/, and minds comments and line ends; this does neither, so it serves a fresh clone.
"""

import hashlib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from stages.params.reading import Params
from stages.records import paths, storage
from stages.records.provenance import Provenance
from stages.records.run import Run
from stages.records.studies import STAGES, Study
from stages.runtime import graph, inputs
from stages.runtime.sources import Sources
from stages.runtime.yaml_files import read_yaml


def locked_stages(root: Path) -> dict[str, Any]:
    return read_yaml(root / paths.DVC_LOCK)["stages"] if (root / paths.DVC_LOCK).exists() else {}


def is_as_locked(root: Path, entry: dict[str, Any]) -> bool:
    """`entry` is a file's, among the deps or outs of dvc.lock."""
    path = root / entry["path"]
    content = inputs.as_committed(path) if path.is_file() else b""
    return hashlib.md5(content, usedforsecurity=False).hexdigest() == entry.get("md5")


def _faults(
    stage: graph.Stage, locked: dict[str, Any], params: Params, sources: Sources
) -> Iterator[str]:
    root, own = sources.root, locked.get(stage.name)
    if own is None or not (root / paths.provenance(stage.name)).exists():
        yield "it has not run"
        return
    if stage.command != own["cmd"]:
        yield "its command changed"
    for out in own["outs"]:
        if Path(out["path"]).is_relative_to(paths.RESULTS) and not is_as_locked(root, out):
            yield f"{out['path']} is missing or is not what it wrote"
    began = storage.read(root / paths.provenance(stage.name), Provenance)
    yield from inputs.changes(began, inputs.as_they_stand(stage, params, sources))
    made = {out["path"]: out.get("md5") for entry in locked.values() for out in entry["outs"]}
    made[paths.DATA.name] = began.data
    read = {dep["path"]: dep.get("md5") for dep in own["deps"]}
    for dep in (dep.as_posix() for dep in stage.deps):
        if dep in made and read.get(dep) != made[dep]:
            yield f"{dep} changed"


def stale_stages(root: Path, studies: Collection[Study] = ()) -> dict[str, str]:
    """For each stage whose results are not current, one reason. `studies` limit it to theirs."""
    theirs = {stage for study in studies for stage in STAGES[study]}
    locked, params, sources = locked_stages(root), Params.load(root), Sources(root)
    found = {
        name: next(_faults(stage, locked, params, sources), None)
        for name, stage in graph.stages(root).items()
        if paths.provenance(name) in stage.outs and (name in theirs or not studies)
    }
    return {name: reason for name, reason in found.items() if reason}


def current_studies(run: Run, stale: dict[str, str]) -> Run | None:
    """The run with only those studies none of whose stages is stale, if there is one."""
    studies = tuple(study for study in run.studies if stale.keys().isdisjoint(STAGES[study]))
    return Run(run.root, studies) if studies else None


def explain(stale: dict[str, str]) -> str:
    reasons = "".join(f"\n  {stage}: {reason}" for stage, reason in stale.items())
    return (
        f"results are missing or stale:{reasons}\n`cipherlens run` makes them again. Should DVC "
        "find nothing to do, use `dvc repro --force`, which keeps all finished work."
    )

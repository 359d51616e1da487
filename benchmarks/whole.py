"""The whole of `dvc repro`, in this checkout's code and in that of a git revision.

The two take turns stage by stage, so that a machine whose speed drifts treats them alike.
"""

import io
import os
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from stages.records import paths
from stages.runtime import graph
from stages.runtime.parallel import cores

_ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}


@dataclass(frozen=True)
class Cost:
    seconds: float = 0
    core_seconds: float = 0
    gigabytes: float = 0  # the peak of all its processes, each shared page counted once

    def __add__(self, other: "Cost") -> "Cost":
        times = self.seconds + other.seconds, self.core_seconds + other.core_seconds
        return Cost(*times, max(self.gigabytes, other.gigabytes))

    def __str__(self) -> str:
        busy = self.core_seconds / (self.seconds * cores() or 1)
        return f"{self.seconds:7.0f} s {busy:4.0%} busy {self.gigabytes:4.1f} GB"


def _python(folder: Path, *arguments: str) -> psutil.Popen:
    command, quiet = [sys.executable, "-m", *arguments], subprocess.PIPE
    return psutil.Popen(
        command, cwd=folder, env=_ENVIRONMENT, stdout=quiet, stderr=subprocess.STDOUT
    )


def _cost(folder: Path, *arguments: str) -> Cost:
    """Of `python -m` with these arguments. What it prints is shown only if it fails."""
    start, before, peak = time.perf_counter(), os.times(), 0
    process = _python(folder, *arguments)
    while process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            said, _ = process.communicate(timeout=2)
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_full_info().pss for each in family))
    if process.returncode:
        sys.exit(said.decode()[-4000:])
    used = sum(os.times()[2:4]) - sum(before[2:4])
    return Cost(time.perf_counter() - start, used, peak / 2**30)


def workspace(revision: str | None, options: list[str]) -> Path:
    """Laid out by that revision's own `init`, or by this checkout's, with its data in place."""
    root, code = paths.BENCHMARKS.absolute() / ("earlier" if revision else "now"), Path()
    shutil.rmtree(root, ignore_errors=True)
    if revision:
        archive = subprocess.check_output(
            ["git", "archive", "--format=zip", "--end-of-options", revision]
        )
        zipfile.ZipFile(io.BytesIO(archive)).extractall(code := root / "code")
    _cost(code, "stages", "init", str(folder := root / "run"), *options)
    shutil.copytree(paths.DATA, folder / paths.DATA)
    _cost(folder, "stages.fetch")
    return folder


def side_by_side(folders: dict[str, Path]) -> None:
    """The last is the one whose share of the first's time is given."""
    totals = dict.fromkeys(folders, Cost())
    print(" " * 9, *(f"{label:>27}" for label in folders))
    for stage in graph.stages():
        row = []
        for label, folder in folders.items():
            has = stage in graph.stages(folder)
            row.append(_cost(folder, "dvc", "repro", stage) if has else Cost())
            totals[label] += row[-1]
        print(f"{stage:9}", *row, flush=True)
    first, *_, last = totals.values()
    print(f"{'all':9}", *totals.values(), f"  {last.seconds / first.seconds:.2f} of the time")


def main(revision: str, options: list[str]) -> None:
    side_by_side({revision: workspace(revision, options), "now": workspace(None, options)})

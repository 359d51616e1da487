"""Finding the workspace that a command is about, and the code that belongs to it."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from ..records import paths
from ..runtime.errors import UserError

PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries the pipeline's files inside the package; a checkout has them beside it.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parent

_WITH_CLAIMS = ("run", "report", "verify", "compare", "explain")
_AS_STAGES = """
import importlib.util, runpy, sys
spec = importlib.util.spec_from_file_location("stages", sys.argv.pop(1) + "/__init__.py")
sys.path.insert(0, sys.argv.pop(1))
sys.modules["stages"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["stages"])
runpy.run_module("stages.__main__", run_name="__main__")
"""


def is_workspace(folder: Path) -> bool:
    marks = (paths.PARAMS, paths.GRAPH, "stages/ciphers.py")
    return all((folder / mark).is_file() for mark in marks)


def _none_at(folder: Path) -> UserError:
    return UserError(f"{folder.absolute()} is not a workspace; `cipherlens init DIR` makes one")


def find(named: Path | None) -> Path | None:
    """The named workspace, or the one that the current folder is in.

    A folder above counts only if it has the same owner, since its code will be run.
    """
    here = Path.cwd()
    if named is None:
        own = (up for up in (here, *here.parents) if up.stat().st_uid == here.stat().st_uid)
        return next(filter(is_workspace, own), None)
    if not is_workspace(named):
        raise _none_at(named)
    return named.absolute()


def enter(named: Path | None) -> None:
    if (root := find(named)) is None:
        raise _none_at(Path())
    os.chdir(root)


def hand_over(arguments: Namespace) -> None:
    """Become the workspace's own copy of the command, if it has the command and this is not it.

    claims/ and report/ import the package as `stages`, so a command that needs them is always run
    under that name.
    """
    command, named = arguments.command, getattr(arguments, "workspace", None)
    if command == "init":
        return
    if folder := getattr(arguments, "folder", None):
        root = folder.absolute() if is_workspace(folder) else find(None)
    else:
        root = find(named)
    package, pipeline, words = PACKAGE, PIPELINE, sys.argv[1:]
    if root and (root / "stages" / "cli" / f"{command}.py").is_file():
        package, pipeline = (root / "stages").resolve(), root
        if named is None and hasattr(arguments, "workspace"):
            words[1:1] = ["--workspace", str(root)]
    if package != PACKAGE or (command in _WITH_CLAIMS and not __name__.startswith("stages.")):
        start = [sys.executable, "-P", "-c", _AS_STAGES, str(package), str(pipeline)]
        os.execv(sys.executable, [*start, *words])

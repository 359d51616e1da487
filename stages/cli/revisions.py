"""The run that a name stands for: a folder, a git revision or a DVC experiment."""

import io
import shutil
import tempfile
import zipfile
from pathlib import Path

from ..records import paths
from ..records.run import Run, load
from ..runtime.errors import UserError
from ..runtime.git import tracks_study, try_git


def _commit(root: Path, name: str) -> str | None:
    named = try_git(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    listing = "--sort=-committerdate", "--format=%(objectname) %(refname)", "refs/exps"
    lines = (try_git(root, "for-each-ref", *listing) or b"").decode().splitlines()
    experiments = [line.split()[0] for line in lines if line.endswith(f"/{name}")]
    return named.decode().strip() if named else next(iter(experiments), None)


def keep_unpacked_results(root: Path) -> None:
    """Without git, the results that came with an archive are kept before a run replaces them."""
    kept, finished = root / paths.UNPACKED, (root / paths.metrics("claims")).exists()
    if finished and not kept.exists() and not tracks_study(root):
        shutil.copytree(root / paths.RESULTS, kept / paths.RESULTS)
        shutil.copyfile(root / paths.PARAMS, kept / paths.PARAMS)


def resolve(name: str, root: Path, scratch: Path) -> Run:
    """A revision is looked up in the repository at `root`, and unpacked under `scratch`."""
    if (Path(name) / paths.PARAMS).exists():
        return load(name)
    if name == "HEAD" and (root / paths.UNPACKED).exists() and not (root / ".git").exists():
        return load(root / paths.UNPACKED)
    if not (commit := _commit(root, name)):
        raise UserError(f"{name} is not a folder with a run, a git revision or a DVC experiment")
    archive = try_git(
        root, "archive", "--format=zip", commit, str(paths.PARAMS), str(paths.RESULTS)
    )
    if archive is None:
        raise UserError(f"{name} holds no results; commit results/, or name two runs to compare")
    folder = Path(tempfile.mkdtemp(dir=scratch))
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return load(folder)

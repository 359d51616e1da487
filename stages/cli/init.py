"""`cipherlens init`."""

import shutil
from argparse import Namespace
from pathlib import Path

from ..fetch.addresses import checked_mirror, remember_mirror
from ..records import paths
from ..runtime.errors import UserError
from ..runtime.git import git
from ..runtime.yaml_files import yaml_text
from .init_params import chosen_params
from .workspaces import PACKAGE, PIPELINE

FILES: tuple[Path | str, ...] = (
    paths.GRAPH,
    paths.PINS,
    "pytest.ini",
    ".dvcignore",
    ".gitattributes",
    ".gitignore",
)
FILES += (".dvc/config", ".dvc/.gitignore", "CITATION.cff", "LICENSE")


def _lay_out(folder: Path, settings: str) -> None:
    unwanted = shutil.ignore_patterns("__pycache__", ".*", "pipeline", "out")
    for name, source in (
        ("stages", PACKAGE),
        ("claims", PIPELINE / "claims"),
        ("report", PIPELINE / "report"),
        ("profiles", PIPELINE / "profiles"),
    ):
        shutil.copytree(source, folder / name, ignore=unwanted, copy_function=shutil.copyfile)
    (folder / ".dvc").mkdir()
    for file in FILES:
        shutil.copyfile(PIPELINE / file, folder / file)
    (folder / paths.PARAMS).write_text(settings, encoding="utf-8")
    (folder / paths.DATA_POINTER).write_text(
        "outs:\n- hash: md5\n  path: data\n"
    )  # DVC fills in the hash
    # `dvc exp` needs a commit to start from.
    author = ["-c", "user.name=cipherlens", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, *author, "commit", "--no-verify", "-m", "Lay out the workspace")


def main(arguments: Namespace) -> None:
    folder = arguments.folder
    existed = folder.exists()
    if existed and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is in use; name a new or empty folder")
    if not shutil.which("git"):
        raise UserError("DVC needs git, which is not installed")
    mirror = arguments.mirror and checked_mirror(arguments.mirror)
    values = chosen_params(arguments)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        _lay_out(folder, yaml_text(values))
        if mirror:
            remember_mirror(folder, mirror)
    except BaseException:
        for path in folder.iterdir() if existed else [folder]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise
    print(f"Laid out {folder} with the profile {values['profile']}. `cipherlens run` runs it.")

"""`cipherlens init`."""

import itertools
import shutil
import subprocess
import tempfile
from argparse import Namespace
from functools import reduce
from pathlib import Path
from typing import Any

import yaml

from .. import params
from ..errors import UserError
from ..lines import read_lines
from ..params.probing import language_of
from ..validate import validate

PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries the pipeline's files inside the package; a checkout has them beside it.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parent
FILES = ("dvc.yaml", "pytest.ini", ".dvcignore", ".gitignore", ".dvc/config", ".dvc/.gitignore")


def profile_params(name: str) -> dict[str, Any]:
    overlays = {path.stem: path for path in sorted((PIPELINE / "profiles").glob("*.yaml"))}
    if name != "small" and name not in overlays:
        raise UserError(f"unknown profile {name!r}; there are small, {', '.join(overlays)}")
    base = params.read(PIPELINE / params.PARAMS)
    return base if name == "small" else params.overlay(base, params.read(overlays[name]))


def _local(pairs: list[tuple[str, str]]) -> dict[str, dict[str, Any]]:
    sources: dict[str, dict[str, Any]] = {}
    for language, name in pairs:
        path = Path(name).expanduser().absolute()
        if not path.is_dir() and not any(itertools.islice(read_lines(path), 1000)):
            raise UserError(f"{path} is empty")
        sources.setdefault(language, {"kind": "local", "paths": []})["paths"].append(str(path))
    return sources


def chosen_params(arguments: Namespace) -> dict[str, Any]:
    values = profile_params(arguments.profile)
    data, tasks, game = values["data"], values["tasks"], values["probe"]["nine_players"]
    corpora, treebanks = _local(arguments.corpus), _local(arguments.treebank)
    data["treebanks"] = data["treebanks"] | treebanks
    if corpora:
        values["languages"], data["text"], data["evaluation_text"] = list(corpora), corpora, {}
        values["annotate"]["nametag"] = {}  # a user's own text goes to no third party unasked
        tasks["names"] = [
            name for name in tasks["names"] if language_of(name) in corpora | treebanks
        ]
        game["tasks"] = [name for name in game["tasks"] if name in tasks["names"]]
    for name, text in arguments.set:
        try:
            change = yaml.safe_load(text)
        except yaml.YAMLError as error:
            raise UserError(f"the value of --set {name} is not valid YAML: {error}") from None
        *parents, last = name.split(".")
        try:
            reduce(lambda inner, part: inner.setdefault(part, {}), parents, values)[last] = change
        except (AttributeError, TypeError):
            raise UserError(f"--set {name}: {'.'.join(parents)} is not a mapping") from None
    return values


def _lay_out(folder: Path, settings: str) -> None:
    unwanted = shutil.ignore_patterns("__pycache__", "pipeline", "out")
    for name, source in (
        ("stages", PACKAGE),
        ("claims", PIPELINE / "claims"),
        ("report", PIPELINE / "report"),
    ):
        shutil.copytree(source, folder / name, ignore=unwanted, copy_function=shutil.copyfile)
    (folder / ".dvc").mkdir()
    for name in FILES:
        shutil.copyfile(PIPELINE / name, folder / name)
    (folder / params.PARAMS).write_text(settings, encoding="utf-8")
    (folder / "data.dvc").write_text("outs:\n- hash: md5\n  path: data\n")  # DVC fills in the hash
    # `dvc exp` needs a commit to start from.
    author = ["-c", "user.name=cipherlens", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (
        ["init"],
        ["add", "."],
        [*author, "commit", "--no-verify", "-m", "Lay out the workspace"],
    ):
        done = subprocess.run(["git", *command], cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise UserError(f"git failed in {folder}: {done.stderr.strip()}")


def main(arguments: Namespace) -> None:
    folder = arguments.folder
    existed = folder.exists()
    if existed and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is in use; name a new or empty folder")
    if not shutil.which("git"):
        raise UserError("DVC needs git, which is not installed")
    values = chosen_params(arguments)
    settings = yaml.safe_dump(values, sort_keys=False, allow_unicode=True, default_flow_style=None)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".yaml") as trial:
        trial.write(settings)
        trial.flush()
        validate(Path(trial.name))
    folder.mkdir(parents=True, exist_ok=True)
    try:
        _lay_out(folder, settings)
    except BaseException:
        for path in folder.iterdir() if existed else [folder]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise
    print(f"Laid out {folder} with the profile {values['profile']}. `cipherlens run` runs it.")

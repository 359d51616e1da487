"""Folders for unfinished work, kept outside DVC's outputs, which DVC deletes before a rerun."""

import hashlib
import shutil
from pathlib import Path

import yaml

STATE = Path("work/.resume")


def state_folder(stage: str) -> Path:
    """The folder where a stage keeps its progress, named by a hash of all that the stage reads.

    That is the stage's `deps` and `params` in dvc.yaml, so progress made with other code, data or
    params is never picked up. Such progress stays on disk until the stage next finishes.
    """
    entry = yaml.safe_load(Path("dvc.yaml").read_bytes())["stages"][stage]
    params = yaml.safe_load(Path("params.yaml").read_bytes())
    values = {}
    for name in entry["params"]:
        value = params
        for part in name.split("."):
            value = value[part]
        values[name] = value
    digest = hashlib.sha256(yaml.safe_dump(values).encode())
    for dep in map(Path, entry["deps"]):
        for path in sorted(dep.rglob("*")) if dep.is_dir() else [dep]:
            if path.is_file() and "__pycache__" not in path.parts:
                with path.open("rb") as file:
                    digest.update(bytes(path) + hashlib.file_digest(file, "sha256").digest())
    folder = STATE / stage / digest.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def clear(stage: str) -> None:
    """Drop a stage's progress, once its outputs are safe."""
    shutil.rmtree(STATE / stage, ignore_errors=True)

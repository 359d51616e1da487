"""Whether results/ is what dvc.lock says that the present code and params made.

`dvc status` needs data/ and work/; this needs neither, so it serves a fresh clone.
"""

import hashlib
import json
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import yaml


def dvc_hash(path: Path) -> str | None:
    if path.is_file():
        return hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()
    if not path.is_dir():
        return None
    files = {
        file.relative_to(path).as_posix(): file
        for file in path.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    listing = [{"md5": dvc_hash(files[name]), "relpath": name} for name in sorted(files)]
    return hashlib.md5(json.dumps(listing).encode(), usedforsecurity=False).hexdigest() + ".dir"


def _faults(root: Path, stage: dict, locked: dict | None, made: dict[str, str]) -> Iterator[str]:
    if locked is None:
        yield "it has never run"
        return
    if stage["cmd"] != locked["cmd"]:
        yield "its command changed"
    recorded = {dep["path"]: dep["md5"] for dep in locked["deps"]}
    for dep in stage["deps"]:
        if dep not in recorded:
            yield f"it now reads {dep}"
        elif Path(dep).parts[0] != "data" and recorded[dep] != (
            made.get(dep) or dvc_hash(root / dep)
        ):
            yield f"{dep} changed"
    params, used = yaml.safe_load((root / "params.yaml").read_bytes()), locked.get("params", {})
    for name in stage.get("params", []):
        now = reduce(lambda values, part: values.get(part, {}), name.split("."), params)
        if now != used.get("params.yaml", {}).get(name):
            yield f"param {name} changed"
    for out in locked["outs"]:
        if Path(out["path"]).parts[0] == "results" and out["md5"] != dvc_hash(root / out["path"]):
            yield f"{out['path']} is missing or is not what it wrote"


def stale_stages(root: Path) -> dict[str, str]:
    """For each stage that must run again, one reason."""
    stages = yaml.safe_load((root / "dvc.yaml").read_bytes())["stages"]
    lock = root / "dvc.lock"
    locked = yaml.safe_load(lock.read_bytes())["stages"] if lock.exists() else {}
    made = {out["path"]: out["md5"] for entry in locked.values() for out in entry["outs"]}
    del stages["check"]  # it makes no result
    found = {
        name: next(_faults(root, stage, locked.get(name), made), None)
        for name, stage in stages.items()
    }
    return {name: reason for name, reason in found.items() if reason}

"""A stage's inputs as they stand. They are taken when it begins, and compared ever after."""

import hashlib
import platform
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..fetch import receipts
from ..params.reading import Params
from ..records import paths
from ..records.provenance import Provenance
from .files import files_under, path_hash
from .graph import Stage
from .release import VERSION
from .sources import OURS, Sources, fingerprint
from .yaml_files import read_yaml


def as_committed(path: Path) -> bytes:
    """A file's bytes, less the carriage returns that a checkout on Windows adds to text."""
    content = path.read_bytes()
    return content if b"\0" in content[:8000] else content.replace(b"\r\n", b"\n")


def pins(root: Path) -> list[str]:
    lines = (root / paths.PINS).read_text(encoding="utf-8-sig").splitlines()
    return sorted(filter(None, (line.partition("#")[0].strip() for line in lines)))


def _file_hash(root: Path, path: Path) -> str:
    if not (root / path).exists():
        return "missing"
    if path == paths.PINS:
        content = "\n".join(pins(root)).encode()
    elif path.suffix == ".yaml":
        content = ascii(read_yaml(root / path)).encode()
    else:
        content = as_committed(root / path)
    return hashlib.sha256(content).hexdigest()[:16]


def _model_names(value: Any) -> Iterator[str]:
    """In the params, a mapping with a `name` is a model."""
    if isinstance(value, dict):
        if isinstance(value.get("name"), str):
            yield value["name"]
        for inner in value.values():
            yield from _model_names(inner)


def local_models(values: dict[str, Any], root: Path = Path()) -> dict[str, str]:
    """The hash of each model that these params take from a folder."""
    folders = {name: root / Path(name).expanduser() for name in _model_names(values) if name}
    return {name: path_hash(folder) for name, folder in folders.items() if folder.is_dir()}


def data_hash(root: Path) -> str | None:
    """DVC's hash of data/, which it brings up to date before any stage runs."""
    path = root / paths.DATA_POINTER
    return read_yaml(path)["outs"][0].get("md5") if path.exists() else None


def as_they_stand(stage: Stage, params: Params, sources: Sources) -> Provenance:
    """What is in work/ is left to DVC, which locks it while a stage runs."""
    root, listed = sources.root, []
    for dep in stage.deps:
        if dep.parts[0] not in (paths.WORK.name, paths.DATA.name):
            inside = files_under(root / dep) if (root / dep).is_dir() else [""]
            listed += [dep / name for name in inside]
    code = {*sources.files(stage.module), *(path for path in listed if path.name == "__init__.py")}
    # Beside its code a package holds prose and templates, which change no number.
    files = [p for p in listed if p.parts[0] not in OURS or p.is_relative_to(paths.PUBLISHED)]
    values = {name: params.raw(name, None) for name in stage.params}
    reads_data = paths.DATA in stage.deps
    return Provenance(
        format=1,
        params=values,
        code={
            path.as_posix(): fingerprint(statements)
            for path in sorted(code)
            if (root / path).exists() and (statements := sources.statements(path))
        },
        files={path.as_posix(): _file_hash(root, path) for path in files if path != paths.PARAMS},
        data=data_hash(root) if reads_data else None,
        sources=receipts.hashes(root) if reads_data else {},
        models=local_models(values, root) if reads_data else {},
    )


def installed_versions(stage: Stage, sources: Sources) -> dict[str, str]:
    return {"cipherlens": VERSION, "python": platform.python_version()} | sources.versions(
        stage.module
    )


def changes(then: Provenance, now: Provenance) -> Iterator[str]:
    """A clone has no data/, and need not have a model's folder: what is absent has not changed."""
    pointer = str(paths.DATA_POINTER)
    for label, old, new in (
        ("param ", then.params, now.params),
        ("", then.code, now.code),
        ("", then.files, now.files),
        ("", {pointer: then.data}, {pointer: now.data}),
        ("data/", then.sources, now.sources or then.sources),
        ("the model in ", then.models, then.models | now.models),
    ):
        for name in old | new:
            if old.get(name) != new.get(name):
                yield f"{label}{name} changed"

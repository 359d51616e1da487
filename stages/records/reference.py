"""references/NAME/: the params and results of a run that is too long to repeat at each change."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..runtime.files import files_under
from . import paths, storage


@dataclass(frozen=True)
class Reference:
    """reference.json."""

    format: Literal[1]
    commit: str  # whose code made the run


def commit_of(folder: Path) -> str | None:
    """None unless the folder is a reference run."""
    path = folder / paths.REFERENCE
    return storage.read(path, Reference).commit if path.exists() else None


def references(root: Path) -> list[Path]:
    return sorted(path.parent for path in root.glob(f"{paths.REFERENCES}/[!.]*/{paths.REFERENCE}"))


def reference_files(root: Path) -> list[Path]:
    """Those of all reference runs."""
    return [
        path
        for kept in references(root)
        for path in [
            kept / paths.PARAMS,
            kept / paths.REFERENCE,
            *files_under(kept / paths.RESULTS).values(),
        ]
    ]

"""results/provenance/<stage>.json: what a stage read, as it stood when the stage began."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Provenance:
    format: Literal[1]
    params: dict[str, Any]  # by the names that dvc.yaml lists
    code: dict[str, str]  # a fingerprint of each source file, comments and docstrings aside
    files: dict[str, str]  # a hash of each other file that it read from git
    data: str | None  # the hash in data.dvc
    sources: dict[str, str]  # the SHA-256 of each folder of data/
    models: dict[str, str]  # the SHA-256 of each model that it took from a folder
    versions: dict[str, str] = field(default_factory=dict)  # of Python and the packages it used
    units: list[str] = field(default_factory=list)  # the folders of kept work that it drew on

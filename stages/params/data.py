"""The `data` section: where each folder of data/ comes from."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from . import Name, Rule

# Of what lands in data/: a file's SHA-256, or for several files that of their `sha256sum` listing.
Sha256 = Annotated[str, Rule("64 hex digits", re.compile(r"[0-9a-f]{64}").fullmatch)]
Package = Annotated[
    str, Rule("a package name", re.compile(r"[A-Za-z0-9][\w.+-]*( ?==[\w.]+)?").fullmatch)
]
Address = Annotated[str, Rule("an http or https address", re.compile(r"https?://.+").fullmatch)]


@dataclass(frozen=True)
class Debian:
    kind: Literal["debian"]
    files: dict[Package, list[str]]  # by package, how the path of each file ends
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Conda:
    kind: Literal["conda"]
    package: Package  # on conda-forge
    path: str = "site-packages/*/*/config.cfg"  # the folder of this file is taken
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Pypi:
    kind: Literal["pypi"]
    package: Package
    path: str = "*/*/config.cfg"
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Url:
    kind: Literal["url"]
    urls: list[Address]
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Local:
    kind: Literal["local"]
    paths: list[str]  # files, or folders whose contents are taken
    sha256: Sha256 | None = None


Source = Debian | Conda | Pypi | Url | Local


@dataclass(frozen=True)
class Data:
    langid: Source
    text: dict[Name, Source]
    parsers: dict[Name, Source]
    evaluation_text: dict[Name, Source] = field(default_factory=dict)
    treebanks: dict[Name, Source] = field(default_factory=dict)
    word_vectors: dict[Name, Source] = field(default_factory=dict)

"""The `data` section: where each folder of data/ comes from."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator, Discriminator

from .rules import Name, Section, rule

# Of what lands in data/: a file's SHA-256, or for several files that of their `sha256sum` listing.
Sha256 = Annotated[str, rule("64 hex digits", re.compile(r"[0-9a-f]{64}").fullmatch)]
Package = Annotated[
    str, rule("a package name", re.compile(r"[A-Za-z0-9][\w.+-]*( ?==[\w.]+)?").fullmatch)
]
Address = Annotated[str, rule("an http or https address", re.compile(r"https?://.+").fullmatch)]


Format = Literal["lines", "jsonl", "csv", "tsv", "prose", "fortune", "passages"]


def _by_pattern(value: object) -> object:
    return {"*": value} if isinstance(value, str) else value


@dataclass(frozen=True, kw_only=True)
class Readable(Section):
    """How a source of text is read. Neither changes what is fetched."""

    # One for all files, or by a pattern of the file's name. Without it a file's own looks decide.
    format: Annotated[dict[str, Format] | None, BeforeValidator(_by_pattern)] = None
    field: str | int | None = None  # of each record: its name, or its column from 1


@dataclass(frozen=True)
class Debian(Readable):
    kind: Literal["debian"]
    files: dict[Package, list[str]]  # by package, how the path of each file ends
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Conda(Readable):
    kind: Literal["conda"]
    package: Package  # on conda-forge
    path: str = "site-packages/*/*/config.cfg"  # the folder of this file is taken
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Pypi(Readable):
    kind: Literal["pypi"]
    package: Package
    path: str = "*/*/config.cfg"
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Url(Readable):
    kind: Literal["url"]
    urls: list[Address]  # `{a,b}` in one stands for an address with each
    sha256: Sha256 | None = None


@dataclass(frozen=True)
class Local(Readable):
    kind: Literal["local"]
    paths: list[str]  # files, or folders whose contents are taken
    sha256: Sha256 | None = None


Source = Annotated[Debian | Conda | Pypi | Url | Local, Discriminator("kind")]


@dataclass(frozen=True)
class Data(Section):
    langid: Source
    text: dict[Name, Source]
    parsers: dict[Name, Source]
    evaluation_text: dict[Name, Source] = field(default_factory=dict)
    treebanks: dict[Name, Source] = field(default_factory=dict)
    word_vectors: dict[Name, Source] = field(default_factory=dict)
    # Collections of ready-made probing tasks, each task a folder named TASK/LANGUAGE.
    ready_tasks: dict[Name, Source] = field(default_factory=dict)

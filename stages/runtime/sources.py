"""Fingerprints of source code: what it does, whatever its comments, docstrings and layout."""

import ast
import hashlib
import re
import sys
from collections.abc import Collection, Iterator, Mapping
from copy import copy
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from pathlib import Path

from .errors import UserError

_PACKAGE = Path(__file__).parent.parent  # stages/, which is installed as cipherlens/
ROOT = _PACKAGE.parent  # the workspace whose code this is
OURS = ("stages", "claims", "report")

# The packages that do the arithmetic for those that the code imports.
_ENGINES = {
    "jiwer": ["rapidfuzz"],
    "spacy": ["blis", "thinc"],
    "spacy-udpipe": ["ufal-udpipe"],
    "transformers": ["sentencepiece", "tokenizers"],
}
_IDLE = {"tqdm", "requests", "huggingface_hub"}  # they show progress and move bytes

Entries = Mapping[str, Collection[str]]  # by the name of a top-level dict, the keys that are used


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _plain(node: object) -> object:
    """A tree as nested lists that are the same under each Python, which `ast.dump` is not."""
    if isinstance(node, ast.JoinedStr):
        return ["f", *(_plain(part) for part in node.values if getattr(part, "value", 0) != "")]
    if isinstance(node, ast.AST):
        fields = [(name, _plain(value)) for name, value in ast.iter_fields(node)]
        return [type(node).__name__, *(field for field in fields if field[1] not in ([], "None"))]
    if isinstance(node, list):
        return [_plain(item) for item in node if not _is_docstring(item)]
    return ascii(node)


@cache
def _digest(statement: ast.stmt) -> bytes:
    return repr(_plain(statement)).encode()


def fingerprint(statements: list[ast.stmt]) -> str:
    return hashlib.sha256(b"".join(map(_digest, statements))).hexdigest()[:16]


@cache
def _parse(source: bytes, path: Path) -> list[ast.stmt]:
    try:
        return [node for node in ast.parse(source).body if not _is_docstring(node)]
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None


@cache
def _imported(statement: ast.stmt, package: tuple[str, ...]) -> list[str]:
    """Dotted names, the relative ones resolved. Some name what is in a module, not a module."""
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = ".".join([*base, *filter(None, [node.module])])
            names += [f"{module}.{alias.name}" for alias in node.names]
    return names


@cache
def _mentioned(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    return (
        {node.id for node in nodes if isinstance(node, ast.Name)}
        | {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        | {node.name for node in nodes if isinstance(node, ast.alias)}
    )


def _defined(statement: ast.stmt) -> str | None:
    """The name that a statement defines, if that is sure to be all that it does."""
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            marks = [ast.unparse(decorator) for decorator in statement.decorator_list]
            return statement.name if all(mark.startswith("dataclass") for mark in marks) else None
        case ast.Assign(targets=[ast.Name(id=name)]):
            return None if any(isinstance(n, ast.Call) for n in ast.walk(statement)) else name
    return None


def _narrowed(statement: ast.stmt, entries: Entries) -> Iterator[ast.stmt]:
    """The statement without the entries that are not used."""

    def unused(table: str, key: ast.expr | None) -> bool:
        return isinstance(key, ast.Constant) and key.value not in entries[table]

    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Dict() as table) if name in entries:
            pairs = [
                p for p in zip(table.keys, table.values, strict=True) if not unused(name, p[0])
            ]
            statement = copy(statement)
            statement.value = ast.Dict([key for key, _ in pairs], [value for _, value in pairs])
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name), slice=key)]):
            if name in entries and unused(name, key):
                return
    yield statement


class Sources:
    """A workspace's code. Each file is read once, so it stands as it did when first asked for."""

    def __init__(self, root: Path = ROOT) -> None:
        self.root = root
        self._read: dict[Path, list[ast.stmt]] = {}

    def _file(self, path: Path) -> Path:
        running = self.root == ROOT and path.is_relative_to("stages")
        return _PACKAGE / path.relative_to("stages") if running else self.root / path

    def statements(self, path: Path) -> list[ast.stmt]:
        if path not in self._read:
            self._read[path] = _parse(self._file(path).read_bytes(), path)
        return self._read[path]

    def imports(self, path: Path) -> list[str]:
        return [name for each in self.statements(path) for name in _imported(each, path.parts[:-1])]

    def files(self, module: str) -> list[Path]:
        """Our files that importing `module` can run, each `__init__.py` too, but not runtime/."""
        found: set[Path] = set()
        seen: set[Path] = set()
        left = [re.sub(r"^cipherlens\b", "stages", module)]
        while left:
            parts = left.pop().split(".")
            if parts[0] not in OURS or parts[:2] == ["stages", "runtime"]:
                continue
            for stem in {Path(*parts[:end]) for end in range(1, len(parts) + 1)} - seen:
                seen.add(stem)
                for path in (stem / "__init__.py", stem.with_suffix(".py")):
                    if self._file(path).is_file():
                        found.add(path)
                        left += self.imports(path)
        return sorted(found)

    def reached(self, module: str, name: str, entries: Entries) -> str:
        """A fingerprint of the code that `name` in `module` can run.

        A top-level definition is left out if nothing that is kept mentions its name, and so is an
        entry that `entries` does not list. So a cipher that is added retrains no other.
        """
        parts = [
            (None if path.name == "__init__.py" else _defined(narrow), narrow)
            for path in self.files(module)
            for statement in self.statements(path)
            for narrow in _narrowed(statement, entries)
        ]
        used: set[str | None] = {None, name}
        while True:
            kept = [statement for defined, statement in parts if defined in used]
            if not (new := set().union(*map(_mentioned, kept)) - used):
                return fingerprint(kept)
            used |= new

    def versions(self, module: str) -> dict[str, str]:
        """Of the installed packages that the module's code computes with."""
        names = {name.partition(".")[0] for f in self.files(module) for name in self.imports(f)}
        packages = {
            package.lower().replace("_", "-")
            for name in names - {*OURS, *sys.stdlib_module_names, *_IDLE}
            for package in _owners().get(name, [])
        }
        packages.update(*(_ENGINES.get(package, []) for package in list(packages)))
        return {package: _version(package) for package in sorted(packages)}


_owners = cache(packages_distributions)


@cache
def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "not installed"


AT_START = Sources()  # a stage fills it before its imports, so it holds the code that really runs

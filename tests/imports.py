"""The source files that a stage runs, found by following its imports."""

import ast
from pathlib import Path


def _file(root, module):
    path = root.joinpath(*module.split("."))
    return next((p for p in (path / "__init__.py", path.with_suffix(".py")) if p.is_file()), None)


def imported(root, path):
    """The dotted names that a file imports, relative ones resolved."""
    package = path.relative_to(root).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = ".".join([*base, *filter(None, [node.module])])
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def source_files(root, module):
    left = [_file(root, "stages.start"), _file(root, module)]
    found = set()
    while left:
        if (path := left.pop()) and path not in found:
            found.add(path)
            left += [_file(root, name) for name in imported(root, path)]
    return {path.relative_to(root) for path in found}


def source_deps(root, module):
    """As dvc.yaml lists them: a stage's own package as a folder, and no file without code."""
    own = Path(*module.split(".")[:2])
    files = [
        p for p in source_files(root, module) if len(ast.parse((root / p).read_bytes()).body) > 1
    ]
    whole = module.startswith("stages.") and (root / own).is_dir()
    shared = sorted(p.as_posix() for p in files if not (whole and p.is_relative_to(own)))
    return [own.as_posix()] * whole + shared

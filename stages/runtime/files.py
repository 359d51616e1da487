"""Writing files so that a reader finds them whole or not at all, and listing and hashing them."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from .errors import UserError

_LITTER = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path to make a file or folder at; it becomes `path` only on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield scratch
        if path.is_dir():
            shutil.rmtree(path)
        scratch.replace(path)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


def require_disk(folder: Path, needed: int, what: str) -> None:
    """Refuse work for which the folder's disk has too few bytes free."""
    folder.mkdir(exist_ok=True)
    if (free := shutil.disk_usage(folder).free) < needed:
        raise UserError(
            f"{what} need {needed / 1e9:.2f} GB more, but the disk that holds {folder}/ has "
            f"{free / 1e9:.2f} GB free"
        )


def link_or_copy(source: str | Path, target: str | Path) -> None:
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target)
    except OSError:  # some mounted file systems have no links
        shutil.copyfile(source, target)


def files_under(folder: Path) -> dict[str, Path]:
    """By name within the folder, in order. Hidden files and a desktop's litter are left out."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): folder / name
        for name in names
        if not any(part.startswith(".") or part in _LITTER for part in name.parts)
    }


@cache
def _sha256(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sha256(path: Path) -> str:
    """A process reads a file again only if it has changed."""
    stat = path.stat()
    return _sha256(path.absolute(), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


def content_hash(files: dict[str, Path]) -> str:
    """One file's SHA-256, or for several that of their `sha256sum` listing, sorted by name."""
    if len(files) == 1:
        return sha256(*files.values())
    listing = "".join(f"{sha256(files[name])}  {name}\n" for name in sorted(files))
    return hashlib.sha256(listing.encode()).hexdigest()


def path_hash(path: Path) -> str:
    return content_hash(files_under(path)) if path.is_dir() else sha256(path)

"""Getting one source's files and putting them into data/, whole and checked or not at all."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from ..params.data import Conda, Debian, Local, Pypi, Source, Url
from ..records import paths
from ..runtime import locks
from ..runtime.errors import UserError
from ..runtime.files import atomic, content_hash, files_under, require_disk
from . import addresses, receipts
from .registries import unpack_conda, unpack_debian, unpack_pypi


def check_addresses(wanted: dict[str, Source]) -> None:
    """Try each address that is due, so that the last one cannot fail after hours of the others."""
    due = [
        url
        for slot, source in wanted.items()
        if isinstance(source, Url) and not receipts.intact(slot, source)
        for url in addresses.expanded(source)
    ]
    require_disk(
        paths.WORK, 2 * sum(map(addresses.size, due)), "the downloads and DVC's copy of them"
    )


def _only(folder: Path, pattern: str, package: str) -> Path:
    found = [path for path in folder.glob(pattern) if not path.is_symlink()]
    if len(found) != 1:
        raise UserError(f"{package} holds {len(found)} files that match {pattern}, not one")
    return found[0]


def refuse_enclosing(source: Path, workspace: Path) -> None:
    """Such a source would be copied into itself, and double at each run."""
    source, workspace = source.resolve(), workspace.resolve()
    if workspace.is_relative_to(source) or source in (
        workspace / paths.DATA,
        workspace / paths.WORK,
    ):
        raise UserError(
            f"the folder {source} holds the workspace or its files; name your own files, or a "
            "folder that holds nothing else"
        )


def _by_name(given: list[Path]) -> dict[str, Path]:
    """Beside other paths a folder keeps its name, since two treebanks each have a README."""
    files: dict[str, Path] = {}
    for path in given:
        if not path.exists():
            raise UserError(f"{path} does not exist")
        refuse_enclosing(path, Path())
        inside = files_under(path) if path.is_dir() else {path.name: path}
        if path.is_dir() and len(given) > 1:
            inside = {f"{path.resolve().name}/{name}": file for name, file in inside.items()}
        if twice := files.keys() & inside:
            raise UserError(f"two files of one source are named {min(twice)}; rename one")
        files |= inside
    return files


def _gather(source: Source, scratch: Path) -> dict[str, Path]:
    """The source's files, by the name that each gets in data/."""
    match source:
        case Debian():
            return {
                f"{package}-{Path(name).name}.prose": _only(
                    unpack_debian(package, scratch), f"**/{name}", package
                )
                for package, names in source.files.items()
                for name in names
            }
        case Conda() | Pypi():
            unpack = unpack_conda if isinstance(source, Conda) else unpack_pypi
            folder = unpack(source.package, Path(tempfile.mkdtemp(dir=scratch)) / "package")
            return files_under(_only(folder, source.path, source.package).parent)
        case Url():
            return addresses.files_of(source, scratch)
        case Local():
            return _by_name([Path(path).expanduser() for path in source.paths])


def _up_to_date(slot: str, source: Source, scratch: Path) -> bool:
    if not receipts.intact(slot, source):
        return False
    if isinstance(source, Local) and all(Path(p).expanduser().exists() for p in source.paths):
        return content_hash(_gather(source, scratch)) == receipts.recorded(slot, source)
    return True


def set_aside(slot: str) -> None:
    """Move a folder out of data/ rather than delete it: it may hold a user's only copy."""
    if (paths.DATA / slot).exists():
        paths.REPLACED.mkdir(parents=True, exist_ok=True)
        aside = tempfile.mkdtemp(prefix=f"{slot.replace('/', '-')}-", dir=paths.REPLACED)
        shutil.move(paths.DATA / slot, aside)
        print(f"What data/{slot} held is now in {os.path.relpath(aside)}", file=sys.stderr)


def fetch(slot: str, source: Source, scratch: Path) -> None:
    """Fill data/<slot>. A download without a pin is held to the hash of its first fetch."""
    if _up_to_date(slot, source, scratch):
        return
    with locks.alone(paths.DATA_LOCK):  # a stage that is running may be reading data/
        _replace(slot, source, scratch)


def _replace(slot: str, source: Source, scratch: Path) -> None:
    print(f"Fetching data/{slot}", file=sys.stderr)
    files = _gather(source, scratch)
    if not files:
        raise UserError(f"the source of data/{slot} has no files")
    sha256 = content_hash(files)
    pin = source.sha256 or (None if isinstance(source, Local) else receipts.recorded(slot, source))
    if pin not in (None, sha256):
        raise UserError(
            f"wrong hash for data/{slot}: expected {pin}, got {sha256}. Nothing was written. If "
            f"you mean to use these files, set data.{slot.replace('/', '.')}.sha256 to the latter."
        )
    with atomic(paths.DATA / slot) as folder:
        for name, path in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (shutil.move if isinstance(source, Url) else shutil.copyfile)(path, folder / name)
        set_aside(slot)
    receipts.record(slot, source, sha256)


def fetch_all(wanted: dict[str, Source]) -> None:
    paths.WORK.mkdir(exist_ok=True)  # on the disk of data/, since a download may be large
    with tempfile.TemporaryDirectory(prefix=".fetch-", dir=paths.WORK) as scratch:
        for slot, source in wanted.items():
            fetch(slot, source, Path(scratch).absolute())

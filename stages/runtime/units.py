"""Units of work that are kept when finished, each under a key made of all that it reads.

The work is a callable dataclass, and its fields are all that it is given. So the key is those
fields, with a file's content for each path, the code that the class can reach, and the versions
of the packages that this code imports. A field with `compare=False` is left out.
"""

import dataclasses
import hashlib
import json
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..records import paths
from .errors import UserError
from .files import atomic, files_under, path_hash, sha256
from .parallel import parallel_map
from .sources import AT_START, Entries, Sources

Work = Callable[[Path], None]  # fills a folder, and may go on from what a stopped call left there
Call = Callable[[], None]

FINISHED = ".finished.json"  # the hash of each file, written last

used: list[str] = []  # the units that this process's stage draws on, for its provenance


def _content(value: Any) -> Any:
    if isinstance(value, Path):
        return path_hash(value)
    if dataclasses.is_dataclass(value):
        fields = [field.name for field in dataclasses.fields(value) if field.compare]
        return {name: getattr(value, name) for name in fields}
    from pandas.util import hash_pandas_object

    rows = hash_pandas_object(value, index=False).to_numpy().tobytes()
    return [list(value.columns), hashlib.sha256(rows).hexdigest()]


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=_content, sort_keys=True).encode()).hexdigest()


class Unit:
    def __init__(
        self,
        kind: str,
        name: str,
        work: Work,
        entries: Entries | None = None,
        home: Path = paths.UNITS,
    ) -> None:
        self.name, self.work, self.entries = name, work, entries or {}
        self.inputs, self.code = _hash(work), self._code(AT_START)
        key = _hash([self.inputs, self.code, AT_START.versions(type(work).__module__)])
        self.folder = home / kind / f"{name}-{key[:16]}"
        used.append(self.folder.as_posix())

    def _code(self, sources: Sources) -> str:
        return sources.reached(type(self.work).__module__, type(self.work).__name__, self.entries)

    def _listing(self) -> str:
        return json.dumps({name: sha256(path) for name, path in files_under(self.folder).items()})

    def finished(self) -> bool:
        """A unit whose files have changed since it finished is deleted."""
        if not (self.folder / FINISHED).exists():
            return False
        if (self.folder / FINISHED).read_text() != self._listing():
            shutil.rmtree(self.folder)
        return self.folder.exists()

    def run(self, spread: Callable[[Call], None] = lambda call: call()) -> None:
        """`spread` may make the call in several processes."""
        if (self.folder / FINISHED).exists():
            return
        changed = f"what {self.name} reads was changed during the run; run again"
        # A Slurm job or a spawned process imports the code anew, perhaps days after the key.
        if (self.inputs, self.code) != (_hash(self.work), self._code(Sources())):
            raise UserError(changed)
        self.folder.mkdir(parents=True, exist_ok=True)
        spread(partial(self.work, self.folder))
        if self.inputs != _hash(self.work):
            shutil.rmtree(self.folder)
            raise UserError(changed)
        with atomic(self.folder / FINISHED) as scratch:
            scratch.write_text(self._listing())


def unfinished(units: Sequence[Unit]) -> list[Unit]:
    """Those that are left to do. It says how many are not."""
    left = [unit for unit in units if not unit.finished()]
    if len(left) < len(units):
        kind, kept = units[0].folder.parent.name, len(units) - len(left)
        print(f"{kind}: {kept} of {len(units)} units are kept from earlier runs", file=sys.stderr)
    return left


def complete(units: Iterable[Unit], workers: int) -> None:
    """Finish every unit, a process to each."""
    if left := unfinished(list(units)):
        done = parallel_map(Unit.run, left, workers)
        list(tqdm(done, left[0].folder.parent.name, len(left), unit=" units", delay=2))

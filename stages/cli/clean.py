"""`cipherlens clean`."""

import shutil
from argparse import Namespace
from pathlib import Path

from ..records import paths, storage
from ..records.provenance import Provenance
from ..runtime import locks
from ..runtime.units import FINISHED
from .workspaces import enter


def main(arguments: Namespace) -> None:
    """A stopped run's unfinished units stay, since the next run goes on from them."""
    enter(arguments.folder)
    with locks.alone(paths.RUN_LOCK), locks.alone(paths.DATA_LOCK):
        records = Path().glob(str(paths.provenance("[!.]*")))
        used = {Path(unit) for path in records for unit in storage.read(path, Provenance).units}
        old = [
            folder
            for folder in paths.UNITS.glob("*/*/")
            if arguments.all or (folder not in used and (folder / FINISHED).exists())
        ]
        size = sum(path.stat().st_size for folder in old for path in folder.rglob("*"))
        for folder in old:
            shutil.rmtree(folder)
    print(f"Deleted {len(old)} units of kept work, {size / 1e6:,.0f} MB.")

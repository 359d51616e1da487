"""`cipherlens compare`."""

import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from claims.comparison import compare
from claims.comparison_table import render

from ..records import storage
from ..records.run import load
from .revisions import resolve
from .workspaces import find


def main(arguments: Namespace) -> None:
    """One name is held against the working results, and no name stands for HEAD."""
    root, names = find(None) or Path(), arguments.runs or ["HEAD"]
    with tempfile.TemporaryDirectory() as scratch:
        runs = [resolve(name, root, Path(scratch)) for name in names]
        if len(runs) == 1:
            runs, names = [*runs, load(root)], [*names, "working"]
        found = compare(runs, names)
        print(storage.as_json(found) if arguments.json else render(found, arguments.brief))
        if len(runs) > 2 and found.params:
            from report.exhibits.sweep import write_sweep

            if write_sweep(runs, found.params, arguments.plot):
                print(f"CER against those params: {arguments.plot.absolute()}", file=sys.stderr)
    if found.headline_differs:
        sys.exit(1)

"""`cipherlens report`."""

import sys
from argparse import Namespace
from pathlib import Path

from claims.freshness import stale_stages
from report.formats.bundle import write_bundle
from report.formats.folder import write_report

from ..records import paths
from ..records.run import Run, load
from .workspaces import find, is_workspace


def default_folder(run: Run) -> Path:
    """One study's report stands in a folder of its own."""
    return run.root / paths.REPORT / (run.studies[0] if len(run.studies) == 1 else "")


def main(arguments: Namespace) -> None:
    run = load(arguments.folder or find(None) or Path(), arguments.study)
    checkable = is_workspace(run.root) and run.has_evidence
    if checkable and (stale := stale_stages(run.root, run.studies)):
        why, *_ = stale.values()
        print(f"The report describes the last run, though since then {why}.", file=sys.stderr)
    folder = arguments.out or default_folder(run)
    write_report(run, folder)
    print(f"The report: {(folder / 'report.html').absolute()}")
    for archive in write_bundle(run, folder) if arguments.bundle else []:
        print(f"An archive: {archive.absolute()}")

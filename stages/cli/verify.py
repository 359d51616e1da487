"""`cipherlens verify`."""

import itertools
from argparse import Namespace
from pathlib import Path

from claims import recompute

from ..records.run import load
from ..runtime.errors import UserError
from .workspaces import find

_SHOWN = 200


def main(arguments: Namespace) -> None:
    run = load(arguments.folder or find(None) or Path())
    if not run.has_evidence:
        raise UserError(
            "these results are of release 0.1.0, which kept too little evidence to recompute them"
        )
    parts = [recompute.quick_differences(run, study) for study in run.studies]
    parts += [recompute.analysis_differences(run)] * ("cipher" in run.studies)
    parts += [recompute.verdict_differences(run)]
    found = list(itertools.chain(*parts))
    if found:
        print("\n".join(found[:_SHOWN]))
        more = f"; the first {_SHOWN} are shown" * (len(found) > _SHOWN)
        raise UserError(f"{len(found):,} stored values do not follow from the evidence{more}")
    print(
        f"Every metric and verdict of the {' and the '.join(run.studies)} study follows from "
        "the evidence."
    )

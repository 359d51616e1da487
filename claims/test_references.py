"""A reference run is never stale, and its verdicts are findings. But it must hold together."""

from pathlib import Path

import pytest

from stages.records.reference import references
from stages.records.run import load

from .recompute import quick_differences, verdict_differences

# With none, as in a new workspace, there is no test to skip.
if KEPT := references(Path(__file__).parent.parent):

    @pytest.mark.parametrize("folder", KEPT, ids=lambda folder: folder.name)
    def test_a_reference_run_follows_from_its_evidence(folder):
        run = load(folder)
        found = [line for study in run.studies for line in quick_differences(run, study)]
        if found := [*found, *verdict_differences(run)]:
            pytest.fail("\n".join(found[:20]), pytrace=False)

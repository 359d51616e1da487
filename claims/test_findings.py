"""A headline claim must be reproduced. Any other that is not shows as an expected failure."""

import pytest

from stages.records.studies import STAGES

from .freshness import explain
from .judge import CLAIMS
from .recompute import quick_differences, verdict_differences


def require_current(stale, stages):
    if own := {stage: stale[stage] for stage in stages if stage in stale}:
        pytest.fail(explain(own), pytrace=False)


@pytest.mark.parametrize("study", STAGES)
def test_means_correlations_and_accuracies_follow_from_the_evidence(study, run):
    if study not in run.studies:
        pytest.fail(f"the {study} study has not run", pytrace=False)
    if differences := list(quick_differences(run, study)):
        pytest.fail("\n".join(differences[:20]), pytrace=False)


def test_the_recorded_verdicts_follow_from_the_metrics(run, stale):
    require_current(stale, stale)
    assert list(verdict_differences(run)) == []


def test_a_headline_claim_is_judged(judged):
    headlines = [claim for claim in judged.claims if claim.headline]
    if not any(claim.judged for claim in headlines):
        pytest.fail(f"no headline claim was judged: {headlines[0].reason}", pytrace=False)


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: f"{claim.study}-{claim.id}")
def test_claim(claim, judged, stale):
    require_current(stale, STAGES[claim.study])
    found = judged[claim.id]
    if found.fails:
        pytest.fail(f"{found.verdict}, {found.reason}: {found.measured}", pytrace=False)
    if found.verdict == "inconclusive":
        pytest.skip(found.reason)
    if found.verdict == "not reproduced":
        pytest.xfail(f"{found.reason}: {found.measured}")

"""A headline claim must be reproduced. Any other that is not shows as an expected failure."""

from pathlib import Path

import pytest

from stages.files import read_json

from .judge import CLAIMS


def test_the_recorded_verdicts_follow_from_the_metrics(judged):
    assert read_json(Path(__file__).parent.parent / "results/claims.json") == judged


@pytest.mark.parametrize("name", [claim.id for claim in CLAIMS])
def test_claim(name, judged):
    claim = next(claim for claim in judged["claims"] if claim["id"] == name)
    if claim["measured"] == "not run":
        pytest.skip(claim["reason"])
    if not claim["headline"] and claim["verdict"] == "inconclusive":
        pytest.skip(claim["reason"])
    if not claim["headline"] and claim["verdict"] == "not reproduced":
        pytest.xfail(f"{claim['reason']}: {claim['measured']}")
    assert claim["verdict"] == "reproduced", f"{claim['reason']}: {claim['measured']}"

from pathlib import Path

import pytest

from .freshness import stale_stages
from .judge import judge_all
from .table import render

ROOT = Path(__file__).parent.parent
JUDGED = pytest.StashKey()


@pytest.fixture(scope="session")
def judged(pytestconfig):
    if stale := stale_stages(ROOT):
        reasons = "".join(f"\n  {stage}: {reason}" for stage, reason in stale.items())
        pytest.fail(f"Results are missing or stale. `dvc repro` reruns:{reasons}", pytrace=False)
    pytestconfig.stash[JUDGED] = judge_all(ROOT)
    return pytestconfig.stash[JUDGED]


def pytest_terminal_summary(terminalreporter, config):
    if JUDGED in config.stash:
        terminalreporter.section("claims")
        terminalreporter.line(render(config.stash[JUDGED]))

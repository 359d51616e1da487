from pathlib import Path

import pytest

from stages.records.run import load
from stages.runtime.errors import UserError
from stages.runtime.inputs import pins

from .across import columns
from .freshness import current_studies, explain, stale_stages
from .judge import judge_all
from .table import render, render_across

ROOT = Path(__file__).parent.parent
JUDGED = pytest.StashKey()
ACROSS = pytest.StashKey()
UNPINNED = pytest.StashKey()


def _or_fail(make):
    try:
        return make()
    except UserError as error:
        message = str(error)
    pytest.fail(message, pytrace=False)


@pytest.fixture(scope="session")
def stale():
    return _or_fail(lambda: stale_stages(ROOT))


@pytest.fixture(scope="session")
def run(pytestconfig):
    found = _or_fail(lambda: load(ROOT))
    pinned = dict(line.split("==") for line in pins(ROOT) if "==" in line)
    pytestconfig.stash[UNPINNED] = {
        f"{name} {version} (pinned: {pinned[name]})"
        for record in _or_fail(lambda: found.provenance).values()
        for name, version in record.versions.items()
        if version.partition("+")[0] != pinned.get(name, version.partition("+")[0])
    }
    return found


@pytest.fixture(scope="session")
def judged(run, stale, pytestconfig):
    """The verdicts on each study whose results are current."""
    if not (current := current_studies(run, stale)):
        pytest.fail(explain(stale), pytrace=False)
    pytestconfig.stash[JUDGED] = _or_fail(lambda: judge_all(current))
    pytestconfig.stash[ACROSS] = _or_fail(lambda: columns(current))
    return pytestconfig.stash[JUDGED]


def pytest_terminal_summary(terminalreporter, config):
    if JUDGED in config.stash:
        terminalreporter.section("claims")
        terminalreporter.line(render(config.stash[JUDGED], terminalreporter.hasmarkup))
    if across := config.stash.get(ACROSS, None):
        terminalreporter.section("claims in every run")
        terminalreporter.line(render_across(across))
    if unpinned := config.stash.get(UNPINNED, None):
        terminalreporter.line(f"These results were made with {', '.join(sorted(unpinned))}.")

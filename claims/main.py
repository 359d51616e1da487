"""Stage `claims`: write the verdicts, and the figures that `dvc metrics show` lists."""

from pathlib import Path

from stages.params.reading import Params
from stages.records import paths, storage
from stages.records.run import load
from stages.runtime.errors import UserError

from .freshness import explain, stale_stages
from .judge import judge_all, summary


def main(_: Params) -> None:
    """An input that changed between two stages of one run shows only now."""
    stale = stale_stages(Path())
    stale.pop("claims", None)
    if stale:
        raise UserError(explain(stale))
    run = load()
    judged = judge_all(run)
    storage.write(paths.metrics("claims"), judged)
    storage.write(paths.SUMMARY, summary(run, judged))

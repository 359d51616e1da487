"""Write results/contrasts.json."""

from pathlib import Path

import pandas as pd

from .. import params
from ..files import read_json, write_json
from ..params.probing import Contrasts
from .scores import Scores
from .summaries import Summaries

FORMAT = 1


def main() -> None:
    settings = params.section("contrasts", Contrasts)
    correct = pd.read_parquet("work/probe/correct.parquet")
    tasks, encoders = list(correct.task.unique()), read_json(Path("results/probe.json"))["encoders"]
    metrics = {"format": FORMAT, "tasks": tasks, "encoders": encoders}
    if tasks and encoders:
        scores = Scores(correct, settings.resamples, params.seed())
        relations = pd.read_parquet("work/probe/relations.parquet")
        metrics |= Summaries(
            scores, relations, tasks, encoders, settings.fewest_examples
        ).everything()
    write_json(Path("results/contrasts.json"), metrics)

"""Write work/annotate/<language>.parquet, a row for each evaluation sentence."""

from pathlib import Path

import pandas as pd

from .. import params, prepared, resume
from ..files import atomic, write_json
from ..hub import locate
from ..params.annotate import Annotate
from ..params.compute import Compute
from .properties import properties
from .readings import Reader


def main() -> None:
    settings, compute = params.section("annotate", Annotate), params.section("compute", Compute)
    state = resume.state_folder("annotate")
    reader = Reader(locate(settings.language_model), compute, settings.nametag, state)
    sentences = {
        language: pd.DataFrame(
            {
                "original": prepared.sentences(language, "evaluation", "original"),
                "text": prepared.sentences(language, "evaluation"),
            }
        )
        for language in params.languages()
    }
    medians = {}
    with atomic(Path("work/annotate")) as folder:
        folder.mkdir()
        for language, readings in reader.read(sentences).items():
            table = properties(readings)
            table.to_parquet(folder / f"{language}.parquet")
            medians[language] = {
                name: None if column.isna().all() else column.median()
                for name, column in table.items()
            }
    write_json(Path("results/annotate.json"), {"median": medians})
    resume.clear("annotate")

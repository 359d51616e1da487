"""Write the evidence of each evaluation sentence's properties."""

import pandas as pd

from ..fetch.hub import locate
from ..params.annotate import Annotate
from ..params.compute import Compute
from ..params.reading import Params
from ..records import paths, storage
from ..records.sentences import Annotation
from ..runtime.errors import UserError
from ..runtime.units import Unit, complete
from .properties import properties
from .readings import READINGS, Reading, joined, passes


def defined_properties(readings: pd.DataFrame, language: str, leave_out: list[str]) -> pd.DataFrame:
    table = properties(readings).drop(columns=leave_out)
    table = table.replace([float("inf"), -float("inf")], float("nan"))
    if undefined := table.columns[table.isna().all()].tolist():
        raise UserError(
            f"the property {undefined[0]} is undefined for every {language} sentence. Mend what "
            f"measures it, or analyse without it: annotate.leave_out=[{undefined[0]}]"
        )
    return table


def main(params: Params) -> None:
    settings, compute = params.get("annotate", Annotate), params.get("compute", Compute)
    model = locate(settings.language_model)
    wholes = [
        Reading(
            language,
            storage.read_table(paths.sentences(language, "evaluation")),
            paths.PARSERS / language,
            model,
            settings.nametag.get(language),
            compute,
        )
        for language in params.languages
    ]
    found = []
    for parts in passes(wholes):
        units = [Unit("annotate", type(part).__name__.lower(), part) for part in parts]
        complete({unit.folder: unit for unit in units}.values(), parts[0].workers)
        found.append([storage.read_table(unit.folder / READINGS) for unit in units])

    languages = [whole.language for whole in wholes for _ in whole.sentences.index]
    tables = {
        language: defined_properties(own.reset_index(drop=True), language, settings.leave_out)
        for language, own in joined(found).groupby(pd.Series(languages), sort=False)
    }
    evidence = pd.concat(tables, names=["language", "sentence"]).reset_index()
    storage.write_table(paths.PROPERTIES, evidence)
    medians = {language: table.median().to_dict() for language, table in tables.items()}
    storage.write(paths.metrics("annotate"), Annotation(medians))

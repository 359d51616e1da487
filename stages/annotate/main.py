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
from .readings import READINGS, Reading, in_chunks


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
    parts = in_chunks(wholes)
    units = [Unit("annotate", f"{part.language}-{part.sentences.index[0]}", part) for part in parts]
    complete(units, parts[0].workers)

    tables = {}
    for language in params.languages:
        own = (unit for unit, part in zip(units, parts, strict=True) if part.language == language)
        readings = pd.concat(
            (storage.read_table(u.folder / READINGS) for u in own), ignore_index=True
        )
        tables[language] = defined_properties(readings, language, settings.leave_out)
    evidence = pd.concat(tables, names=["language", "sentence"]).reset_index()
    storage.write_table(paths.PROPERTIES, evidence)
    medians = {language: table.median().to_dict() for language, table in tables.items()}
    storage.write(paths.metrics("annotate"), Annotation(medians))

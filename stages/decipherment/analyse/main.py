"""Write the cipher study's metrics, and the SHAP values that the report draws."""

from dataclasses import astuple
from pathlib import Path

from ...params.reading import Params
from ...records import paths, storage
from ...records.analysis import Cell
from ...runtime.parallel import worker_count
from ...runtime.units import Unit, complete
from .cells import CELL, SHAP
from .questions import questions
from .study import GIGABYTES, Study


def main(params: Params) -> None:
    study = Study.read(Path(), params)
    analysts = study.analysts()
    units = [Unit("analyse", "-".join(map(str, astuple(each.id))), each) for each in analysts]
    complete(units, worker_count(len(units), GIGABYTES))

    shap = [storage.read_table(unit.folder / SHAP) for unit in units]
    storage.write_table(paths.SHAP_VALUES, study.drawn(analysts, shap))
    cells = [storage.read(unit.folder / CELL, Cell) for unit in units]
    storage.write(paths.metrics("analyse"), study.analysis(analysts, cells))
    storage.write(paths.QUESTIONS, questions(Path(), study))

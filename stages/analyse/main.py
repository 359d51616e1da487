"""Write results/analyse.json, the per-sentence table beside it, and SHAP values for the report."""

from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from .. import params
from ..bootstrap import estimate, number
from ..files import write_json, write_parquet
from ..parallel import cores, parallel_map
from ..params.analyse import Analyse
from ..params.prepare import Prepare
from ..runs import MAIN, Run, planned
from .cells import Analyst, Cell, read_properties
from .correlations import detectable, mark_significant

FORMAT = 1
_MOST_WORKERS = 16


def run_cells(run: Run) -> list[Cell]:
    path = Path("work/decode", f"{run.name}.parquet")
    table = pd.read_parquet(path, columns=["checkpoint", "step"], use_threads=False)
    steps = table.groupby("checkpoint").step.first()
    labels = {"solver": "transformer", "cipher": run.cipher, "language": run.language}
    return [
        Cell(
            labels | {"seed": run.seed, "checkpoint": at, "step": step},
            path,
            at,
            at == 1,
            at == len(steps),
        )
        for at, step in steps.to_dict().items()
    ]


def classical_cells(runs: list[Run], seed: int) -> list[Cell]:
    cells = []
    for run in runs:
        path = Path("work/classical", f"{run.cipher}-{run.language}.parquet")
        if run.seed == seed and path.exists():
            labels = {"solver": "classical", "cipher": run.cipher, "language": run.language}
            cells.append(Cell(labels | {"seed": seed, "checkpoint": 0, "step": 0}, path, None))
    return cells


def last_error(run: Run, analyst: Analyst) -> dict[str, Any]:
    cell = run_cells(run)[-1]
    cer = cell.read("cer").cer.to_numpy()
    return run.labels | {
        "step": cell.labels["step"],
        "cer": estimate(analyst.weights(len(cer)) @ cer),
    }


def main() -> None:
    settings, seed, runs = params.section("analyse", Analyse), params.seed(), planned()
    analyst = Analyst(settings, seed, params.section("prepare", Prepare).cut_at)
    main_runs = [run for run in runs if run.experiment == MAIN]
    cells = [cell for run in main_runs for cell in run_cells(run)] + classical_cells(
        main_runs, seed
    )
    analysed = parallel_map(analyst, cells, min(cores(), _MOST_WORKERS))

    found, shap = [], []
    errors_by_language: dict[str, dict[str, Any]] = {name: {} for name in params.languages()}
    for cell, (metrics, cer, values) in zip(
        tqdm(cells, "analyse", unit=" cells"), analysed, strict=True
    ):
        found.append(metrics)
        if cell.labels["seed"] == seed:
            column = "cer {solver} {cipher} {checkpoint}".format(**cell.labels)
            errors_by_language[cell.labels["language"]][column] = cer
            shap.append(values.assign(**cell.labels))
    properties = {language: read_properties(language) for language in errors_by_language}
    size = len(cer)

    families: dict[tuple[str, int], list[dict[str, Any]]] = {}
    for metrics in found:
        family = families.setdefault((metrics["solver"], metrics["seed"]), [])
        family += metrics["correlations"].values()
    for family in families.values():
        mark_significant(family, size, settings.alpha)
    tests = len(families["transformer", seed])

    sentences = pd.concat(
        table.assign(**errors_by_language[language]).astype("float32").assign(language=language)
        for language, table in properties.items()
    )
    write_parquet(Path("results/sentences.parquet"), sentences.reset_index(names="sentence"))
    write_parquet(Path("work/analyse/shap.parquet"), pd.concat(shap))
    summary = {
        "format": FORMAT,
        "seed": seed,
        "sentences": size,
        "held_out": "a 90/10 split" if size >= settings.holdout_from else f"{settings.folds} folds",
        "alpha": settings.alpha,
        "tests": tests,
        "detectable_r": number(detectable(size, settings.alpha, tests)),
        "cells": found,
        "experiments": [last_error(run, analyst) for run in runs if run.experiment != MAIN],
    }
    write_json(Path("results/analyse.json"), summary)

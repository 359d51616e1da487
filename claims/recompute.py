"""Working the metrics out again from the evidence, and naming each that differs."""

import json
import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from stages.params.probing import ContrastParams
from stages.probing.contrasts.summaries import contrasts
from stages.records import paths, storage
from stages.records.decipherment import RunId
from stages.records.reference import commit_of
from stages.records.run import Run
from stages.records.studies import Study
from stages.runtime.parallel import parallel_map, worker_count

from .judge import judge_all, summary

TOLERANCE = 1e-5  # relative or absolute: the metrics are stored to six digits

_RUN = ["experiment", "cipher", "language", "seed"]
_CELL = ["solver", "cipher", "language", "seed", "checkpoint"]


def _plain(record: object) -> Any:
    return json.loads(storage.as_json(record))


def _label(item: Any, at: int) -> str:
    if isinstance(item, dict) and item.keys() >= {*_CELL}:
        return " ".join(str(item[key]) for key in _CELL)
    return item["id"] if isinstance(item, dict) and "id" in item else str(at)


def differences(name: str, stored: Any, found: Any) -> Iterator[str]:
    """Between two values of JSON. `name` says where they stand."""
    if isinstance(stored, dict) and isinstance(found, dict):
        for key in stored | found:
            yield from differences(f"{name} {key}", stored.get(key), found.get(key))
    elif isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        for at, pair in enumerate(zip(stored, found, strict=True)):
            yield from differences(f"{name} [{_label(pair[0], at)}]", *pair)
    elif isinstance(stored, int | float) and isinstance(found, int | float):
        if not math.isclose(stored, found, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            yield f"{name}: {stored} is stored, and {found:.6g} is recomputed"
    elif stored != found:
        yield f"{name}: {str(stored)[:60]} is stored, and {str(found)[:60]} is recomputed"


def _means(run: Run) -> Iterator[str]:
    """The small files of the stages that run the models."""
    medians = run.properties.drop(columns="sentence").groupby("language").median().T.to_dict()
    yield from differences(str(paths.metrics("annotate")), run.annotation.median, medians)

    first = run.errors[run.errors.draw == 0]
    curves = {
        RunId(*labels).name: rows.groupby("step").cer.mean()
        for labels, rows in first[first.solver == "transformer"].groupby(_RUN)
    }
    yield from differences(
        str(paths.metrics("decode")),
        {
            name: {"first_cer": d.first_cer, "last_cer": d.last_cer}
            for name, d in run.decoding.items()
        },
        {name: {"first_cer": c.iloc[0], "last_cer": c.iloc[-1]} for name, c in curves.items()},
    )
    plotted = pd.read_csv(run.root / paths.CER_CURVES).groupby("run")
    yield from differences(
        str(paths.CER_CURVES),
        {name: rows.set_index("step").cer.to_dict() for name, rows in plotted},
        {name: curve.to_dict() for name, curve in curves.items()},
    )
    columns = ["cer", "key_found", "key_only_cer"]
    yield from differences(
        str(paths.metrics("classical")),
        {name: {key: asdict(own)[key] for key in columns} for name, own in run.classical.items()},
        {
            "-".join(pair): rows[columns].astype(float).mean().to_dict()
            for pair, rows in first[first.solver == "classical"].groupby(["cipher", "language"])
        },
    )


def _means_and_correlations(run: Run) -> Iterator[str]:
    """By pandas alone, so this is also a check on the stage's own code."""
    main = run.errors[(run.errors.draw == 0) & (run.errors.experiment == "main")]
    found = {}
    for labels, rows in main.groupby(_CELL):
        x = run.properties[run.properties.language == labels[2]].set_index("sentence")
        x, y = x.drop(columns="language").astype(float), rows.set_index("sentence").cer
        with np.errstate(invalid="ignore", divide="ignore"):
            r = x.fillna(x.median()).corrwith(y).where((x.nunique() > 1) & (y.nunique() > 1))
        defined = {name: None if np.isnan(value) else value for name, value in r.items()}
        found[f"[{' '.join(map(str, labels))}]"] = {"cer": y.mean(), "correlations": defined}
    stored = {
        f"[{_label(asdict(cell), 0)}]": {
            "cer": cell.cer.value,
            "correlations": {name: r.value for name, r in cell.correlations.items()},
        }
        for cell in run.analysis.cells
    }
    yield from differences(f"{paths.metrics('analyse')} cells", stored, found)


def quick_differences(run: Run, study: Study) -> Iterator[str]:
    """In all that needs no predictor to be fitted."""
    if study == "cipher":
        yield from _means(run)
        yield from _means_and_correlations(run)
    else:
        found = contrasts(run.root, run.params.get("contrasts", ContrastParams), run.params.seed)
        yield from differences(
            str(paths.metrics("contrasts")), _plain(run.contrasts), _plain(found)
        )


def analysis_differences(run: Run) -> Iterator[str]:
    """In the whole analysis, its predictors fitted anew. No kept work is used."""
    from tqdm import tqdm

    from stages.decipherment.analyse import study
    from stages.decipherment.analyse.cells import Analyst
    from stages.decipherment.analyse.questions import questions

    whole = study.Study.read(run.root, run.params)
    analysts = whole.analysts()
    done = parallel_map(Analyst.analyse, analysts, worker_count(len(analysts), study.GIGABYTES))
    cells, shap = zip(*tqdm(done, "verify", len(analysts), disable=None, leave=False), strict=True)
    found = whole.analysis(analysts, list(cells))
    yield from differences(str(paths.metrics("analyse")), _plain(run.analysis), _plain(found))
    answers = questions(run.root, whole)
    yield from differences(str(paths.QUESTIONS), _plain(run.questions), _plain(answers))
    drawn = storage.read_table(run.root / paths.SHAP_VALUES), whole.drawn(analysts, list(shap))
    yield from differences(str(paths.SHAP_VALUES), *(table.to_dict("list") for table in drawn))


def _outcomes(claim: dict[str, Any]) -> dict[str, Any]:
    """Its verdicts and measures without their wording."""
    found = {"verdict": claim["verdict"], "measure": claim["measure"]}
    repeats = {f"seed {each['seed']}": each for each in claim.get("by_seed", [])}
    repeats |= claim.get("by_experiment", {})
    return found | {name: _outcomes(each) for name, each in repeats.items()}


def verdict_differences(run: Run) -> Iterator[str]:
    judged = judge_all(run)
    both = [_plain(run.verdicts), _plain(judged)]
    if commit_of(run.root):  # since it was made, claims may have been added or reworded
        known = {claim.id for claim in run.verdicts.claims}
        both = [{c["id"]: _outcomes(c) for c in own["claims"] if c["id"] in known} for own in both]
    yield from differences(str(paths.metrics("claims")), *both)
    if len(run.studies) > 1 and (run.root / paths.SUMMARY).exists():
        stored = storage.read(run.root / paths.SUMMARY, dict[str, Any])
        yield from differences(str(paths.SUMMARY), stored, summary(run, judged))

"""The counterparts of the thesis's tables, and those of the controls."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from claims.cipher import THESIS, published_best
from stages import prepared

from .exhibits import Table
from .markup import code
from .results import Cell, Results, best, best_r2, interval, name, shown


def _run(cell: Cell) -> str:
    return f"{name(cell['cipher'])}, {cell['language']}"


def _published(cell: Cell, group: str = "last_cer") -> str:
    value = THESIS[group].get(cell["cipher"], {}).get(cell["language"])
    return "–" if value is None else shown(value)


def data(results: Results) -> Table:
    counts = results.json("prepare")
    rows: list[list[Any]] = [["read", *(f"{own['read']:,}" for own in counts.values())]]
    for group in ("dropped", "kept"):
        for key in counts[results.languages[0]][group]:
            rows.append([f"{group}: {key}", *(f"{own[group][key]:,}" for own in counts.values())])
    caption = "Sentences read, dropped by each filter, and kept in each split."
    return Table("tab-data", caption, ["sentences", *map(name, counts)], rows)


def last_checkpoints(results: Results) -> Table:
    rows = []
    for cell in results.lasts():
        known = cell["language"] in THESIS["regression"].get(cell["cipher"], {})
        theirs = shown(published_best(cell["cipher"], cell["language"]), 3) if known else "–"
        measures = interval(cell["cer"], 3), _published(cell), interval(best_r2(cell), 3), theirs
        rows.append([_run(cell), *measures, interval(best(cell["shap"]), 3)])
    header = ["run", "CER", "published", "best R²", "published", "largest mean |SHAP|"]
    return Table("tab-last", "The last checkpoint of each run, with 95% intervals.", header, rows)


def regression(results: Results, cipher: str, language: str) -> Table:
    theirs, rows = THESIS["regression"].get(cipher, {}).get(language, {}), []
    cells = results.cells(cipher, language)
    for cell in cells:
        scores = [
            (each["mae"]["value"], each["r2"]["value"]) for each in cell["predictors"].values()
        ]
        epoch = 40 * cell["checkpoint"] / len(cells)
        lines = [(f"step {cell['step']}", scores, interval(best_r2(cell)))]
        lines += [(f"thesis, epoch {epoch:.0f}", theirs[epoch], "")] if epoch in theirs else []
        for label, pairs, top in lines:
            rows.append([label, *(f"{shown(mae, 3)} / {shown(r2)}" for mae, r2 in pairs), top])
    caption = (
        f"MAE / R² of predicting CER on {name(cipher)} in {name(language)}. Below a checkpoint "
        "stands the thesis's of the same number, where it has one (Tables 4.1, 4.2 and A.1–A.3)."
    )
    header = ["checkpoint", *cells[0]["predictors"], "best R²"]
    return Table(f"tab-regression-{cipher}-{language}", caption, header, rows)


def samples(results: Results) -> Table:
    rows: list[list[Any]] = []
    for language in results.languages:
        original = prepared.sentences(language, "evaluation", "original", results.root)[0]
        rows.append([f"{name(language)} sentence", original, ""])
        for cipher in results.ciphers:
            paths = {"Transformer": f"decode/{results.run_name(cipher, language)}"}
            if results.cells(cipher, language, "classical"):
                paths["classical"] = f"classical/{cipher}-{language}"
            for solver, path in paths.items():
                first = [("sentence", "==", 0), ("draw", "==", 0)]
                row = pd.read_parquet(
                    results.root / "work" / f"{path}.parquet", filters=first
                ).iloc[-1]
                if solver == "Transformer":
                    rows.append([name(cipher), code(row.ciphertext), ""])
                rows.append([f"→ {solver}", code(row.output), shown(row.cer)])
    caption = "The first evaluation sentence of each language, its ciphertexts and decipherments."
    return Table("tab-samples", caption, ["", "text", "CER"], rows, (0.17, 0.76, 0.07))


def ceiling(results: Results) -> Table:
    rows = []
    for cell in results.lasts() + results.lasts("classical"):
        if found := cell.get("ceiling"):
            share, r2 = found["share"], best_r2(cell)["value"]
            sure = r2 is not None and (share["low"] or 0) > 0
            others = (shown(best(found[key])["value"]) for key in ("r2_of_mean", "r2_with_noise"))
            reached = shown(r2 / share["value"]) if sure else "–"
            rows.append(
                [name(cell["solver"]), _run(cell), interval(share), shown(r2), reached, *others]
            )
    header = ["solver", "run", "ceiling", "best R²", "R² / ceiling", "R² of mean", "R² with noise"]
    caption = (
        "The noise ceiling, with its 95% interval, beside the best R²: on one draw, on the mean "
        "over draws, and with the number of noised characters as a further feature. The ratio is "
        "left out where the ceiling's interval reaches zero."
    )
    return Table("tab-ceiling", caption, header, rows, words=2)


def classical(results: Results) -> Table:
    rows, means = [], results.json("classical")
    for cell in results.lasts("classical"):
        pair = cell["cipher"], cell["language"]
        own, model = means["-".join(pair)], results.cells(*pair)[-1]["cer"]["value"]
        sizes = [abs(r["value"]) for r in cell["correlations"].values() if r["value"] is not None]
        errors = shown(own["key_only_cer"], 3), interval(cell["cer"], 3), shown(model, 3)
        rows.append(
            [
                _run(cell),
                f"{own['key_found']:.1%}",
                *errors,
                _published(cell),
                shown(max(sizes, default=None)),
            ]
        )
    header = ["run", "keys found", "key alone", "classical", "Transformer", "thesis", "largest |r|"]
    caption = (
        "CER with the right key alone, of the classical solver, of this Transformer, and of the "
        "thesis's ByT5 on its own sentences; and the classical solver's largest correlation."
    )
    return Table("tab-classical", caption, header, rows)


def length_artefact(results: Results) -> Table:
    rows = []
    for cell in (results.cells(*pair)[0] for pair in results.pairs):
        found = cell["length_artefact"]
        controls = (
            found[key] for key in ("unrelated_text", "given_output_length", "cut_to_reference")
        )
        measured = cell["correlations"]["length"]
        rows.append(
            [
                _run(cell),
                shown(found["output_length"]["value"], 0),
                *map(interval, (measured, *controls)),
            ]
        )
    header = ["run", "writes", "measured", "unrelated text", "given output length", "output cut"]
    caption = (
        "r(length, CER) at the first checkpoint: as measured; for unrelated text of full length; "
        "partial, given the output's length; and with the output cut to the reference's length. "
        "The second column is the mean number of characters written."
    )
    return Table("tab-length", caption, header, rows)


def experiments(results: Results) -> Table:
    further = results.analyse["experiments"]
    pairs = {(run["cipher"], run["language"]) for run in further}
    main = [
        cell | {"experiment": "main"}
        for cell in results.analyse["cells"]
        if "planted" in cell and (cell["cipher"], cell["language"]) in pairs
    ]
    groups: dict[tuple[str, ...], list[str]] = {}
    for run in sorted(main + further, key=_run):
        key = _run(run), name(run["experiment"]), f"{run['step']:,}"
        groups.setdefault(key, []).append(shown(run["cer"]["value"], 3))
    rows = [[*key, ", ".join(errors)] for key, errors in groups.items()]
    header = ["run", "experiment", "steps", "last CER, by seed"]
    return Table("tab-experiments", "Further runs beside the main ones.", header, rows, words=2)


def seeds(results: Results) -> Table:
    repeated = [claim for claim in results.judged["claims"] if "by_seed" in claim]
    rows = []
    for claim in repeated:
        measures = [each["measure"] for each in claim["by_seed"] if each["measure"] is not None]
        spread = f"{shown(min(measures), 3)} to {shown(max(measures), 3)}" if measures else "–"
        rows.append([claim["id"], *(each["verdict"] for each in claim["by_seed"]), spread])
    names = [f"seed {each['seed']}" for claim in repeated[:1] for each in claim["by_seed"]]
    caption = (
        "Verdicts by training seed, and the range of each claim's measure in its worst language."
    )
    return Table("tab-seeds", caption, ["claim", *names, "measure"], rows, words=len(names) + 1)


def tables(results: Results) -> Iterator[Table]:
    makers = (
        data,
        last_checkpoints,
        samples,
        ceiling,
        classical,
        length_artefact,
        experiments,
        seeds,
    )
    yield from (make(results) for make in makers)
    yield from (regression(results, *pair) for pair in results.pairs)

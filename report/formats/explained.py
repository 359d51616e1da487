"""The one-page report of `cipherlens explain`."""

from collections.abc import Iterator

from claims.intervals import Bound
from stages.decipherment.explanation import Explanation
from stages.runtime.release import VERSION

from ..exhibits.dots import dots
from ..exhibits.parts import Exhibit, Plot, Table, canvas, styled
from ..exhibits.swarm import colour_bar, swarm
from ..exhibits.wording import interval, listed, name, shown
from .document import export
from .markup import Renderer, text


def findings(found: Explanation) -> Iterator[str]:
    cell, metric = found.cell, found.metric.upper()
    yield f"The mean {metric} of {len(found.properties):,} sentences is {interval(cell.cer, 3)}."
    if cell.best_r2.value is None:
        yield f"Every sentence has the same {metric}, so there is nothing to explain."
        return
    sure = [(key, r.value or 0) for key, r in cell.correlations.items() if r.significant]
    named = [f"{name(key)} (r = {shown(r)})" for key, r in sorted(sure, key=lambda p: -abs(p[1]))]
    yield f"It correlates significantly with {listed(named) or 'no property'}."
    yield f"The best predictor is {cell.best_predictor}, with an R² of {interval(cell.best_r2)}."
    if cell.ceiling:
        yield (
            f"By the {cell.ceiling.draws} sets of outputs, no property could have explained more "
            f"than {interval(cell.ceiling.share)}, the share of variance between sentences."
        )


def _figure(found: Explanation) -> Plot:
    cell, figure, metric = found.cell, canvas(3.2), found.metric.upper()
    left, right = figure.subplots(1, 2)
    ranked = sorted(cell.correlations.items(), key=lambda pair: -abs(pair[1].value or 0))
    dots(left, {"": dict(ranked)})
    left.axvline(0, color="black", lw=0.5)
    left.set_xlabel(f"r with {metric}")
    swarm(right, found.shap, found.properties, cell.shap, metric)
    colour_bar(figure, right)
    caption = (
        f"Each property's correlation with {metric}, with its 95% interval; and how far it moves "
        "XGBoost's prediction for each of up to 250 held-out sentences."
    )
    r2 = cell.predictors["XGBoost"].r2
    if r2.low is None or not Bound(r2, 0).holds:
        caption += " XGBoost does not beat the mean here, so its SHAP values say little."
    return Plot("fig-explained", caption, figure)


def _exhibits(found: Explanation) -> Iterator[Exhibit]:
    cell, metric, word = found.cell, found.metric.upper(), {True: "yes", False: "no", None: "–"}
    yield _figure(found)
    caption = (
        f"A correlation is significant if two tests reject zero at {found.alpha} after "
        "Bonferroni's correction: Pearson's own, and one that allows for skewed errors. JSD is "
        "the Jensen–Shannon divergence from all the references, and PoS the parts of speech."
    )
    rows = [
        [
            name(key),
            interval(r),
            word[r.significant],
            word[r.thesis_test],
            shown(cell.shap[key].value, 4),
        ]
        for key, r in cell.correlations.items()
    ]
    header = ["property", "r", "significant", "by Pearson's test alone", "mean |SHAP|"]
    yield Table("tab-properties", caption, header, rows)
    caption = (
        f"Predicting {metric} from all the properties, on held-out sentences. The last column is a "
        "control: R² after a signal is planted that explains about 80%."
    )
    rows = [
        [key, interval(score.mae, 3), interval(score.r2), shown((cell.planted or {})[key].value)]
        for key, score in cell.predictors.items()
    ]
    yield Table(
        "tab-predictors", caption, ["predictor", "mean absolute error", "R²", "planted"], rows
    )
    null = cell.length_artefact
    assert null
    caption = (
        f"The correlation of length with {metric}. An error rate divides by the length, so a "
        "system that writes too much scores worse on short sentences for that reason alone."
    )
    rows = [
        ["as measured", interval(cell.correlations["length"])],
        ["for unrelated text as long as the longest reference", interval(null.unrelated_text)],
        ["with the output's length held fixed", interval(null.given_output_length)],
        ["with each output cut to its reference's length", interval(null.cut_to_reference)],
    ]
    yield Table("tab-length", caption, ["", "r"], rows)


def page(found: Explanation, files: list[str]) -> bytes:
    """`files` has the names of the references and of each set of outputs."""
    html, counts = Renderer("html", {}), {"Figure": 0, "Table": 0}
    cells = []
    with styled():
        for exhibit in _exhibits(found):
            counts[exhibit.kind] += 1
            cells.append(
                {"text/html": exhibit.html(f"{exhibit.kind} {counts[exhibit.kind]}", html)}
            )
    front = {
        "title": html.inline(f"What explains the errors of {files[1]}?"),
        "authors": html.inline(f"Held against {files[0]}, by the method of Provazník (2024)"),
        "origin": f"Made by cipherlens {VERSION}. Brackets hold 95% intervals.",
        "abstract": html.prose(text(" ".join(findings(found)))),
    }
    return export("paper.html.j2", cells, front)

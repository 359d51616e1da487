"""The counterparts of the thesis's figures."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from claims.cipher import THESIS

from .exhibits import COLOURS, Plot, canvas
from .results import Results, name, shown

_MARKERS = "os^D"
_SWARM = 250  # sentences drawn for each property


def _values(cells: list[dict[str, Any]], *keys: str) -> np.ndarray:
    for key in (*keys, "value"):
        cells = [cell[key] for cell in cells]
    return np.array(cells, float)


def overview(results: Results) -> Figure:
    """The README's figure."""
    figure = canvas(2.3)
    for axes, cipher in zip(
        figure.subplots(1, len(results.ciphers), sharey=True, squeeze=False)[0],
        results.ciphers,
        strict=True,
    ):
        for language in results.languages:
            cells = results.cells(cipher, language)
            axes.plot(
                [cell["step"] for cell in cells], _values(cells, "cer"), "o-", label=name(language)
            )
        axes.set(title=name(cipher), xlabel="training step", ylim=(0, None))
    figure.axes[0].set_ylabel("mean character error rate")
    figure.axes[-1].legend(title=f"profile {results.params['profile']}")
    return figure


def training(results: Results) -> Plot:
    figure, losses = (
        canvas(2 * len(results.ciphers) + 0.4),
        pd.read_csv(results.root / "results/loss.csv"),
    )
    grid = figure.subplots(len(results.ciphers), len(results.languages), sharey=True, squeeze=False)
    for axes, (cipher, language) in zip(grid.flat, results.pairs, strict=True):
        cells = results.cells(cipher, language)
        steps = [cell["step"] for cell in cells]
        for step, errors in zip(steps, map(results.errors, cells), strict=True):
            if errors.std() > 0:
                (body,) = axes.violinplot(
                    errors[:5000], [step], widths=steps[-1] / 11, showextrema=False
                )["bodies"]
                body.set(facecolor=COLOURS[0], alpha=0.35)
        axes.plot(steps, _values(cells, "cer"), "o", color=COLOURS[0], label="mean CER")
        ends = [
            THESIS[end].get(cipher, {}).get(language, np.nan) for end in ("first_cer", "last_cer")
        ]
        axes.plot([steps[0], steps[-1]], ends, "*", color="black", ms=7, label="published CER")
        axes.set(title=f"{name(cipher)}, {name(language)}", xlabel="step", ylim=(0, 1.3))
        right, own = axes.twinx(), losses[losses.run == results.run_name(cipher, language)]
        for split, style in (("train", "-"), ("dev", "x")):
            part = own[own.split == split]
            right.plot(part.step, part.loss, style, color=COLOURS[1], label=f"{split} loss")
        right.set_ylim(0, 3.25)
        right.spines.right.set_visible(True)
        first, last = language == results.languages[0], language == results.languages[-1]
        right.tick_params(labelright=last)
        axes.set_ylabel("CER" * first)
        right.set_ylabel("loss per token" * last)
    handles = axes.get_legend_handles_labels()[0] + right.get_legend_handles_labels()[0]
    figure.legend(handles=handles, loc="outside lower center", ncols=4)
    caption = (
        "Loss during training, and the distribution of CER over the evaluation set at each "
        "checkpoint, shown up to 1.3. Stars are the thesis's first and last means (its Figure 4.1)."
    )
    return Plot("fig-training", caption, figure)


def correlation_curves(results: Results, language: str) -> Plot:
    figure = canvas(3)
    grid = figure.subplots(1, len(results.ciphers), sharey=True, squeeze=False)[0]
    for axes, cipher in zip(grid, results.ciphers, strict=True):
        cells = results.cells(cipher, language)
        handles: list[Line2D] = []
        steps = np.array([cell["step"] for cell in cells])
        for at, key in enumerate(results.properties):
            size = np.abs(_values(cells, "correlations", key))
            sure = np.array([cell["correlations"][key]["significant"] for cell in cells])
            style: dict[str, Any] = {
                "color": "black" if key == "length" else COLOURS[at % 6],
                "marker": _MARKERS[at // 6 % 4],
                "lw": 0.8,
            }
            axes.plot(steps, size, markerfacecolor="white", **style)
            axes.plot(steps[sure], size[sure], ls="", zorder=3, **style)
            handles.append(Line2D([], [], label=name(key), **style))
        if cipher == "enigma" and language in THESIS["first_length_r"]:
            ends = [abs(THESIS[end][language]) for end in ("first_length_r", "last_length_r")]
            handles += axes.plot(
                steps[[0, -1]], ends, "*", color="black", ms=7, zorder=4, label="length, published"
            )
        axes.set(title=f"{name(cipher)}, {name(language)}", xlabel="step", ylim=(0, 1.03))
    grid[0].set_ylabel("|r| with CER")
    figure.legend(handles=handles, loc="outside right center")
    caption = (
        f"The size of each property's correlation with CER in {name(language)}. Hollow points are "
        "not significant (the thesis's Figures 4.2, A.1 and A.2)."
    )
    return Plot(f"fig-correlations-{language}", caption, figure)


def _heat(axes: Any, values: np.ndarray, rows: list[str], columns: list[str]) -> None:
    axes.pcolormesh(values, cmap="RdBu_r", vmin=-1, vmax=1)
    for (row, column), r in np.ndenumerate(values):
        label = "–" if np.isnan(r) else shown(r).replace("0.", ".")
        colour = "white" if abs(r) > 0.6 else "black"
        axes.text(column + 0.5, row + 0.5, label, ha="center", va="center", size=6.5, color=colour)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.set_ylim(len(rows), 0)
    axes.tick_params(length=0, labelsize=7)
    axes.spines[:].set_visible(False)


def correlation_matrices(results: Results, language: str) -> Plot:
    figure, names = canvas(5.6), [name(key) for key in results.properties]
    top, bottom = figure.subfigures(2, height_ratios=(1, 1.15), squeeze=False)[:, 0]
    grid = top.subplots(1, len(results.ciphers), sharey=True, squeeze=False)[0]
    for axes, cipher in zip(grid, results.ciphers, strict=True):
        cells = results.cells(cipher, language)
        r = np.stack([_values(cells, "correlations", key) for key in results.properties])
        _heat(axes, r, names, [str(cell["step"]) for cell in cells])
        axes.set(title=f"CER on {name(cipher)}", xlabel="step")
    among = bottom.subplots()
    _heat(among, results.sentences[language][results.properties].corr().to_numpy(), names, names)
    among.tick_params("x", rotation=30, rotation_mode="xtick")
    caption = (
        f"Pearson correlations in {name(language)}: of the properties with CER at each checkpoint, "
        "and among themselves. A dash is undefined (the thesis's Figures 4.3 and A.3–A.5)."
    )
    return Plot(f"fig-matrix-{language}", caption, figure)


def beeswarm(results: Results) -> Plot:
    cipher, language = (
        "enigma" if "enigma" in results.ciphers else results.ciphers[0],
        results.languages[0],
    )
    cells, figure = results.cells(cipher, language), canvas(3.3)
    shap = pd.read_parquet(results.root / "work/analyse/shap.parquet")
    shap = shap[
        (shap.solver == "transformer") & (shap.cipher == cipher) & (shap.language == language)
    ]
    ranks = results.sentences[language].set_index("sentence")[results.properties].rank(pct=True)
    order = sorted(results.properties, key=lambda key: cells[0]["shap"][key]["value"])
    grid, rng = figure.subplots(1, 2, sharex=True, sharey=True), np.random.default_rng(0)
    for axes, cell in zip(grid, (cells[0], cells[-1]), strict=True):
        rows = shap[shap.checkpoint == cell["checkpoint"]]
        rows = rows.sample(min(_SWARM, len(rows)), random_state=0)
        for height, key in enumerate(order):
            counts, edges = np.histogram(rows[key], 30)
            crowd = counts[np.digitize(rows[key], edges[1:-1])] / counts.max()
            spread = height + 0.4 * crowd * rng.uniform(-1, 1, len(rows))
            dots = axes.scatter(
                rows[key],
                spread,
                4,
                ranks.loc[rows.sentence, key],
                cmap="coolwarm",
                vmin=0,
                vmax=1,
                lw=0,
            )
        axes.axvline(0, color="grey", lw=0.5, zorder=0)
        axes.set(title=f"step {cell['step']}", xlabel="SHAP value, in CER")
        axes.set_yticks(range(len(order)), map(name, order))
    bar = figure.colorbar(dots, ax=grid, aspect=35, label="the property's rank")
    bar.set_ticks([0, 1], labels=["low", "high"])
    caption = (
        f"TreeSHAP values of XGBoost's predictions for {name(cipher)} in {name(language)} at the "
        "first and the last checkpoint, on some held-out sentences (the thesis's Figure 4.4)."
    )
    return Plot("fig-shap", caption, figure)


def figures(results: Results) -> Iterator[Plot]:
    yield from (training(results), beeswarm(results))
    for language in results.languages:
        yield from (correlation_curves(results, language), correlation_matrices(results, language))

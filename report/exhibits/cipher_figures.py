"""The counterparts of the thesis's figures."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from claims.cipher import THESIS
from stages.records import paths, storage
from stages.stats.bootstrap import Estimate

from .parts import COLOURS, PUBLISHED, Plot, canvas
from .subject import Subject
from .swarm import colour_bar, swarm
from .wording import name, shown

_MARKERS = "os^D"


def _values(estimates: Iterable[Estimate]) -> np.ndarray:
    return np.array([each.value for each in estimates], float)


def _by_cipher(figure: Any, subject: Subject) -> Iterator[tuple[Any, str]]:
    grid = figure.subplots(1, len(subject.ciphers), sharey=True, squeeze=False)[0]
    return zip(grid, subject.ciphers, strict=True)


def overview(subject: Subject) -> Figure:
    """The README's figure."""
    figure = canvas(2.3)
    for axes, cipher in _by_cipher(figure, subject):
        for language in subject.languages:
            cells = subject.cells(cipher, language)
            errors = _values(cell.cer for cell in cells)
            axes.plot([cell.step for cell in cells], errors, "o-", label=name(language))
        axes.set(title=name(cipher), xlabel="training step")
    figure.axes[0].set(ylabel="mean character error rate", ylim=(0, None))
    figure.axes[-1].legend(title=f"profile {subject.profile}")
    return figure


def training(subject: Subject) -> Plot:
    figure, losses = canvas(1.8 * len(subject.ciphers) + 0.4), subject.run.losses
    grid = figure.subplots(len(subject.ciphers), len(subject.languages), sharey=True, squeeze=False)
    for axes, (cipher, language) in zip(grid.flat, subject.pairs, strict=True):
        cells = subject.cells(cipher, language)
        steps = [cell.step for cell in cells]
        for step, errors in zip(steps, map(subject.errors, cells), strict=True):
            if errors[:5000].std() > 0:
                violin = axes.violinplot(
                    errors[:5000], [step], widths=steps[-1] / 11, showextrema=False
                )
                violin["bodies"][0].set(facecolor=COLOURS[0], alpha=0.35)
        axes.plot(steps, _values(c.cer for c in cells), "o", color=COLOURS[0], label="mean CER")
        ends = [THESIS[f"{e}_cer"].get(cipher, {}).get(language, np.nan) for e in ("first", "last")]
        axes.plot([steps[0], steps[-1]], ends, label="published CER", **PUBLISHED)
        axes.set(title=f"{name(cipher)}, {name(language)}", xlabel="step", ylim=(0, 1.3))
        right, own = axes.twinx(), losses[losses.run == subject.run_name(cipher, language)]
        for split, style in (("train", "-"), ("dev", "x")):
            part = own[own.split == split]
            right.plot(part.step, part.loss, style, color=COLOURS[1], label=f"{split} loss")
        right.set_ylim(0, 3.25)
        right.spines.right.set_visible(True)
        first, last = language == subject.languages[0], language == subject.languages[-1]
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


def correlation_curves(subject: Subject, language: str) -> Plot:
    figure, handles = canvas(2.7), {}
    for axes, cipher in _by_cipher(figure, subject):
        cells = subject.cells(cipher, language)
        steps = np.array([cell.step for cell in cells])
        for at, key in enumerate(subject.property_names):
            size = np.abs(_values(cell.correlations[key] for cell in cells))
            sure = np.array([cell.correlations[key].significant for cell in cells])
            colour = "black" if key == "length" else COLOURS[at % 6]
            style: dict[str, Any] = {"color": colour, "marker": _MARKERS[at // 6 % 4], "lw": 0.8}
            axes.plot(steps, size, markerfacecolor="white", **style)
            axes.plot(steps[sure], size[sure], ls="", zorder=3, **style)
            handles[key] = Line2D([], [], label=name(key), **style)
        if cipher == "enigma" and language in THESIS["first_length_r"]:
            ends = [abs(THESIS[end][language]) for end in ("first_length_r", "last_length_r")]
            (handles[""],) = axes.plot(steps[[0, -1]], ends, label="length, published", **PUBLISHED)
        axes.set(title=f"{name(cipher)}, {name(language)}", xlabel="step", ylim=(0, 1.03))
    figure.axes[0].set_ylabel("|r| with CER")
    figure.legend(handles=list(handles.values()), loc="outside right center")
    caption = (
        f"The size of each property's correlation with CER in {name(language)}. Hollow points are "
        "not significant (the thesis's Figures 4.2, A.1 and A.2)."
    )
    return Plot(f"fig-correlations-{language}", caption, figure)


def _heat(axes: Any, values: np.ndarray, rows: list[str], columns: list[str]) -> None:
    axes.pcolormesh(values, cmap="RdBu_r", vmin=-1, vmax=1)
    for (row, column), r in np.ndenumerate(values):
        label = "–" if np.isnan(r) else shown(r).replace("0.", ".")
        style = {"ha": "center", "va": "center", "size": 7.2, "in_layout": False}
        axes.text(
            column + 0.5, row + 0.5, label, color="white" if abs(r) > 0.6 else "black", **style
        )
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.set_ylim(len(rows), 0)
    axes.tick_params(length=0, labelsize=7.2)
    axes.spines[:].set_visible(False)


def correlation_matrices(subject: Subject, language: str) -> Plot:
    keys = subject.property_names
    figure, names = canvas(4.9), list(map(name, keys))
    top, bottom = figure.subfigures(2, height_ratios=(1, 1.15), squeeze=False)[:, 0]
    for axes, cipher in _by_cipher(top, subject):
        cells = subject.cells(cipher, language)
        r = np.stack([_values(cell.correlations[key] for cell in cells) for key in keys])
        _heat(axes, r, names, [str(cell.step) for cell in cells])
        axes.set(title=f"CER on {name(cipher)}", xlabel="step")
    among = bottom.subplots()
    _heat(among, subject.properties(language).corr().to_numpy(), names, names)
    among.tick_params("x", rotation=30, rotation_mode="xtick")
    caption = (
        f"Pearson correlations in {name(language)}: of the properties with CER at each checkpoint, "
        "and among themselves (the thesis's Figures 4.3 and A.3–A.5)."
    )
    return Plot(f"fig-matrix-{language}", caption, figure)


def beeswarm(subject: Subject) -> Plot:
    cipher = "enigma" if "enigma" in subject.ciphers else subject.ciphers[0]
    language, figure = subject.languages[0], canvas(3.1)
    cells = subject.cells(cipher, language)
    values = storage.read_table(subject.run.root / paths.SHAP_VALUES)
    values = values[(values.cipher == cipher) & (values.language == language)]
    grid = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, cell in zip(grid, (cells[0], cells[-1]), strict=True):
        rows = values[values.checkpoint == cell.checkpoint]
        swarm(axes, rows, subject.properties(language), cells[0].shap, "CER")
        axes.set_title(f"step {cell.step}")
    colour_bar(figure, grid)
    caption = (
        f"How far each property moves XGBoost's prediction of CER, for {name(cipher)} in "
        f"{name(language)} at the first and the last checkpoint. A dot is the TreeSHAP value of "
        "one held-out sentence (the thesis's Figure 4.4)."
    )
    return Plot("fig-shap", caption, figure)


def figures(subject: Subject) -> Iterator[Plot]:
    yield training(subject)
    if subject.run.has_evidence:
        yield beeswarm(subject)
    for language in subject.languages:
        yield from (correlation_curves(subject, language), correlation_matrices(subject, language))

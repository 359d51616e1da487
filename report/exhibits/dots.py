"""A row for each thing, with a dot and an interval for each series, and a star where published."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from stages.stats.bootstrap import Estimate

from .parts import PUBLISHED
from .wording import name

Series = Mapping[str, Mapping[str, Estimate]]  # by legend entry and then by row


def as_arrays(estimates: list[Estimate]) -> np.ndarray:
    """Values, lower ends and upper ends, with NaN for what is undefined."""
    return np.array([[e.value, e.low, e.high] for e in estimates], float).reshape(-1, 3).T


def dots(
    axes: Any, series: Series, theirs: Mapping[str, float] | None = None, scale: float = 1
) -> None:
    rows = list(dict.fromkeys(row for estimates in series.values() for row in estimates))
    for at, (label, estimates) in enumerate(series.items()):
        value, low, high = scale * as_arrays(list(estimates.values()))
        heights = (
            np.array([rows.index(row) for row in estimates]) + (at - (len(series) - 1) / 2) / 4
        )
        (drawn,) = axes.plot(value, heights, "o", label=name(label))
        axes.hlines(heights, low, high, drawn.get_color())
    if theirs:
        values = [theirs.get(row, np.nan) for row in rows]
        axes.plot(values, range(len(rows)), label="published", **PUBLISHED | {"zorder": 1.9})
    axes.set_yticks(range(len(rows)), map(name, rows))
    axes.set_ylim(max(1, len(rows)) - 0.5, -0.5)
    axes.grid(axis="x", lw=0.3)


def legend(figure: Any, columns: int = 6) -> None:
    found = {h.get_label(): h for axes in figure.axes for h in axes.get_legend_handles_labels()[0]}
    figure.legend(handles=list(found.values()), loc="outside lower center", ncols=columns)

"""shap's beeswarm, in the report's style."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import shap
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable

from stages.stats.bootstrap import Estimate

from .wording import name

_COLOURS = colormaps["coolwarm"]


def swarm(
    axes: Any,
    values: pd.DataFrame,
    properties: pd.DataFrame,
    means: Mapping[str, Estimate],
    unit: str,
) -> None:
    """`values` has a row for each sentence that is drawn, and `means` orders the properties."""
    keys = list(means)
    order = np.argsort([-(each.value or 0) for each in means.values()], kind="stable")
    features = properties.loc[values.sentence, keys].to_numpy(float)
    explained = shap.Explanation(
        values[keys].to_numpy(), data=features, feature_names=list(map(name, keys))
    )
    np.random.seed(0)  # shap shuffles its dots with NumPy's global generator
    options = {"show": False, "color_bar": False, "plot_size": None, "color": _COLOURS, "s": 4}
    shap.plots.beeswarm(explained, len(keys), order, ax=axes, **options)
    axes.set_xlabel(f"SHAP value, in {unit}", fontsize=8)
    axes.tick_params(labelsize=8)
    axes.tick_params("y", length=0)


def colour_bar(figure: Any, beside: Any) -> None:
    bar = figure.colorbar(
        ScalarMappable(cmap=_COLOURS), ax=beside, aspect=35, label="the property's value"
    )
    bar.set_ticks([0, 1], labels=["low", "high"])

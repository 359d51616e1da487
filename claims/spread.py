"""How far two runs may differ by their seeds alone.

spread.yaml holds each key figure of `small` under several seeds. To measure it again, run those
seeds in workspaces and then `python -m claims.spread DIR ...`.
"""

import math
import statistics
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from stages.records.run import Run, load
from stages.runtime import errors
from stages.runtime.yaml_files import read_yaml, yaml_text

from .judge import CLAIMS, finding
from .key_figures import claim_figures, key_figures

SPREAD = Path(__file__).with_name("spread.yaml")
LEVEL = 0.999  # for each of about 70 figures, so that two seeds seldom differ in any


def measure(runs: list[Run]) -> str:
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        for figure in key_figures(run) + claim_figures(run):
            if figure.measured.value is not None:
                figures[figure.scale][figure.id].append(round(figure.measured.value, 4))
    values = {
        "profile": runs[0].params.get("profile", str),
        "seeds": [run.params.seed for run in runs],
        "verdicts": {c.id: [finding(c, run).verdict for run in runs] for c in CLAIMS},
        "figures": {scale: dict(own) for scale, own in figures.items()},
    }
    return (
        "# Written by `python -m claims.spread`: each verdict and figure under each seed.\n"
        + yaml_text(values)
    )


def tolerance(samples: list[list[float]]) -> float | None:
    """What two new runs stay within, by Student's t on the pooled deviation of these figures."""
    from scipy.stats import t

    samples = [values for values in samples if len(values) > 1]
    if not (freedom := sum(len(values) - 1 for values in samples)):
        return None
    variance = sum(statistics.variance(values) * (len(values) - 1) for values in samples) / freedom
    return float(f"{t.ppf((1 + LEVEL) / 2, freedom) * math.sqrt(2 * variance):.2g}")


@cache
def tolerances() -> dict[str, float | None]:
    """By scale."""
    scales = read_yaml(SPREAD)["figures"]
    return {scale: tolerance(list(own.values())) for scale, own in scales.items()}


def basis() -> str:
    measured = read_yaml(SPREAD)
    return (
        f"Tolerances come from the measured spread of the profile {measured['profile']} over the "
        f"seeds {', '.join(map(str, measured['seeds']))}: two seeds differ by more in about one "
        f"figure of {1 / (1 - LEVEL):,.0f}."
    )


if __name__ == "__main__":
    errors.run(lambda: SPREAD.write_text(measure(list(map(load, sys.argv[1:]))), encoding="utf-8"))

"""The five predictors and TreeSHAP for two checkpoints of 100,000 sentences.

The published way has the default forest and MLP. The stock way has our smaller forest and our early
stopping, which are ordinary options, so it does the same work as ours.
"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits
from xgboost import DMatrix, XGBRegressor

from stages.decipherment.analyse.predictors import predict, scores, splitter
from stages.params.analyse import Analyse
from stages.params.reading import Params
from stages.runtime.parallel import cores, parallel_map

from .harness import Benchmark, Job

CHECKPOINTS, COUNT = 2, 100_000
SETTINGS = Params.load().get("analyse", Analyse)


def synthetic(seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Correlated properties, some of them counts, that explain about a tenth of the errors."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(COUNT, 12)) + 0.5 * rng.normal(size=(COUNT, 1))
    x[:, 3], x[:, 7], x[:, 10:] = np.exp(x[:, 3]), (170 + 15 * x[:, 7]).round(), x[:, 10:].round()
    noise = np.random.default_rng([1, seed]).gamma(4, 0.02, COUNT)
    return x, noise + 0.008 * (x[:, 0] + np.tanh(x[:, 1]) + 0.3 * x[:, 2] * x[:, 4])


def _defaults(checkpoint: tuple[np.ndarray, np.ndarray], jobs: int | None) -> dict[str, float]:
    x, y = checkpoint
    ((fitted, held),), scaled = splitter(COUNT, SETTINGS, 0).split(x), scale(x)
    models = {
        "Mean": DummyRegressor(),
        "Ridge": Ridge(),
        "XGBoost": XGBRegressor(),
        "Forest": RandomForestRegressor(n_jobs=jobs, random_state=0),
        "MLP": MLPRegressor(random_state=0),
    }
    if jobs:
        models["Forest"].set_params(n_estimators=SETTINGS.trees, max_samples=SETTINGS.tree_rows)
        models["MLP"].set_params(early_stopping=True)
    found = {
        name: model.fit(scaled[fitted], y[fitted]).score(scaled[held], y[held])
        for name, model in models.items()
    }
    models["XGBoost"].get_booster().predict(DMatrix(scaled[held]), pred_contribs=True)
    return found


def library(jobs: int | None) -> Job:
    checkpoints = [synthetic(seed) for seed in range(CHECKPOINTS)]
    return lambda: [_defaults(each, jobs) for each in checkpoints], CHECKPOINTS * COUNT


def _with_intervals(checkpoint: tuple[np.ndarray, np.ndarray]) -> dict[str, Any]:
    x, y = checkpoint
    with threadpool_limits(1):
        found = scores(y, predict(x, y, SETTINGS, 0, explain=True), SETTINGS.resamples, 0)
    return {name: score.r2.value for name, score in found.items()}


def ours() -> Job:
    """A core for each checkpoint, as in the stage."""
    checkpoints = [synthetic(seed) for seed in range(CHECKPOINTS)]
    return lambda: list(parallel_map(_with_intervals, checkpoints, cores())), CHECKPOINTS * COUNT


def agree(results: dict[str, Any]) -> str:
    """The default MLP's R² moves by more than 0.01 with its seed, so ours must only be no worse."""
    gaps = pd.DataFrame(results["ours"]) - pd.DataFrame(results["published"])
    assert (gaps.MLP > -0.01).all(), gaps
    assert (gaps.drop(columns="MLP").abs() < 0.01).all(axis=None), gaps
    return "our R² less the published way's: " + ", ".join(
        f"{name} {gap.min():+.3f} to {gap.max():+.3f}" for name, gap in gaps.items()
    )


BENCHMARK = Benchmark(
    "sentences", partial(library, None), {"stock": partial(library, -1)}, ours, agree
)

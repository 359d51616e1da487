"""The five predictors and TreeSHAP for one checkpoint of 100,000 sentences."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits
from xgboost import DMatrix, XGBRegressor

from stages import params
from stages.analyse.predictors import predict, scores, splitter
from stages.params.analyse import Analyse

from .harness import Benchmark, Job

COUNT = 100_000
SETTINGS = params.section("analyse", Analyse)


def synthetic(seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Correlated properties, some of them counts, that explain about a tenth of the errors."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(COUNT, 12)) + 0.5 * rng.normal(size=(COUNT, 1))
    x[:, 3], x[:, 7], x[:, 10:] = np.exp(x[:, 3]), (170 + 15 * x[:, 7]).round(), x[:, 10:].round()
    noise = np.random.default_rng([1, seed]).gamma(4, 0.02, COUNT)
    return x, noise + 0.008 * (x[:, 0] + np.tanh(x[:, 1]) + 0.3 * x[:, 2] * x[:, 4])


def defaults(jobs: int | None) -> Job:
    x, y = synthetic()

    def job() -> dict[str, float]:
        ((fitted, held),), scaled = splitter(COUNT, SETTINGS, 0).split(x), scale(x)
        models = {
            "Mean": DummyRegressor(),
            "Ridge": Ridge(),
            "XGBoost": XGBRegressor(),
            "Forest": RandomForestRegressor(n_jobs=jobs, random_state=0),
            "MLP": MLPRegressor(random_state=0),
        }
        found = {
            name: model.fit(scaled[fitted], y[fitted]).score(scaled[held], y[held])
            for name, model in models.items()
        }
        models["XGBoost"].get_booster().predict(DMatrix(scaled[held]), pred_contribs=True)
        return found

    return job, COUNT


def ours() -> Job:
    """On one core, as in the stage, which gives each checkpoint a core; and with intervals."""
    x, y = synthetic()

    def job() -> dict[str, Any]:
        with threadpool_limits(1):
            found = scores(y, predict(x, y, SETTINGS, 0, explain=True), SETTINGS.resamples, 0)
        return {name: score["r2"]["value"] for name, score in found.items()}

    return job, COUNT


def agree(results: dict[str, Any]) -> str:
    """The default MLP is given an unscaled target and falls short; ours must not be worse."""
    gaps = {name: r2 - results["published"][name] for name, r2 in results["ours"].items()}
    assert gaps["MLP"] > -0.01 and all(
        abs(gap) < 0.01 for name, gap in gaps.items() if name != "MLP"
    ), gaps
    return "our R² less the published way's: " + ", ".join(
        f"{name} {gap:+.3f}" for name, gap in gaps.items()
    )


BENCHMARK = Benchmark(
    "sentences", partial(defaults, None), {"stock": partial(defaults, -1)}, ours, agree
)

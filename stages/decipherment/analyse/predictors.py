"""The five predictors of CER, always judged on sentences that they were not fitted to."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from shap import TreeExplainer
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, ShuffleSplit
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBRegressor

from ...params.analyse import Analyse
from ...records.analysis import TREES, Score
from ...stats import bootstrap
from ...stats.bootstrap import Estimate, estimate, ratio


@dataclass(frozen=True)
class Predictions:
    rows: np.ndarray  # the held-out sentences
    by_predictor: dict[str, np.ndarray]
    shap: np.ndarray | None  # XGBoost's TreeSHAP values, (rows, properties)


def _predictors(rows: int, settings: Analyse, seed: int) -> dict[str, Any]:
    mlp = MLPRegressor(early_stopping=rows >= 20, random_state=seed)
    return {
        "Mean": DummyRegressor(),
        "Ridge": make_pipeline(StandardScaler(), Ridge()),
        "XGBoost": XGBRegressor(n_jobs=1, random_state=seed),
        "Forest": RandomForestRegressor(
            settings.trees, max_samples=min(rows, settings.tree_rows), random_state=seed
        ),
        "MLP": TransformedTargetRegressor(
            make_pipeline(StandardScaler(), mlp), transformer=StandardScaler()
        ),
    }


def splitter(size: int, settings: Analyse, seed: int) -> Any:
    if size >= settings.holdout_from:
        return ShuffleSplit(1, test_size=0.1, random_state=seed)
    return KFold(settings.folds, shuffle=True, random_state=seed)


def predict(
    x: np.ndarray,
    y: np.ndarray,
    settings: Analyse,
    seed: int,
    explain: bool = False,
    only: str | None = None,
) -> Predictions:
    rows, shap = [], []
    found: dict[str, list[np.ndarray]] = {}
    for fitted, held in splitter(len(y), settings, seed).split(x):
        models = _predictors(len(fitted), settings, seed)
        for name, model in ({only: models[only]} if only else models).items():
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                model.fit(x[fitted], y[fitted])
            found.setdefault(name, []).append(model.predict(x[held]))
        if explain:
            shap.append(TreeExplainer(models["XGBoost"]).shap_values(x[held]))
        rows.append(held)
    joined = {name: np.concatenate(parts) for name, parts in found.items()}
    return Predictions(np.concatenate(rows), joined, np.concatenate(shap) if explain else None)


def _replicates(
    y: np.ndarray, predictions: Predictions, resamples: int, seed: int
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """MAE and R² by predictor. R² is undefined for a constant y."""
    truth = y[predictions.rows]
    weights, centred = bootstrap.weights(len(truth), resamples, seed), truth - truth.mean()
    variance = weights @ centred**2 - (weights @ centred) ** 2
    return {
        name: (weights @ np.abs(truth - guess), 1 - ratio(weights @ (truth - guess) ** 2, variance))
        for name, guess in predictions.by_predictor.items()
    }


def scores(y: np.ndarray, predictions: Predictions, resamples: int, seed: int) -> dict[str, Score]:
    found = _replicates(y, predictions, resamples, seed)
    return {name: Score(estimate(mae), estimate(r2)) for name, (mae, r2) in found.items()}


def trees_lead(y: np.ndarray, predictions: Predictions, resamples: int, seed: int) -> Estimate:
    r2 = {name: own[1] for name, own in _replicates(y, predictions, resamples, seed).items()}
    return estimate(np.max([r2.pop(name) for name in TREES], 0) - np.max(list(r2.values()), 0))


def ridge_r2(x: np.ndarray, y: np.ndarray, settings: Analyse, seed: int) -> Estimate:
    """For the controls. Ridge is the cheapest predictor, and on few sentences the best."""
    predictions = predict(x, y, settings, seed, only="Ridge")
    return scores(y, predictions, settings.resamples, seed)["Ridge"].r2

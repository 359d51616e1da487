"""The analysis of one cell: one solver's errors at one checkpoint, cipher and language."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ...params.analyse import Analyse
from ...records import storage
from ...records.analysis import PLANTED, Ceiling, Cell, CellId, Correlation
from ...records.decipherment import MAIN
from ...stats import bootstrap
from ...stats.bootstrap import Estimate, estimate
from . import controls
from .correlations import pearson, robust_p
from .predictors import Predictions, predict, ridge_r2, scores, trees_lead

CELL, SHAP = "cell.json", "shap.parquet"

_SHAP_ROWS = 250  # kept for the beeswarm


def filled(properties: pd.DataFrame) -> pd.DataFrame:
    """The median of the other sentences stands in for an undefined value."""
    return properties.astype(float).fillna(properties.median())


@dataclass(frozen=True)
class Analyst:
    id: CellId
    properties: pd.DataFrame  # a row for each sentence
    errors: pd.DataFrame  # a row for each draw and sentence, in that order
    settings: Analyse
    seed: int
    first: bool = False  # it gets the length artefact's controls
    last: bool = False  # it gets the planted signal
    experiment: str = MAIN

    def _weights(self, size: int) -> np.ndarray:
        return bootstrap.weights(size, self.settings.resamples, self.seed)

    def _by_property(self, replicates: np.ndarray) -> dict[str, Estimate]:
        return dict(zip(self.properties.columns, map(estimate, replicates.T), strict=True))

    def _mean_shap(self, predictions: Predictions) -> dict[str, Estimate]:
        assert predictions.shap is not None
        return self._by_property(self._weights(len(predictions.shap)) @ np.abs(predictions.shap))

    def _planted(self, cell: Cell, properties: pd.DataFrame, y: np.ndarray) -> Cell:
        y = controls.plant(y, *(properties[name].to_numpy() for name in PLANTED))
        predictions = predict(properties.to_numpy(), y, self.settings, self.seed, explain=True)
        found = scores(y, predictions, self.settings.resamples, self.seed)
        r2 = {name: score.r2 for name, score in found.items()}
        return replace(cell, planted=r2, planted_shap=self._mean_shap(predictions))

    def _ceiling(self, x: np.ndarray, own: pd.DataFrame) -> Ceiling:
        def r2(x: np.ndarray, y: np.ndarray) -> dict[str, Estimate]:
            return {"Ridge": ridge_r2(x, y, self.settings, self.seed)}

        draws, y = controls.by_draw(self.errors), own.cer.to_numpy()
        return Ceiling(
            sentences=draws.shape[0],
            draws=draws.shape[1],
            share=controls.ceiling(draws, self._weights(len(draws))),
            r2_of_mean=r2(x[: len(draws)], draws.mean(1)),
            r2_with_noise=r2(np.column_stack([x, own.noise]), y) if "noise" in own else {},
        )

    def analyse(self) -> tuple[Cell, pd.DataFrame]:
        """The cell's metrics, and the SHAP values of some sentences."""
        with threadpool_limits(1):
            return self._analyse()

    def _analyse(self) -> tuple[Cell, pd.DataFrame]:
        properties, own = filled(self.properties), self.errors[self.errors.draw == 0]
        x, y, weights = properties.to_numpy(), own.cer.to_numpy(), self._weights(len(own))
        predictions = predict(x, y, self.settings, self.seed, explain=True)
        correlations = self._by_property(pearson(x, y, weights))
        cell = Cell(
            **asdict(self.id),
            cer=estimate(weights @ y),
            correlations={
                name: Correlation(**asdict(r), robust_p=robust_p(properties[name].to_numpy(), y))
                for name, r in correlations.items()
            },
            predictors=scores(y, predictions, self.settings.resamples, self.seed),
            shap=self._mean_shap(predictions),
            length_artefact=controls.length_artefact(own, weights) if self.first else None,
            ceiling=self._ceiling(x, own) if self.errors.draw.max() > 0 else None,
            trees_lead=trees_lead(y, predictions, self.settings.resamples, self.seed),
        )
        cell = self._planted(cell, properties, y) if self.last else cell
        shap = pd.DataFrame(predictions.shap, columns=properties.columns)
        shap = shap.assign(sentence=predictions.rows)
        return cell, shap.sample(min(_SHAP_ROWS, len(shap)), random_state=0)

    def __call__(self, folder: Path) -> None:
        cell, shap = self.analyse()
        storage.write(folder / CELL, cell)
        storage.write_table(folder / SHAP, shap)

"""The analysis of one cell: one solver's errors at one checkpoint, cipher and language."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ...params.analyse import Analyse
from ...records import storage
from ...records.analysis import Ceiling, Cell, CellId, Correlation
from ...stats import bootstrap
from ...stats.bootstrap import Estimate, estimate
from . import controls
from .correlations import pearson
from .predictors import predict, scores

CELL, SHAP = "cell.json", "shap.parquet"

_SHAP_ROWS = 250  # kept for the beeswarm


@dataclass(frozen=True)
class Analyst:
    id: CellId
    properties: pd.DataFrame  # a row for each sentence
    errors: pd.DataFrame  # a row for each draw and sentence, in that order
    settings: Analyse
    seed: int
    first: bool = False  # it gets the length artefact's controls
    last: bool = False  # it gets the planted signal

    def _weights(self, size: int) -> np.ndarray:
        return bootstrap.weights(size, self.settings.resamples, self.seed)

    def _r2(self, x: np.ndarray, y: np.ndarray) -> dict[str, Estimate]:
        predictions = predict(x, y, self.settings, self.seed)
        found = scores(y, predictions, self.settings.resamples, self.seed)
        return {name: score.r2 for name, score in found.items()}

    def _ceiling(self, x: np.ndarray, own: pd.DataFrame) -> Ceiling:
        by_draw = self.errors.pivot(index="sentence", columns="draw", values="cer")
        draws = by_draw.dropna().to_numpy()
        return Ceiling(
            sentences=draws.shape[0],
            draws=draws.shape[1],
            share=controls.ceiling(draws, self._weights(len(draws))),
            r2_of_mean=self._r2(x[: len(draws)], draws.mean(1)),
            r2_with_noise=self._r2(np.column_stack([x, own.noise]), own.cer.to_numpy()),
        )

    def analyse(self) -> tuple[Cell, pd.DataFrame]:
        """The cell's metrics, and the SHAP values of some sentences."""
        with threadpool_limits(1):
            return self._analyse()

    def _analyse(self) -> tuple[Cell, pd.DataFrame]:
        properties = self.properties.astype(float).fillna(self.properties.median())
        own = self.errors[self.errors.draw == 0]
        x, y, weights = properties.to_numpy(), own.cer.to_numpy(), self._weights(len(own))
        predictions = predict(x, y, self.settings, self.seed, explain=True)
        shap, planted = predictions.shap, None
        assert shap is not None

        def by_property(replicates: np.ndarray) -> dict[str, Estimate]:
            return dict(zip(properties.columns, map(estimate, replicates.T), strict=True))

        if self.last:
            signal = properties.length.to_numpy(), properties.space_share.to_numpy()
            planted = self._r2(x, controls.plant(y, *signal))
        correlations = by_property(pearson(x, y, weights))
        cell = Cell(
            **asdict(self.id),
            cer=estimate(weights @ y),
            correlations={name: Correlation(**asdict(r)) for name, r in correlations.items()},
            predictors=scores(y, predictions, self.settings.resamples, self.seed),
            shap=by_property(self._weights(len(shap)) @ np.abs(shap)),
            length_artefact=controls.length_artefact(own, weights) if self.first else None,
            planted=planted,
            ceiling=self._ceiling(x, own) if self.errors.draw.max() > 0 else None,
        )
        some = pd.DataFrame(shap, columns=properties.columns).assign(sentence=predictions.rows)
        return cell, some.sample(min(_SHAP_ROWS, len(some)), random_state=0)

    def __call__(self, folder: Path) -> None:
        cell, shap = self.analyse()
        storage.write(folder / CELL, cell)
        storage.write_table(folder / SHAP, shap)

"""The analysis of one cell: one solver's errors at one checkpoint, cipher and language."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from .. import bootstrap, prepared
from ..bootstrap import Estimate, estimate
from ..params.analyse import Analyse
from . import controls
from .correlations import pearson
from .predictors import predict, scores

_SHAP_ROWS = 1000  # kept for the beeswarm


@dataclass(frozen=True)
class Cell:
    labels: dict[str, Any]
    path: Path
    checkpoint: int | None  # None for the classical solver
    first: bool = False  # gets the length artefact's controls
    last: bool = False  # gets the planted signal and, if there are draws, the ceiling

    def read(self, *columns: str) -> pd.DataFrame:
        rows = None if self.checkpoint is None else [("checkpoint", "==", self.checkpoint)]
        wanted = ["draw", "sentence", *columns]
        table = pd.read_parquet(self.path, columns=wanted, filters=rows, use_threads=False)
        return table.sort_values(["draw", "sentence"])


def read_properties(language: str) -> pd.DataFrame:
    """An undefined value becomes its column's median; a wholly undefined column, a constant."""
    table = pd.read_parquet(Path("work/annotate", f"{language}.parquet"), use_threads=False)
    return table.astype(float).fillna(table.median()).fillna(0)


@dataclass(frozen=True)
class Analyst:
    settings: Analyse
    seed: int
    longest: int

    def weights(self, size: int) -> np.ndarray:
        return bootstrap.weights(size, self.settings.resamples, self.seed)

    def _r2(self, x: np.ndarray, y: np.ndarray) -> dict[str, Estimate]:
        found = scores(
            y, predict(x, y, self.settings, self.seed), self.settings.resamples, self.seed
        )
        return {name: score["r2"] for name, score in found.items()}

    def _ceiling(self, x: np.ndarray, table: pd.DataFrame) -> dict[str, Any]:
        draws = table.pivot(index="sentence", columns="draw", values="cer").dropna().to_numpy()
        first = table[table.draw == 0]
        return {
            "sentences": len(draws),
            "draws": draws.shape[1],
            "share": controls.ceiling(draws, self.weights(len(draws))),
            "r2_of_mean": self._r2(x[: len(draws)], draws.mean(1)),
            "r2_with_noise": self._r2(np.column_stack([x, first.noise]), first.cer.to_numpy()),
        }

    def __call__(self, cell: Cell) -> tuple[dict[str, Any], np.ndarray, pd.DataFrame]:
        """The cell's metrics, its CER per sentence, and SHAP values of some sentences."""
        with threadpool_limits(1):
            return self._analyse(cell)

    def _analyse(self, cell: Cell) -> tuple[dict[str, Any], np.ndarray, pd.DataFrame]:
        properties, table = read_properties(cell.labels["language"]), cell.read("cer", "noise")
        x, y = properties.to_numpy(), table.cer[table.draw == 0].to_numpy()
        weights = self.weights(len(y))
        predictions = predict(x, y, self.settings, self.seed, explain=True)
        assert predictions.shap is not None
        shap = predictions.shap[:, :-1]

        def by_property(replicates: np.ndarray) -> dict[str, Estimate]:
            return dict(zip(properties.columns, map(estimate, replicates.T), strict=True))

        metrics = cell.labels | {
            "cer": estimate(weights @ y),
            "correlations": by_property(pearson(x, y, weights)),
            "predictors": scores(y, predictions, self.settings.resamples, self.seed),
            "shap": by_property(self.weights(len(shap)) @ np.abs(shap)),
        }
        if cell.first:
            texts = prepared.sentences(cell.labels["language"], "evaluation")
            outputs = cell.read("output").output[: len(texts)].tolist()
            metrics["length_artefact"] = controls.length_artefact(
                texts, outputs, self.longest, weights
            )
        if cell.last:
            planted = controls.plant(
                y, properties.length.to_numpy(), properties.space_share.to_numpy()
            )
            metrics["planted"] = self._r2(x, planted)
        if table.draw.max() > 0:
            metrics["ceiling"] = self._ceiling(x, table)
        some = pd.DataFrame(shap, columns=properties.columns).assign(sentence=predictions.rows)
        return metrics, y, some[:_SHAP_ROWS]

"""The answers to the thesis's open questions, from the evidence of the stage `inspect`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from ...params.analyse import Analyse
from ...records import paths, storage
from ...records.decipherment import MAIN
from ...records.questions import Head, Key, KeyProbe, Questions, Repairs, Rung
from ...stats import bootstrap
from ...stats.auc import grouped_auc
from ...stats.bootstrap import estimate, ratio
from . import controls
from .cells import filled
from .predictors import ridge_r2
from .study import Study

_OF_THE_WORD = ["frequency", "word_length", "first", "last", "vowel"]
_PERIODS = range(2, 9)


def _held_out(x: np.ndarray, y: np.ndarray, sentences: np.ndarray, folds: int) -> np.ndarray:
    """Logistic regression's scores, each from a fit that saw nothing of its sentence."""
    scores, x = np.zeros(len(y)), scale(x.astype(float))
    if len(set(sentences)) >= folds:
        for fitted, held in GroupKFold(folds).split(x, groups=sentences):
            if np.ptp(y[fitted]):
                model = LogisticRegression(solver="newton-cholesky").fit(x[fitted], y[fitted])
                scores[held] = model.decision_function(x[held])
    return scores.round(4)  # so that equal scores tie on every machine


def period_of(attention: pd.Series) -> int:
    """From a head's mean weight by offset: the length whose multiples stand out most."""
    weights = attention.drop(0)
    return max(
        _PERIODS, key=lambda k: np.nan_to_num(weights.corr(weights.index.to_series() % k == 0))
    )


@dataclass(frozen=True)
class Answers:
    """For one language."""

    properties: pd.DataFrame
    settings: Analyse
    seed: int

    def _weights(self, size: int) -> np.ndarray:
        return bootstrap.weights(size, self.settings.resamples, self.seed)

    def ladder(self, ngrams: pd.DataFrame, transformer: pd.DataFrame) -> Iterator[Rung]:
        size = ngrams.sentence.nunique()
        x, weights = filled(self.properties).to_numpy()[:size], self._weights(size)
        unrepaired = weights @ ngrams.query("order == 0 and draw == 0").cer.to_numpy()
        solvers: list[Any] = [
            ("n-gram" if order else "key alone", int(order) or None, rows)
            for order, rows in ngrams.groupby("order")
        ]
        solvers.append(("transformer", None, transformer[transformer.sentence < size]))
        for solver, order, rows in solvers:
            y, draws = rows.cer[rows.draw == 0].to_numpy(), controls.by_draw(rows)
            yield Rung(
                solver,
                order,
                estimate(weights @ y),
                estimate(1 - ratio(weights @ y, unrepaired)),
                ridge_r2(x, y, self.settings, self.seed),
                controls.ceiling(draws, self._weights(len(draws))) if rows.draw.any() else None,
            )

    def repairs(self, letters: pd.DataFrame, solver: str) -> Repairs:
        y, (groups, distinct) = letters[solver].to_numpy(int), pd.factorize(letters.sentence)
        features = {
            "word": letters[_OF_THE_WORD].assign(frequency=np.log1p(letters.frequency)),
            "sentence": filled(self.properties).loc[letters.sentence],
            "noise": letters[["nearby"]],
        }
        weights, folds = self._weights(len(distinct)), self.settings.folds
        auc = {
            name: grouped_auc(_held_out(x.to_numpy(), y, groups, folds), y, groups, weights)
            for name, x in features.items()
        }
        return Repairs(
            len(y),
            bootstrap.grouped_mean(y, groups, weights),
            {name: estimate(replicates) for name, replicates in auc.items()},
            estimate(auc["word"] - auc["sentence"]),
        )

    def _mean(self, values: pd.Series) -> Any:
        return estimate(self._weights(len(values)) @ values.to_numpy())

    def key(self, probes: pd.DataFrame, heads: pd.DataFrame, attention: pd.DataFrame) -> Key:
        read = [
            KeyProbe(int(step), int(layer), *map(self._mean, (r.key, r.control, r.key - r.control)))
            for (step, layer), r in probes.groupby(["step", "layer"])
        ]
        by_offset = attention.pivot(index="offset", columns="head", values="weight")
        found = [
            Head(int(at), self._mean(r.flattened_cer - r.cer), self._mean(r.on_period), period)
            for at, r in heads.groupby("head")
            for period in [period_of(by_offset[at])]
        ]
        return Key(int(heads.key_length.iloc[0]), read, found)


def questions(root: Path, study: Study) -> Questions:
    files = paths.LADDER, paths.REPAIRS, paths.KEY_PROBES, paths.HEADS, paths.ATTENTION
    ngrams, letters, *keys = (
        dict(list(storage.read_table(root / path).groupby("language", sort=False)))
        for path in files
    )
    found, errors = Questions(1, {}, {}, {}), study.transformer
    errors = errors[(errors.experiment == MAIN) & (errors.seed == study.seed)]
    with threadpool_limits(1):
        for language in ngrams:
            own = Answers(study.properties[language], study.settings, study.seed)
            run = errors[(errors.cipher == "vigenere") & (errors.language == language)]
            last = run[run.step == run.step.max()]
            found.ladder[language] = list(own.ladder(ngrams[language], last))
            if language in letters:  # without noise there is nothing to repair
                found.repairs[language] = {
                    solver: own.repairs(letters[language], solver)
                    for solver in ("transformer", "classical")
                }
            found.key_finding[language] = own.key(*(table[language] for table in keys))
    return found

"""The whole analysis, from the evidence alone."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import pandas as pd

from ...params.analyse import Analyse
from ...records import paths, storage
from ...records.analysis import Analysis, Cell, CellId, Correlation, LastError
from ...records.decipherment import MAIN
from ...stats.bootstrap import estimate, number, weights
from .cells import Analyst
from .correlations import detectable, tested

GIGABYTES = 0.8  # for each analyst, at the thesis's size

_RUN = ["experiment", "cipher", "language", "seed"]


def with_tests(cells: list[Cell], size: int, alpha: float) -> list[Cell]:
    """A family of tests is all the correlations of one solver at one seed."""
    families: dict[tuple[str, int], list[Correlation]] = {}
    for cell in cells:
        families.setdefault((cell.solver, cell.seed), []).extend(cell.correlations.values())
    done = {key: iter(tested(family, size, alpha)) for key, family in families.items()}
    return [
        replace(c, correlations={name: next(done[c.solver, c.seed]) for name in c.correlations})
        for c in cells
    ]


@dataclass(frozen=True)
class Study:
    properties: dict[str, pd.DataFrame]  # by language
    transformer: pd.DataFrame
    classical: pd.DataFrame
    settings: Analyse
    seed: int

    @classmethod
    def read(cls, root: Path, settings: Analyse, seed: int) -> "Study":
        by_language = storage.read_table(root / paths.PROPERTIES).groupby("language", sort=False)
        properties = {
            str(language): table.drop(columns="language").set_index("sentence")
            for language, table in by_language
        }
        errors = (paths.TRANSFORMER_ERRORS, paths.CLASSICAL_ERRORS)
        transformer, classical = (storage.read_table(root / path) for path in errors)
        return cls(properties, transformer, classical, settings, seed)

    def _runs(self) -> Iterator[tuple[tuple[str, str, str, int], pd.DataFrame]]:
        for (experiment, cipher, language, seed), rows in self.transformer.groupby(
            _RUN, sort=False
        ):
            yield (experiment, cipher, language, int(seed)), rows.drop(columns=_RUN)

    def _analyst(self, id: CellId, rows: pd.DataFrame, **ends: bool) -> Analyst:
        errors, settings = rows.sort_values(["draw", "sentence"]), self.settings
        if ends and not any(ends.values()):
            settings = replace(settings, folds=settings.folds_between or settings.folds)
        return Analyst(id, self.properties[id.language], errors, settings, self.seed, **ends)

    def analysts(self) -> list[Analyst]:
        """One for each checkpoint of the main runs, and then those of the classical solver."""
        found, classical = [], []
        solved = dict(list(self.classical.groupby(["cipher", "language"])))
        for (experiment, cipher, language, seed), run in self._runs():
            if experiment != MAIN:
                continue
            for (at, step), rows in run.groupby(["checkpoint", "step"]):
                id = CellId("transformer", cipher, language, seed, int(at), int(step))
                last = bool(at == run.checkpoint.max())
                found.append(self._analyst(id, rows, first=id.checkpoint == 1, last=last))
            if seed == self.seed and (cipher, language) in solved:
                id = CellId("classical", cipher, language, seed, 0, 0)
                classical.append(self._analyst(id, solved[cipher, language]))
        return found + classical

    def _last_errors(self) -> Iterator[LastError]:
        for labels, run in self._runs():
            if labels[0] != MAIN:
                cer = run.cer[run.step == run.step.max()].to_numpy()
                mean = estimate(weights(len(cer), self.settings.resamples, self.seed) @ cer)
                yield LastError(*labels, int(run.step.max()), mean)

    def drawn(self, analysts: list[Analyst], shap: list[pd.DataFrame]) -> pd.DataFrame:
        """Of each analyst's SHAP values, those of the first and last checkpoints at the seed."""
        return pd.concat(
            values.assign(**asdict(each.id))
            for each, values in zip(analysts, shap, strict=True)
            if (each.first or each.last) and each.id.seed == self.seed
        )

    def analysis(self, cells: list[Cell]) -> Analysis:
        """From what each of `analysts` found."""
        size, settings = len(next(iter(self.properties.values()))), self.settings
        own = [cell for cell in cells if (cell.solver, cell.seed) == ("transformer", self.seed)]
        tests, between = sum(len(cell.correlations) for cell in own), settings.folds_between
        return Analysis(
            format=2,
            seed=self.seed,
            sentences=size,
            held_out="a 90/10 split"
            if size >= settings.holdout_from
            else f"{settings.folds} folds"
            + f", or {between} between the first and the last checkpoint" * bool(between),
            alpha=settings.alpha,
            tests=tests,
            detectable_r=number(detectable(size, settings.alpha, tests)) or 1,
            cells=with_tests(cells, size, settings.alpha),
            experiments=list(self._last_errors()),
        )

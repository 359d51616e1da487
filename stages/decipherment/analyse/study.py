"""The whole analysis, from the evidence alone."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import pandas as pd

from ...params.analyse import Analyse
from ...params.reading import Params
from ...records import paths, storage
from ...records.analysis import Analysis, Cell, CellId, Correlation, LastError
from ...records.decipherment import MAIN
from ...stats.bootstrap import estimate, number, weights
from ..runs import analysed_seeds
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
    analysed: dict[str, int] = field(default_factory=dict)  # the seed of each such experiment

    @classmethod
    def read(cls, root: Path, params: Params) -> "Study":
        by_language = storage.read_table(root / paths.PROPERTIES).groupby("language", sort=False)
        properties = {
            str(language): table.drop(columns="language").set_index("sentence")
            for language, table in by_language
        }
        errors = (paths.TRANSFORMER_ERRORS, paths.CLASSICAL_ERRORS)
        transformer, classical = (storage.read_table(root / path) for path in errors)
        settings = params.get("analyse", Analyse), params.seed, analysed_seeds(params)
        return cls(properties, transformer, classical, *settings)

    def _runs(self) -> Iterator[tuple[tuple[str, str, str, int], pd.DataFrame]]:
        for (experiment, cipher, language, seed), rows in self.transformer.groupby(
            _RUN, sort=False
        ):
            yield (experiment, cipher, language, int(seed)), rows.drop(columns=_RUN)

    def _analyst(self, id: CellId, rows: pd.DataFrame, experiment: str, **ends: bool) -> Analyst:
        errors, settings = rows.sort_values(["draw", "sentence"]), self.settings
        if ends and not any(ends.values()):
            settings = replace(settings, folds=settings.folds_between or settings.folds)
        properties = self.properties[id.language]
        return Analyst(id, properties, errors, settings, self.seed, experiment=experiment, **ends)

    def analysts(self) -> list[Analyst]:
        """One for each checkpoint that is analysed, and then those of the classical solver."""
        found, classical = [], []
        solved = dict(list(self.classical.groupby(["cipher", "language"])))
        for (experiment, cipher, language, seed), run in self._runs():
            if experiment != MAIN and self.analysed.get(experiment) != seed:
                continue
            for (at, step), rows in run.groupby(["checkpoint", "step"]):
                id = CellId("transformer", cipher, language, seed, int(at), int(step))
                last = bool(at == run.checkpoint.max())
                found.append(self._analyst(id, rows, experiment, first=bool(at == 1), last=last))
            if (experiment, seed) == (MAIN, self.seed) and (cipher, language) in solved:
                id = CellId("classical", cipher, language, seed, 0, 0)
                classical.append(self._analyst(id, solved[cipher, language], MAIN))
        return found + classical

    def _last_errors(self) -> Iterator[LastError]:
        for labels, run in self._runs():
            if labels[0] != MAIN:
                cer = run.cer[(run.step == run.step.max()) & (run.draw == 0)].to_numpy()
                mean = estimate(weights(len(cer), self.settings.resamples, self.seed) @ cer)
                yield LastError(*labels, int(run.step.max()), mean)

    def drawn(self, analysts: list[Analyst], shap: list[pd.DataFrame]) -> pd.DataFrame:
        """Of each analyst's SHAP values, those of the first and last checkpoints at the seed."""
        return pd.concat(
            values.assign(**asdict(each.id))
            for each, values in zip(analysts, shap, strict=True)
            if (each.first or each.last) and (each.experiment, each.id.seed) == (MAIN, self.seed)
        )

    def analysis(self, analysts: list[Analyst], found: list[Cell]) -> Analysis:
        """From what each analyst found. Each experiment's tests are a family of their own."""
        size, settings = len(next(iter(self.properties.values()))), self.settings
        groups: dict[str, list[Cell]] = {}
        for analyst, cell in zip(analysts, found, strict=True):
            groups.setdefault(analyst.experiment, []).append(cell)
        groups = {name: with_tests(own, size, settings.alpha) for name, own in groups.items()}
        cells = groups.pop(MAIN)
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
            cells=cells,
            experiments=list(self._last_errors()),
            analysed=groups or None,
        )

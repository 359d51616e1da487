"""results/analyse.json: whether the properties of a sentence explain a solver's errors on it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from ..stats.bootstrap import Estimate, largest

Solver = Literal["transformer", "classical", "other"]  # `cipherlens explain` takes any other

TREES = ("XGBoost", "Forest")
PLANTED = ("length", "space_share")  # the properties of which the planted signal is made


@dataclass(frozen=True)
class Correlation(Estimate):
    """Tests are under Bonferroni's correction over one solver and seed."""

    significant: bool = False  # by both tests, and its interval does not hold zero
    thesis_test: bool | None = None  # Pearson's own test. In format 1 it alone set `significant`
    robust_p: float | None = None  # uncorrected, from a test that allows skewed errors


@dataclass(frozen=True)
class Score:
    mae: Estimate
    r2: Estimate


@dataclass(frozen=True)
class LengthArtefact:
    """The mean length of the output, and r(length, CER) under three controls."""

    output_length: Estimate
    unrelated_text: Estimate
    given_output_length: Estimate
    cut_to_reference: Estimate


@dataclass(frozen=True)
class Ceiling:
    sentences: int
    draws: int
    share: Estimate  # of the variance of CER that lies between sentences
    r2_of_mean: dict[str, Estimate]  # Ridge's, of the mean over draws
    r2_with_noise: dict[str, Estimate]  # with the number of noised characters as a feature


@dataclass(frozen=True)
class CellId:
    """One solver's errors on one cipher and language, at one checkpoint."""

    solver: Solver
    cipher: str
    language: str
    seed: int
    checkpoint: int  # from 1, and 0 for the classical solver
    step: int


@dataclass(frozen=True)
class Cell(CellId):
    cer: Estimate
    correlations: dict[str, Correlation]  # by property
    predictors: dict[str, Score]
    shap: dict[str, Estimate]  # mean |SHAP| by property
    length_artefact: LengthArtefact | None = None  # at the first checkpoint
    planted: dict[str, Estimate] | None = None  # R² by predictor, at the last
    ceiling: Ceiling | None = None  # where there are several draws
    planted_shap: dict[str, Estimate] | None = None  # mean |SHAP| with the planted signal
    trees_lead: Estimate | None = None  # the better tree model's R², less the best other one's

    @property
    def best_predictor(self) -> str:
        return largest({name: score.r2 for name, score in self.predictors.items()})

    @property
    def best_r2(self) -> Estimate:
        return self.predictors[self.best_predictor].r2


@dataclass(frozen=True)
class LastError:
    """The end of a run outside the main experiment."""

    experiment: str
    cipher: str
    language: str
    seed: int
    step: int
    cer: Estimate


@dataclass(frozen=True)
class Analysis:
    format: Literal[1, 2]
    seed: int
    sentences: int
    held_out: str  # how the predictors are scored, in words
    alpha: float
    tests: int
    detectable_r: float
    cells: list[Cell]
    experiments: list[LastError]
    analysed: dict[str, list[Cell]] | None = None  # the cells of each experiment that asks for it

    def with_experiment(self, name: str) -> "Analysis":
        """In the experiment's languages, with its runs in the place of the main ones."""
        own = [replace(cell, seed=self.seed) for cell in (self.analysed or {})[name]]
        ciphers = {cell.cipher for cell in own}
        main = self.only({cell.language for cell in own}).cells
        rest = [cell for cell in main if cell.cipher not in ciphers and cell.seed == self.seed]
        return replace(self, cells=own + rest, analysed=None)

    def only(self, languages: Collection[str]) -> "Analysis":
        return replace(self, cells=[cell for cell in self.cells if cell.language in languages])

    def run(self, cipher: str, language: str, solver: Solver = "transformer") -> list[Cell]:
        """One run's checkpoints in order, at the study's seed."""
        wanted = solver, cipher, language, self.seed
        return [c for c in self.cells if (c.solver, c.cipher, c.language, c.seed) == wanted]

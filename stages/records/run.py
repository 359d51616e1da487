"""`cipherlens.load`: a run's verdicts, metrics and evidence, from results/ and params.yaml."""

from copy import deepcopy
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from ..params.reading import Params
from ..runtime.errors import UserError
from . import paths, storage
from .analysis import Analysis, Cell, CellId
from .contrasts import Contrasts
from .decipherment import MAIN, Decoding, Solving, Training
from .probing import Probing, TaskCounts, TreeCounts
from .provenance import Provenance
from .questions import Questions
from .sentences import Annotation, SentenceCounts
from .studies import STAGES, Study
from .verdicts import Verdicts

T = TypeVar("T")


def _labels(cell: Cell) -> dict[str, Any]:
    return {field.name: getattr(cell, field.name) for field in fields(CellId)}


@dataclass(frozen=True)
class Run:
    """Each part is read when it is first asked for. docs/results.md describes them all."""

    root: Path
    studies: tuple[Study, ...]

    def _metrics(self, stage: str, kind: type[T]) -> T:
        return storage.read(self.root / paths.metrics(stage), kind)

    @cached_property
    def provenance(self) -> dict[str, Provenance]:
        stages = dict.fromkeys(stage for study in self.studies for stage in STAGES[study])
        files = {stage: self.root / paths.provenance(stage) for stage in stages}
        return {name: storage.read(p, Provenance) for name, p in files.items() if p.exists()}

    @cached_property
    def params(self) -> Params:
        """Those that made the results, whatever params.yaml has come to say since."""
        params, records = Params.load(self.root), self.provenance
        used = [(stage, *pair) for stage, own in records.items() for pair in own.params.items()]
        for _, name, value in used:
            params.put(name, deepcopy(value))
        for stage, name, value in used:
            if params.raw(name, None) != value:
                raise UserError(
                    f"{self.root / paths.RESULTS} mixes two runs: `{stage}` ran with another value "
                    f"of {name} than a later stage. `cipherlens run` finishes the run."
                )
        return params

    @cached_property
    def verdicts(self) -> Verdicts:
        return self._metrics("claims", Verdicts)

    @cached_property
    def sentences(self) -> dict[str, SentenceCounts]:
        return self._metrics("prepare", dict[str, SentenceCounts])

    @cached_property
    def annotation(self) -> Annotation:
        return self._metrics("annotate", Annotation)

    @cached_property
    def training(self) -> dict[str, Training]:
        return self._metrics("train", dict[str, Training])

    @cached_property
    def decoding(self) -> dict[str, Decoding]:
        return self._metrics("decode", dict[str, Decoding])

    @cached_property
    def classical(self) -> dict[str, Solving]:
        return self._metrics("classical", dict[str, Solving])

    @cached_property
    def analysis(self) -> Analysis:
        return self._metrics("analyse", Analysis)

    @cached_property
    def questions(self) -> Questions | None:
        """Release 0.1.0 did not ask them."""
        return storage.read(self.root / paths.QUESTIONS, Questions) if self.has_evidence else None

    @cached_property
    def trees(self) -> dict[str, TreeCounts]:
        return self._metrics("trees", dict[str, TreeCounts])

    @cached_property
    def tasks(self) -> dict[str, TaskCounts]:
        return self._metrics("tasks", dict[str, TaskCounts])

    @cached_property
    def probing(self) -> Probing:
        return self._metrics("probe", Probing)

    @cached_property
    def contrasts(self) -> Contrasts:
        return self._metrics("contrasts", Contrasts)

    # The metrics as tidy tables.

    @cached_property
    def claims(self) -> pd.DataFrame:
        return pd.DataFrame(map(asdict, self.verdicts.claims)).drop(
            columns=["by_seed", "by_experiment"]
        )

    @cached_property
    def cells(self) -> pd.DataFrame:
        return pd.DataFrame(
            _labels(cell)
            | {"cer": cell.cer.value, "cer_low": cell.cer.low, "cer_high": cell.cer.high}
            | {"best_predictor": cell.best_predictor, "best_r2": cell.best_r2.value}
            for cell in self.analysis.cells
        )

    @cached_property
    def correlations(self) -> pd.DataFrame:
        return pd.DataFrame(
            _labels(cell) | {"property": name} | asdict(r) | {"shap": cell.shap[name].value}
            for cell in self.analysis.cells
            for name, r in cell.correlations.items()
        )

    @cached_property
    def predictors(self) -> pd.DataFrame:
        return pd.DataFrame(
            _labels(cell) | {"predictor": name, "measure": measure} | estimate
            for cell in self.analysis.cells
            for name, score in cell.predictors.items()
            for measure, estimate in asdict(score).items()
        )

    @cached_property
    def accuracies(self) -> pd.DataFrame:
        rows = [
            {"task": task, "model": model} | asdict(estimate)
            for task, models in self.contrasts.models.by_task.items()
            for model, estimate in models.items()
        ]
        return pd.DataFrame(rows, columns=["task", "model", "value", "low", "high"])

    @cached_property
    def losses(self) -> pd.DataFrame:
        return pd.read_csv(self.root / paths.LOSS_CURVES, keep_default_na=False)

    # The evidence.

    @property
    def has_evidence(self) -> bool:
        """Release 0.1.0 kept only each sentence's properties and CER, in one table."""
        return (self.root / paths.EVIDENCE).exists() or not (
            self.root / paths.SENTENCES_OF_FORMAT_1
        ).exists()

    @cached_property
    def properties(self) -> pd.DataFrame:
        if self.has_evidence:
            return storage.read_table(self.root / paths.PROPERTIES)
        table = storage.read_table(self.root / paths.SENTENCES_OF_FORMAT_1)
        return table[["language", "sentence", *self.analysis.cells[0].correlations]]

    @cached_property
    def errors(self) -> pd.DataFrame:
        """Of both solvers. The classical one has the study's seed, and checkpoint and step 0."""
        if not self.has_evidence:
            return self._errors_of_format_1()
        transformer = storage.read_table(self.root / paths.TRANSFORMER_ERRORS)
        classical = storage.read_table(self.root / paths.CLASSICAL_ERRORS)
        same = {"experiment": MAIN, "seed": self.params.seed, "checkpoint": 0, "step": 0}
        parts = [transformer.assign(solver="transformer")]
        parts += [classical.assign(solver="classical", **same)] * bool(len(classical))
        return pd.concat(parts, ignore_index=True)

    def _errors_of_format_1(self) -> pd.DataFrame:
        table, parts = storage.read_table(self.root / paths.SENTENCES_OF_FORMAT_1), []
        for cell in (cell for cell in self.analysis.cells if cell.seed == self.analysis.seed):
            own = table[table.language == cell.language]
            cer = own[f"cer {cell.solver} {cell.cipher} {cell.checkpoint}"]
            parts.append(
                own[["sentence"]].assign(cer=cer, experiment=MAIN, draw=0, **_labels(cell))
            )
        return pd.concat(parts, ignore_index=True)

    @cached_property
    def answers(self) -> pd.DataFrame:
        return storage.read_table(self.root / paths.PROBE_ANSWERS)

    @cached_property
    def survey_answers(self) -> pd.DataFrame:
        return storage.read_table(self.root / paths.SURVEY_ANSWERS)

    @cached_property
    def relations(self) -> pd.DataFrame:
        return storage.read_table(self.root / paths.RELATIONS)


def load(folder: str | Path = ".", study: Study | None = None) -> Run:
    """The run in a workspace, or in any folder with its params.yaml and results/.

    It has each study that has finished there, or only the one that is named.
    """
    root = Path(folder).absolute()
    if not (root / paths.PARAMS).is_file():
        raise UserError(f"{root} holds no run: it has no {paths.PARAMS}")
    wanted = [each for each in STAGES if study in (None, each)]
    found = tuple(each for each in wanted if (root / paths.metrics(STAGES[each][-1])).exists())
    if not found:
        raise UserError(
            f"{root} has no results of the {' or the '.join(wanted)} study yet; "
            "`cipherlens run` makes them"
        )
    return Run(root, found)

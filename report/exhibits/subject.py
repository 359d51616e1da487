"""What the report is about: a run, with the views of it that chapters and exhibits share."""

from functools import cached_property
from urllib.parse import quote

import pandas as pd

from claims.across import Column, columns, rows
from claims.judge import judge_all
from claims.key_figures import KeyFigure, key_figures
from stages.cli.profiles import profile_params
from stages.params.cipher import CipherParams
from stages.params.probing import Probe, Tasks
from stages.params.reading import convert
from stages.params.report import Report
from stages.records.analysis import Cell, Solver
from stages.records.decipherment import MAIN, RunId, Sample
from stages.records.reference import commit_of
from stages.records.run import Run
from stages.records.studies import STAGES


class Subject:
    def __init__(self, run: Run) -> None:
        self.run, self.params, self.verdicts = run, run.params, judge_all(run)
        self.profile, self.languages = self.verdicts.profile, run.params.languages
        self.settings: Report = convert(
            profile_params("small")["report"] | run.params.raw("report", {}), Report, "report"
        )
        self.cipher, self.probe = (
            run.params.get("cipher", CipherParams),
            run.params.get("probe", Probe),
        )
        self.tasks = run.params.get("tasks", Tasks)
        self.deciphered = "cipher" in run.studies
        self.probed = "probing" in run.studies and run.contrasts.probed
        self.survey = run.contrasts.survey if "probing" in run.studies else None
        self.encoded = self.probed or bool(self.survey)
        self.commit = commit_of(run.root)
        self.ciphers = self.cipher.names if self.deciphered else []
        self.pairs = [(cipher, language) for cipher in self.ciphers for language in self.languages]
        self.figures: dict[str, KeyFigure] = {figure.id: figure for figure in key_figures(run)}
        own = [STAGES[study][-1] for study in run.studies]
        self.claims = [
            claim for claim in self.verdicts.claims if claim.stage in own and not claim.own
        ]
        asked = run.questions if self.deciphered else None
        self.questions = asked if asked and asked.ladder else None
        self.title = self.settings.title + (
            f" (the {run.studies[0]} study)" if len(own) == 1 else ""
        )

    @cached_property
    def across(self) -> list[Column]:
        return columns(self.run)

    @property
    def disagreements(self) -> list[str]:
        """The claims that one run reproduces and another does not."""
        return [row.id for row in rows(self.across) if row.disputed]

    @property
    def release(self) -> str:
        """That made the results. The first release recorded no provenance."""
        releases = {record.versions["cipherlens"] for record in self.run.provenance.values()}
        return ", ".join(sorted(releases)) or "0.1.0"

    def address(self, path: object) -> str | None:
        """Of a file in the repository, if the params give one."""
        repository = self.settings.repository
        return repository and f"{repository.rstrip('/')}/blob/HEAD/{quote(str(path))}"

    def cells(self, cipher: str, language: str, solver: Solver = "transformer") -> list[Cell]:
        return self.run.analysis.run(cipher, language, solver)

    def firsts(self) -> list[Cell]:
        return [self.cells(*pair)[0] for pair in self.pairs]

    def lasts(self, solver: Solver = "transformer") -> list[Cell]:
        return [cell for pair in self.pairs for cell in self.cells(*pair, solver)[-1:]]

    def planted_r2(self) -> list[float | None]:
        """In each run, that of the weakest predictor but the mean."""
        found = [
            [r2.value for key, r2 in (c.planted or {}).items() if key != "Mean"]
            for c in self.lasts()
        ]
        return [min((r2 for r2 in own if r2 is not None), default=None) for own in found]

    def run_name(self, cipher: str, language: str) -> str:
        return RunId(MAIN, cipher, language, self.params.seed).name

    def sample(self, cipher: str, language: str) -> Sample | None:
        return self.run.decoding[self.run_name(cipher, language)].sample

    @cached_property
    def property_names(self) -> list[str]:
        return list(self.run.analysis.cells[0].correlations)

    def properties(self, language: str) -> pd.DataFrame:
        own = self.run.properties[self.run.properties.language == language]
        return own.set_index("sentence")[self.property_names]

    @cached_property
    def _errors(self) -> dict[tuple[object, ...], pd.Series]:
        errors = self.run.errors
        own = errors[(errors.draw == 0) & (errors.experiment == MAIN)]
        return dict(list(own.groupby(["solver", "cipher", "language", "seed", "checkpoint"]).cer))

    def errors(self, cell: Cell) -> pd.Series:
        return self._errors[cell.solver, cell.cipher, cell.language, cell.seed, cell.checkpoint]

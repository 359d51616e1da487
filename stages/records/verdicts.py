"""results/claims.json."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["reproduced", "not reproduced", "inconclusive"]

NOT_RUN = "not run"  # what is measured for a claim that the profile does not test


@dataclass(frozen=True)
class SeedFinding:
    seed: int
    verdict: Verdict
    measured: str
    reason: str
    measure: float | None


@dataclass(frozen=True)
class JudgedClaim:
    id: str
    statement: str
    source: str
    published: str
    criterion: str
    stage: str  # whose metrics it is judged on
    headline: bool
    verdict: Verdict
    measured: str
    reason: str
    measure: float | None
    by_seed: list[SeedFinding] | None = None  # where training was repeated
    own: bool = False  # this project's finding, and not a study's
    by_experiment: dict[str, SeedFinding] | None = None  # each analysed one that it is about

    @property
    def judged(self) -> bool:
        return self.measured != NOT_RUN

    @property
    def fails(self) -> bool:
        """Any other claim that is not reproduced is a finding, and no failure."""
        return self.headline and self.judged and self.verdict != "reproduced"


@dataclass(frozen=True)
class Verdicts:
    format: Literal[1]
    profile: str
    substitutions: list[str]  # how the run differs from the published experiments
    claims: list[JudgedClaim]

    def __getitem__(self, id: str) -> JudgedClaim:
        return {claim.id: claim for claim in self.claims}[id]

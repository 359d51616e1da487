"""All of params.yaml."""

from dataclasses import dataclass

from ..records.studies import Study
from .analyse import Analyse
from .annotate import Annotate
from .cipher import CipherParams
from .claims import Claims
from .classical import Classical
from .compute import Compute
from .data import Data
from .evaluation import Evaluation
from .inspect import Inspect
from .launch import Launch
from .prepare import Prepare
from .probing import ContrastParams, Probe, Tasks, Trees
from .report import Report
from .rules import Languages, Name, Section, Seed
from .train import Experiment, Model, TrainSection


@dataclass(frozen=True)
class Settings(Section):
    profile: str
    seed: Seed
    languages: Languages
    compute: Compute
    launch: Launch
    data: Data
    prepare: Prepare
    annotate: Annotate
    cipher: CipherParams
    model: Model
    train: TrainSection
    experiments: dict[Name, Experiment]
    evaluation: Evaluation
    classical: Classical
    inspect: Inspect
    analyse: Analyse
    trees: Trees
    tasks: Tasks
    probe: Probe
    contrasts: ContrastParams
    claims: Claims
    report: Report
    study: Study | None = None  # the one that `cipherlens run` runs unless it is told another

"""The training runs that params.yaml asks for."""

import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import params
from .errors import UserError
from .params.cipher import CipherParams
from .params.train import Experiment, Model, Train

MAIN = "main"  # the thesis's experiment: every cipher in every language


@dataclass(frozen=True)
class Run:
    experiment: str
    cipher: str
    language: str
    seed: int
    model: Model
    train: Train

    @property
    def name(self) -> str:
        return f"{self.experiment}-{self.cipher}-{self.language}-{self.seed}"

    @property
    def labels(self) -> dict[str, Any]:
        """The columns that name this run in tables."""
        return {key: getattr(self, key) for key in ("experiment", "cipher", "language", "seed")}

    def checkpoint(self, number: int, root: Path = Path("work/train")) -> Path:
        """Checkpoints count from 1."""
        return root / self.name / f"checkpoint-{number}"


def planned(path: Path = params.PARAMS) -> list[Run]:
    """The main runs at `seed` first. An experiment skips languages and ciphers not in the study."""
    values = params.read(path)
    languages, ciphers = params.languages(path), params.section("cipher", CipherParams, path).names
    shared = params.section("train", Train, path)
    seeds = [params.seed(path), *shared.repeat_seeds]
    experiments = params.section("experiments", dict[params.Name, Experiment], path)
    if MAIN in experiments:
        raise UserError(f"param experiments.{MAIN}: that name is taken")
    if len(set(seeds)) < len(seeds):
        raise UserError("param train.repeat_seeds must differ from each other and from seed")

    runs = []
    for name, plan in ({MAIN: Experiment(ciphers, languages, seeds)} | experiments).items():
        prefix = "" if name == MAIN else f"experiments.{name}."
        model = params.overlay(values, {"model": plan.model})["model"]
        model = params.convert(model, Model, f"{prefix}model")
        for seed, cipher, language in itertools.product(plan.seeds, plan.ciphers, plan.languages):
            changed = params.overlay(values["train"], (shared.by_cipher or {}).get(cipher, {}))
            train = params.convert(params.overlay(changed, plan.train), Train, f"{prefix}train")
            if cipher in ciphers and language in languages:
                runs.append(Run(name, cipher, language, seed, model, train))
    return runs

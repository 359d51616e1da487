"""The training runs that params.yaml asks for."""

import itertools
from dataclasses import dataclass, fields
from typing import Any

from ..ciphers import settings_read
from ..params.cipher import CipherParams
from ..params.reading import Params, convert, overlay
from ..params.rules import Name
from ..params.train import Experiment, Model, Train, TrainSection
from ..records.decipherment import MAIN, RunId
from ..runtime.errors import UserError


@dataclass(frozen=True)
class Run(RunId):
    """With all the params that shape its weights, and no others."""

    model: Model
    train: Train
    encryption: CipherParams
    longest: int  # the most characters that the model reads or writes


def recipe(params: Params, cipher: str, changes: dict[str, Any], name: str) -> Train:
    """The `train` section, under the cipher's own overlay and then under an experiment's."""
    own = (params.get("train", TrainSection).by_cipher or {}).get(cipher, {})
    shared = {key.name for key in fields(TrainSection)} - {key.name for key in fields(Train)}
    base = {key: value for key, value in params.raw("train").items() if key not in shared}
    return convert(overlay(overlay(base, own), changes), Train, name)


def planned(params: Params) -> list[Run]:
    """The main runs at `seed` first. An experiment skips languages and ciphers not in the study."""
    languages, encryption = params.languages, params.get("cipher", CipherParams)
    seeds = [params.seed, *params.get("train", TrainSection).repeat_seeds]
    experiments = params.get("experiments", dict[Name, Experiment])
    if MAIN in experiments:
        raise UserError(f"param experiments.{MAIN}: that name is taken")
    if len(set(seeds)) < len(seeds):
        raise UserError("param train.repeat_seeds must differ from each other and from seed")

    runs, longest = [], params.get("prepare.cut_at", int)
    for name, plan in (
        {MAIN: Experiment(encryption.names, languages, seeds)} | experiments
    ).items():
        prefix = "" if name == MAIN else f"experiments.{name}."
        model = overlay(params.values, {"model": plan.model})["model"]
        model = convert(model, Model, f"{prefix}model")
        for seed, cipher, language in itertools.product(plan.seeds, plan.ciphers, plan.languages):
            train = recipe(params, cipher, plan.train, f"{prefix}train")
            if cipher in encryption.names and language in languages:
                own = settings_read(cipher, encryption)
                runs.append(Run(name, cipher, language, seed, model, train, own, longest))
    return runs


def analysed_seeds(params: Params) -> dict[str, int]:
    """The seed of each experiment that gets the whole analysis beside the main one."""
    experiments = params.get("experiments", dict[Name, Experiment])
    return {
        name: plan.seeds[0] for name, plan in experiments.items() if plan.analysed and plan.seeds
    }


def checkpoint_bytes(run: Run, model_bytes: int) -> int:
    """A checkpoint stands three times: in its unit, in the stage's folder and in DVC's cache."""
    return model_bytes * 3 * max(2, len(run.train.checkpoints))

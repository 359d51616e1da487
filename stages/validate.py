"""Checking all of params.yaml at once, so that a slip stops the run before any work."""

from pathlib import Path
from typing import Any

import numpy as np

from . import params, receipts
from .ciphers import cipher_named, encrypt, parse_key
from .errors import UserError
from .hub import HubModel
from .params.analyse import Analyse
from .params.annotate import Annotate
from .params.cipher import CipherParams
from .params.claims import Claims
from .params.classical import Classical
from .params.compute import Compute
from .params.data import Data, Source
from .params.evaluation import Evaluation
from .params.launch import Launch
from .params.prepare import Prepare
from .params.probing import Contrasts, Probe, Tasks, Trees, language_of
from .params.train import Experiment, Model, Pretrained, Spans, Train, checkpoint_steps
from .runs import planned

SECTIONS: dict[str, Any] = {
    "profile": str,
    "seed": params.Seed,
    "languages": params.Languages,
    "compute": Compute,
    "launch": Launch,
    "data": Data,
    "prepare": Prepare,
    "annotate": Annotate,
    "cipher": CipherParams,
    "model": Model,
    "train": Train,
    "experiments": dict[params.Name, Experiment],
    "evaluation": Evaluation,
    "classical": Classical,
    "analyse": Analyse,
    "trees": Trees,
    "tasks": Tasks,
    "probe": Probe,
    "contrasts": Contrasts,
    "claims": Claims,
}


def _check_ciphers(cipher: CipherParams, train: Train, experiments: dict[str, Experiment]) -> None:
    named = {"cipher.names": cipher.names, "train.by_cipher": list(train.by_cipher or {})}
    named |= {f"experiments.{name}.ciphers": plan.ciphers for name, plan in experiments.items()}
    for param, names in named.items():
        for name in names:
            try:
                cipher_named(name)
            except UserError as error:
                raise UserError(f"param {param}: {error}") from None
    try:
        parse_key("enigma", cipher.enigma.display, cipher)
    except UserError as error:
        raise UserError(f"param cipher.enigma.display: {error}") from None
    encrypt(["a"], "enigma", cipher, np.random.default_rng(0))


def validate(path: Path = params.PARAMS) -> dict[str, Any]:
    """Every section, checked alone and against the others."""
    params.refuse_unknown(params.read(path), SECTIONS, "")
    found = {name: params.section(name, schema, path) for name, schema in SECTIONS.items()}
    _check_ciphers(found["cipher"], found["train"], found["experiments"])
    prepare = found["prepare"]
    for language in found["languages"]:
        for group, what in (("text", "its text"), ("parsers", "its spaCy or UDPipe model")):
            if language not in getattr(found["data"], group):
                raise UserError(f"missing param data.{group}.{language}: the source of {what}")
    for run in planned(path):
        if isinstance(run.train.examples, Spans):
            checkpoint_steps(run.train, run.train.examples.steps)
            if run.train.examples.longest > prepare.cut_at:
                raise UserError("param train.examples.longest must be at most prepare.cut_at")
    fewest = max(20, 2 * found["analyse"].folds)
    sizes = {
        "prepare.evaluation": prepare.evaluation,
        "evaluation.redrawn_sentences": found["evaluation"].redrawn_sentences,
    }
    for name, size in sizes.items():
        if size < fewest:
            raise UserError(f"param {name} must be at least {fewest} for the analysis, not {size}")
    if stray := set(found["probe"].nine_players.tasks) - set(found["tasks"].names):
        raise UserError(f"param probe.nine_players names {min(stray)}, which tasks.names lacks")
    return found


def sources(found: dict[str, Any]) -> dict[str, Source]:
    """By folder of data/, what validated params need."""
    probed = list(dict.fromkeys(map(language_of, found["tasks"].names)))
    return receipts.wanted(found["data"], found["languages"], probed)


def hub_models(found: dict[str, Any]) -> list[HubModel]:
    models = [found["annotate"].language_model]
    if found["tasks"].names:
        models += found["probe"].encoders.values()
    if isinstance(model := found["model"], Pretrained):
        models.append(HubModel(model.name, model.revision))
    return models

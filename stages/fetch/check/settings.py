"""What params.yaml alone shows to be wrong."""

import math

import numpy as np

from ...ciphers import cipher_named, encrypt, parse_key
from ...decipherment.runs import planned
from ...params.data import Source
from ...params.models import HubModel
from ...params.probing import language_of
from ...params.reading import Params, convert
from ...params.train import Pretrained, Spans, checkpoint_steps
from ...params.whole import Settings
from ...runtime.errors import UserError
from .. import receipts


def _check_ciphers(settings: Settings) -> None:
    cipher = settings.cipher
    named = {"cipher.names": cipher.names, "train.by_cipher": list(settings.train.by_cipher or {})}
    named |= {f"experiments.{key}.ciphers": e.ciphers for key, e in settings.experiments.items()}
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


def validate(params: Params) -> Settings:
    """Every section, checked alone and against the others."""
    settings: Settings = convert(params.values, Settings, "")
    _check_ciphers(settings)
    prepare = settings.prepare
    for language in settings.languages:
        for group, what in (("text", "its text"), ("parsers", "its spaCy or UDPipe model")):
            if language not in getattr(settings.data, group):
                raise UserError(f"missing param data.{group}.{language}: the source of {what}")
    for run in planned(params):
        examples = run.train.examples
        if isinstance(examples, Spans):
            checkpoint_steps(run.train, examples.steps)
            if examples.longest > prepare.cut_at:
                raise UserError("param train.examples.longest must be at most prepare.cut_at")
        elif prepare.train:
            checkpoint_steps(
                run.train, examples.epochs * math.ceil(prepare.train / run.train.batch)
            )
    fewest = max(20, 2 * settings.analyse.folds)
    sizes = {
        "prepare.evaluation": prepare.evaluation,
        "evaluation.redrawn_sentences": settings.evaluation.redrawn_sentences,
    }
    for name, size in sizes.items():
        if size < fewest:
            raise UserError(f"param {name} must be at least {fewest} for the analysis, not {size}")
    if stray := set(settings.probe.nine_players.tasks) - set(settings.tasks.names):
        raise UserError(f"param probe.nine_players names {min(stray)}, which tasks.names lacks")
    return settings


def sources(settings: Settings) -> dict[str, Source]:
    """By folder of data/, what the params need."""
    probed = list(dict.fromkeys(map(language_of, settings.tasks.names)))
    return receipts.wanted(settings.data, settings.languages, probed)


def encoders(settings: Settings) -> dict[str, HubModel]:
    return settings.probe.encoders if settings.tasks.names or settings.data.ready_tasks else {}


def pretrained(params: Params) -> list[HubModel]:
    """The models that a training run starts from."""
    starts = (run.model for run in planned(params) if isinstance(run.model, Pretrained))
    return list(dict.fromkeys(HubModel(model.name, model.revision) for model in starts))


def hub_models(params: Params, settings: Settings) -> list[HubModel]:
    return [settings.annotate.language_model, *encoders(settings).values(), *pretrained(params)]


def stanza_languages(settings: Settings) -> list[str]:
    """Those in which Stanza is held against a treebank's labels."""
    probed = set(map(language_of, settings.tasks.names))
    return sorted(probed & settings.data.treebanks.keys()) * (settings.trees.tagger == "stanza")

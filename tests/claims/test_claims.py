"""Each claim passes on metrics like the published ones, and fails on doctored ones."""

import itertools
import json
import re

import pytest
from pydantic import TypeAdapter

from claims.cipher import BOTH, THESIS
from claims.judge import CLAIMS
from stages.probing.contrasts.summaries import AGREEMENT
from stages.probing.probe.perturbations import PERTURBATIONS
from stages.records.analysis import Analysis
from stages.records.contrasts import Contrasts

BY_ID = {claim.id: claim for claim in CLAIMS}


def estimate(value, spread=0.5):
    return {"value": value, "low": value - spread, "high": value + spread}


def cipher_metrics():
    cells = []
    for cipher, language, at in itertools.product(BOTH, ("en", "de", "cs"), range(8)):
        learned = cipher == "vigenere" and at >= (3 if language == "cs" else 2)
        r = {"length": 0.1 if at else -0.9, "other": 0.1}
        r2 = {"Ridge": 0.1, "Forest": 0.12}
        ceiling = {"sentences": 9, "draws": 3, "r2_of_mean": {}, "r2_with_noise": {}}
        cells.append(
            {"solver": "transformer", "seed": 1, "cipher": cipher, "language": language}
            | {"checkpoint": at + 1, "step": at + 1, "cer": estimate(0.07 if learned else 0.76)}
            | {"ceiling": ceiling | {"share": estimate(0.3)}}
            | {"correlations": {name: estimate(r[name]) | {"significant": True} for name in r}}
            | {"shap": {name: estimate(abs(value) / 10) for name, value in r.items()}}
            | {"predictors": {name: {"mae": estimate(0), "r2": estimate(r2[name])} for name in r2}}
            | {"planted": {"Mean": estimate(0), "Ridge": estimate(0.8), "Forest": estimate(0.7)}}
        )
    whole = {"format": 1, "seed": 1, "sentences": 9, "held_out": "", "alpha": 0.01, "tests": 9}
    return whole | {"detectable_r": 0.014, "cells": cells, "experiments": []}


def probing_metrics():
    def leads(names):
        return {name: estimate(2) for name in names}

    def perturbed():
        return {"accuracy": estimate(90), "effect": {}, "over": leads(PERTURBATIONS)}

    random = {"accuracy": estimate(70), "by_task": {}, "permuted": estimate(70)}
    random |= {"over_embedding_layer": estimate(-1), "permute_drop": estimate(1)}
    rivals = {name: leads(["mbert", "chLSTM", "fastText"]) for name in ("mbert", "xlmr")}
    game = {"protocol": "retrained", "tasks": ["t"], "values": {}}
    drops = {name: {"tasks": 1, "examples": 9, "drop": estimate(5)} for name in AGREEMENT}
    return {
        "format": 2,
        "tasks": ["t"],
        "encoders": ["mbert", "xlmr"],
        "models": {"lead": rivals, "accuracy": {}, "by_task": {}},
        "games": {"3": game | {"target_over": {"left": estimate(20), "right": estimate(30)}}},
        "perturbations": {
            protocol: {name: perturbed() for name in PERTURBATIONS}
            for protocol in ("frozen", "retrained")
        },
        "random_models": {"mbert": {"random layers": random}},
        "agreement": {"frozen": drops},
    }


def judge(name, metrics):
    kind = Analysis if BY_ID[name].study == "cipher" else Contrasts
    return BY_ID[name].judge(TypeAdapter(kind).validate_python(metrics))


def put(metrics, path, value):
    *parents, last = path.split("/")
    for key in parents:
        metrics = metrics[key]
    metrics[last] = value


def cells(metrics, cipher):
    return [
        cell for cell in metrics["cells"] if (cell["cipher"], cell["language"]) == (cipher, "de")
    ]


# The claim, and in German alone: the cipher, what is changed, and its value by checkpoint.
DOCTORED_CIPHER = [
    ("vigenere-cer-drop", "vigenere", "cer/value", {0: 0.59, 1: 0.59}),
    ("vigenere-cer-drop", "vigenere", "cer/value", dict.fromkeys(range(2, 8), 0.26)),
    ("vigenere-cer-drop", "vigenere", "cer/value", {at: 0.8 - at / 10 for at in range(8)}),
    ("enigma-length-dependence", "enigma", "correlations/length/value", {0: -0.39}),
    ("enigma-length-dependence", "enigma", "correlations/length/value", {7: -0.3}),
    ("enigma-length-dependence", "enigma", "correlations/length/significant", {0: False}),
    ("enigma-length-dependence", "enigma", "correlations/other/value", {0: 0.95}),
    ("enigma-length-dependence", "enigma", "shap/other/value", {0: 0.5}),
    ("low-r2", "enigma", "predictors/Ridge/r2/value", {7: 0.2}),
    ("low-r2", "vigenere", "planted/Forest/value", {7: 0.5}),
    ("vigenere-final-cer", "vigenere", "cer/value", {7: 0.111}),
    ("enigma-not-learned", "enigma", "cer/value", {7: 0.5}),
    ("czech-learns-later", "vigenere", "cer/value", {2: 0.76, 3: 0.76}),
    ("correlations-small", "vigenere", "correlations/other/value", {7: -0.3}),
    (
        "correlations-significant",
        "enigma",
        "correlations",
        {
            at: {
                "a": estimate(0) | {"significant": False},
                "b": estimate(0) | {"significant": False},
            }
            for at in range(8)
        },
    ),
    ("shap-near-zero", "enigma", "shap/other/value", {7: 0.021}),
    ("trees-predict-best", "enigma", "predictors/Ridge/r2/value", dict.fromkeys(range(8), 0.13)),
    ("noise-explains-most", "enigma", "ceiling/share/value", {7: 0.5}),
]

# The claim, the estimate that is changed, a value against the claim, and one on its boundary.
DOCTORED_PROBING = [
    ("probe-beats-baselines", "models/lead/xlmr/fastText", -1, 0),
    ("xlmr-beats-mbert", "models/lead/xlmr/mbert", -1, 0),
    ("target-matters-most", "games/3/target_over/left", -1, 0),
    ("left-context-dominates", "perturbations/retrained/R2/over/L2", -1, 0),
    (
        "random-model-word-identity",
        "random_models/mbert/random layers/over_embedding_layer",
        -4,
        -3,
    ),
    ("random-model-word-identity", "random_models/mbert/random layers/permute_drop", 4, 3),
    ("random-mask-least", "perturbations/frozen/RAND1/over/DEP1", -1, 0),
    ("neighbours-beat-dependents", "perturbations/frozen/DEPR/over/B2", -1, 0),
    ("subject-verb-agreement", "agreement/frozen/nsubj/drop", -1, 0),
    ("modifier-noun-agreement", "agreement/frozen/det/drop", -1, 0),
]


def test_every_claim_is_doctored():
    assert {row[0] for row in DOCTORED_CIPHER + DOCTORED_PROBING} == set(BY_ID)


@pytest.mark.parametrize(("name", "cipher", "path", "values"), DOCTORED_CIPHER)
def test_cipher_claims(name, cipher, path, values):
    metrics = cipher_metrics()
    assert judge(name, metrics).verdict == "reproduced"
    for at, value in values.items():
        put(cells(metrics, cipher)[at], path, value)
    assert judge(name, metrics).verdict == "not reproduced"


@pytest.mark.parametrize(("name", "path", "against", "boundary"), DOCTORED_PROBING)
def test_probing_claims(name, path, against, boundary):
    metrics = probing_metrics()
    assert judge(name, metrics).verdict == "reproduced"
    undefined = {"value": None, "low": None, "high": None}
    for value, verdict in (
        (estimate(against), "not reproduced"),
        (estimate(boundary), "inconclusive"),
        (undefined, "inconclusive"),
    ):
        put(metrics, path, value)
        assert judge(name, metrics).verdict == verdict


@pytest.mark.parametrize(
    "name",
    [
        "enigma-length-dependence",
        "low-r2",
        "correlations-small",
        "shap-near-zero",
        "noise-explains-most",
    ],
)
def test_a_constant_cer_passes_nothing(name):
    metrics = cipher_metrics()
    for path in (
        "correlations/length",
        "correlations/other",
        "predictors/Ridge/r2",
        "predictors/Forest/r2",
        "ceiling/share",
    ):
        put(cells(metrics, "enigma")[7], f"{path}/value", None)
    finding = judge(name, metrics)
    assert (finding.verdict, finding.measured) == ("inconclusive", "undefined")


@pytest.mark.parametrize(("name", "missing"), [("low-r2", "enigma"), ("czech-learns-later", "cs")])
def test_a_claim_that_needs_what_was_not_run_is_inconclusive(name, missing):
    metrics = cipher_metrics()
    metrics["cells"] = [
        cell
        for cell in metrics["cells"]
        if missing not in json.dumps([cell["cipher"], cell["language"]])
    ]
    finding = judge(name, metrics)
    assert finding.verdict == "inconclusive" and missing in finding.reason


def test_a_small_sample_cannot_judge_significance():
    assert (
        judge("correlations-significant", cipher_metrics() | {"detectable_r": 0.051}).verdict
        == "inconclusive"
    )


def test_the_published_values():
    assert THESIS["regression"]["enigma"]["en"][5][2] == [0.019, 0.887]  # Table 4.2a, XGBoost
    assert BY_ID["low-r2"].published == "en 0.137 / 0.082; de 0.152 / 0.075; cs 0.067 / 0.048"
    wins = re.findall(r"(\d+) of 12", BY_ID["trees-predict-best"].published)
    assert len(wins) == 3 and sum(map(int, wins)) == 10
    assert BY_ID["left-context-dominates"].published == "R2 − L2: 0.5"  # 89.97 less 89.49

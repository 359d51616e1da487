"""Each claim passes on metrics like the published ones, and fails or is unsure on doctored ones."""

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
from stages.records.questions import Questions

BY_ID = {claim.id: claim for claim in CLAIMS}


def estimate(value, spread=0.5):
    return {"value": value, "low": value - spread, "high": value + spread}


def near(value):
    return estimate(value, 0.002)


def correlation(value, significant=True):
    return near(value) | {"significant": significant}


def cipher_metrics():
    cells = []
    for cipher, language, at in itertools.product(BOTH, ("en", "de", "cs"), range(8)):
        learned = cipher == "vigenere" and at >= (4 if language == "cs" else 2)
        r = {"length": 0.1 if at else -0.9, "other": 0.1}
        r["gpt2_perplexity"] = 0.15 if language == "en" else 0.05
        r2 = {"Ridge": 0.1, "XGBoost": 0.11, "Forest": 0.12}
        ceiling = {"sentences": 9, "draws": 3, "r2_of_mean": {}, "r2_with_noise": {}}
        cells.append(
            {"solver": "transformer", "seed": 1, "cipher": cipher, "language": language}
            | {"checkpoint": at + 1, "step": at + 1, "cer": near(0.07 if learned else 0.76)}
            | {"ceiling": ceiling | {"share": near(0.3)}, "trees_lead": near(0.02)}
            | {"correlations": {name: correlation(r[name]) for name in r}}
            | {"shap": {name: near(abs(value) / 10) for name, value in r.items()}}
            | {"predictors": {name: {"mae": near(0), "r2": near(r2[name])} for name in r2}}
            | {"planted": {"Mean": near(0), "Ridge": near(0.8), "Forest": near(0.7)}}
            | {"planted_shap": {"length": near(0.1), "space_share": near(0.1), "other": near(0)}}
        )
    whole = {"format": 2, "seed": 1, "sentences": 9, "held_out": "", "alpha": 0.01, "tests": 9}
    return whole | {"detectable_r": 0.014, "cells": cells, "experiments": []}


def own_metrics():
    rung = {
        "solver": "n-gram",
        "order": 3,
        "cer": near(0.1),
        "repaired": near(0.3),
        "r2": near(0.1),
    }
    auc = {"word": near(0.7), "sentence": near(0.55)}
    repairs = {"letters": 9, "repaired": near(0.5), "auc": auc, "word_lead": near(0.15)}
    probe = {"step": 9, "layer": 1, "key": near(0.9), "control": near(0.1), "lead": near(0.8)}
    heads = [
        {"number": at, "cost": near(cost), "on_period": near(cost), "period": 3}
        for at, cost in enumerate((0.01, 0.6), 1)
    ]
    return {
        "format": 1,
        "ladder": {"de": [rung]},
        "repairs": {"de": {"transformer": repairs}},
        "key_finding": {"de": {"length": 3, "probes": [probe], "heads": heads}},
    }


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
    kind = Questions if BY_ID[name].own else kind
    return BY_ID[name].judge(TypeAdapter(kind).validate_python(metrics))


def put(metrics, path, value):
    *parents, last = path.split("/")
    for key in parents:
        metrics = metrics[int(key) if isinstance(metrics, list) else key]
    metrics[last] = value


def cells(metrics, cipher):
    return [
        cell for cell in metrics["cells"] if (cell["cipher"], cell["language"]) == (cipher, "de")
    ]


NO, UNSURE = "not reproduced", "inconclusive"


def everywhere(value):
    return dict.fromkeys(range(8), value)


def scored(**r2):
    return {name: {"mae": near(0), "r2": near(value)} for name, value in r2.items()}


# The claim and its verdict after a change in German alone: to a cipher's path, by checkpoint.
DOCTORED_CIPHER = [
    ("vigenere-cer-drop", NO, "vigenere", "cer", {0: near(0.59), 1: near(0.59)}),
    ("vigenere-cer-drop", NO, "vigenere", "cer", dict.fromkeys(range(2, 8), near(0.26))),
    ("vigenere-cer-drop", NO, "vigenere", "cer", {at: near(0.8 - at / 10) for at in range(8)}),
    ("vigenere-cer-drop", UNSURE, "vigenere", "cer", {0: estimate(0.61, 0.02)}),
    ("enigma-length-dependence", NO, "enigma", "correlations/length", {0: correlation(-0.39)}),
    ("enigma-length-dependence", NO, "enigma", "correlations/length", {7: correlation(-0.31)}),
    ("enigma-length-dependence", NO, "enigma", "correlations/other", {0: correlation(0.95)}),
    ("enigma-length-dependence", NO, "enigma", "shap/other", {0: near(0.5)}),
    ("enigma-length-dependence", UNSURE, "enigma", "correlations/length", {7: correlation(0.3)}),
    ("enigma-length-dependence", UNSURE, "enigma", "correlations/length/significant", {0: False}),
    ("enigma-length-dependence", UNSURE, "enigma", "predictors/XGBoost/r2", {0: near(0)}),
    ("low-r2", NO, "enigma", "predictors/Ridge/r2", {7: near(0.21)}),
    ("low-r2", UNSURE, "enigma", "predictors/Ridge/r2", {7: estimate(0.17, 0.04)}),
    ("low-r2", UNSURE, "vigenere", "planted/Forest", {7: near(0.4)}),
    ("vigenere-final-cer", NO, "vigenere", "cer", {7: near(0.113)}),
    ("vigenere-final-cer", UNSURE, "vigenere", "cer", {7: near(0.109)}),
    ("enigma-not-learned", NO, "enigma", "cer", {7: near(0.49)}),
    ("enigma-not-learned", UNSURE, "enigma", "cer", {7: near(0.501)}),
    ("czech-learns-later", NO, "vigenere", "cer", dict.fromkeys(range(6), near(0.76))),
    ("czech-learns-later", UNSURE, "vigenere", "cer", {2: near(0.76)}),
    ("czech-learns-later", UNSURE, "vigenere", "cer", dict.fromkeys(range(5), near(0.76))),
    ("correlations-small", NO, "vigenere", "correlations/other", {7: correlation(-0.31)}),
    ("correlations-small", UNSURE, "vigenere", "correlations/other", {7: estimate(0.293, 0.06)}),
    (
        "correlations-significant",
        NO,
        "enigma",
        "correlations",
        everywhere({n: correlation(0, False) for n in "abc"}),
    ),
    ("english-gpt2-correlation", NO, "vigenere", "correlations/gpt2_perplexity", {7: near(-0.2)}),
    (
        "english-gpt2-correlation",
        UNSURE,
        "vigenere",
        "correlations/gpt2_perplexity",
        {7: near(0.149)},
    ),
    ("shap-near-zero", NO, "enigma", "shap/other", {7: near(0.023)}),
    ("shap-near-zero", UNSURE, "enigma", "shap/other", {7: near(0.019)}),
    ("shap-near-zero", UNSURE, "enigma", "predictors/XGBoost/r2", {7: near(-0.1)}),
    ("shap-near-zero", UNSURE, "enigma", "planted_shap/other", {7: near(0.5)}),
    ("trees-predict-best", NO, "enigma", "trees_lead", everywhere(near(-0.01))),
    ("trees-predict-best", UNSURE, "enigma", "trees_lead", everywhere(near(0.001))),
    (
        "trees-predict-best",
        UNSURE,
        "enigma",
        "predictors",
        everywhere(scored(Ridge=0.1, XGBoost=-0.1, Forest=0)),
    ),
    ("noise-explains-most", NO, "enigma", "ceiling/share", {7: near(0.51)}),
    ("noise-explains-most", UNSURE, "enigma", "ceiling/share", {7: near(0.499)}),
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
    ("nmod-agreement", "agreement/frozen/nmod, gender/drop", -1, 0),
    ("nmod-agreement", "agreement/frozen/nmod, tense/drop", -1, 0),
]
DOCTORED_OWN = [
    ("language-only-low-r2", "ladder/de/0/r2", 0.25, 0.2),
    ("words-explain-repairs", "repairs/de/transformer/word_lead", -0.05, 0),
    ("one-head-finds-the-key", "key_finding/de/heads/0/cost", 0.3, 0.1),
    ("one-head-finds-the-key", "key_finding/de/heads/1/cost", 0.05, 0.1),
    ("one-head-finds-the-key", "key_finding/de/heads/1/on_period", 0.2, 0.5),
    ("one-head-finds-the-key", "key_finding/de/probes/0/lead", -0.1, 0),
]


def test_every_claim_is_doctored():
    assert {row[0] for row in DOCTORED_CIPHER + DOCTORED_PROBING + DOCTORED_OWN} == set(BY_ID)
    unsure = {row[0] for row in DOCTORED_CIPHER if row[1] == UNSURE} | {"correlations-significant"}
    assert {row[0] for row in DOCTORED_CIPHER if row[1] == NO} == unsure


@pytest.mark.parametrize(("name", "verdict", "cipher", "path", "values"), DOCTORED_CIPHER)
def test_cipher_claims(name, verdict, cipher, path, values):
    metrics = cipher_metrics()
    assert judge(name, metrics).verdict == "reproduced"
    for at, value in values.items():
        put(cells(metrics, cipher)[at], path, value)
    assert judge(name, metrics).verdict == verdict


@pytest.mark.parametrize(("seeds", "verdict"), [(2, UNSURE), (3, "reproduced")])
def test_one_checkpoints_difference_needs_three_seeds(seeds, verdict):
    metrics = cipher_metrics()
    cells(metrics, "vigenere")[2]["cer"] = near(0.76)
    metrics["cells"] = [cell | {"seed": at} for at in range(seeds) for cell in metrics["cells"]]
    assert judge("czech-learns-later", metrics).verdict == verdict


def test_a_low_r2_is_shown_with_its_ceiling():
    assert "de 0.120 / 0.120, ceiling 0.30 / 0.30" in judge("low-r2", cipher_metrics()).measured


def test_half_of_an_agreement_claim_does_not_reproduce_it():
    put(metrics := probing_metrics(), "agreement/frozen/nmod, tense/tasks", 0)
    found = judge("nmod-agreement", metrics)
    assert (found.verdict, found.shortfall) == (UNSURE, None) and "nmod, tense" in found.lacks


@pytest.mark.parametrize(("name", "path", "against", "boundary"), DOCTORED_OWN)
def test_our_own_findings(name, path, against, boundary):
    metrics = own_metrics()
    assert judge(name, metrics).verdict == "reproduced"
    for value, verdict in ((against, NO), (boundary, UNSURE)):
        put(metrics, path, near(value))
        assert judge(name, metrics).verdict == verdict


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
        "predictors/XGBoost/r2",
        "predictors/Forest/r2",
        "ceiling/share",
    ):
        put(cells(metrics, "enigma")[7], path, dict.fromkeys(("value", "low", "high")))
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

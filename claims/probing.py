"""The findings of Hamerlik (2024) and Ács et al. (2023), on means over tasks.

Each claim is judged under the protocol of the work that made it: Ács retrains the probe under each
perturbation, and Hamerlik keeps it frozen.
"""

from collections.abc import Callable, Mapping
from typing import Any

from .verdict import Claim, Finding, Metrics, NotRun, published, signed, value

STUDY = published("probing")
MARGIN = 3  # points, for "matches" and "barely"

Differences = Mapping[str, Mapping[str, Any]]  # estimates in points, by label


def show(estimate: Mapping[str, Any]) -> str:
    middle, low, high = (signed(value(estimate, part), 1) for part in ("value", "low", "high"))
    return f"{middle} [{low}, {high}]"


def within(differences: Differences, low: float, high: float) -> Finding:
    """Reproduced if every 95% interval lies between the bounds; not, if one lies wholly outside."""
    bounds = {name: (value(each, "low"), value(each, "high")) for name, each in differences.items()}
    measured = "; ".join(f"{name}: {show(each)}" for name, each in differences.items())
    if against := [name for name, (a, b) in bounds.items() if b < low or a > high]:
        return Finding("not reproduced", measured, f"on the other side: {', '.join(against)}")
    if unsure := [name for name, (a, b) in bounds.items() if a <= low or b >= high]:
        reason = f"too little data to tell: the interval straddles for {', '.join(unsure)}"
        return Finding("inconclusive", measured, reason)
    return Finding("reproduced", measured)


def positive(differences: Differences) -> Finding:
    return within(differences, 0, float("inf"))


def probe_beats_baselines(metrics: Metrics) -> Finding:
    leads = metrics["models"]["lead"]
    return positive(
        {
            f"{name} − {rival}": leads[name][rival]
            for name in leads
            for rival in ("chLSTM", "fastText")
        }
    )


def xlmr_beats_mbert(metrics: Metrics) -> Finding:
    if not {"xlmr", "mbert"} <= set(metrics["encoders"]):
        raise NotRun("it needs the encoders mbert and xlmr")
    return positive({"xlmr − mbert": metrics["models"]["lead"]["xlmr"]["mbert"]})


def target_matters_most(metrics: Metrics) -> Finding:
    leads = metrics["games"]["3"]["target_over"]
    return positive({f"target − {side}": lead for side, lead in leads.items()})


def _over(metrics: Metrics, protocol: str, pairs: list[tuple[str, str]]) -> Finding:
    table = metrics["perturbations"][protocol]
    return positive({f"{mild} − {harsh}": table[mild]["over"][harsh] for mild, harsh in pairs})


def left_context_dominates(metrics: Metrics) -> Finding:
    return _over(metrics, "retrained", [("R2", "L2")])


def random_model_word_identity(metrics: Metrics) -> Finding:
    differences = {}
    for model, found in metrics["random_models"].items():
        encoder, _, fresh = model.partition(": ")
        if fresh == "random layers":
            differences[f"{encoder} − layer 0"] = found["over_embedding_layer"]
            differences[f"{encoder} − PERMUTE"] = found["permute_drop"]
    if not differences:
        raise NotRun("it needs the random models")
    return within(differences, -MARGIN, MARGIN)


def random_mask_least(metrics: Metrics) -> Finding:
    others = ("TARG", "L2", "R2", "B2", "PERMUTE", "DEP1", "DEPR", "DEPR+TARG")
    return _over(metrics, "frozen", [("RAND1", other) for other in others])


def neighbours_beat_dependents(metrics: Metrics) -> Finding:
    return _over(metrics, "frozen", [("DEP1", "B2"), ("DEPR", "B2")])


def _agreement(metrics: Metrics, *relations: str) -> Finding:
    found = metrics["agreement"]["frozen"]
    if lacking := [relation for relation in relations if not found[relation]["tasks"]]:
        raise NotRun(f"no task has enough targets with a child by {lacking[0]}")
    return positive({relation: found[relation]["drop"] for relation in relations})


def _claim(function: Callable[[Metrics], Finding], id: str, criterion: str, **fields: Any) -> Claim:
    def judge(metrics: Metrics) -> Finding:
        if not (metrics["tasks"] and metrics["encoders"]):
            raise NotRun("it needs a probing task and an encoder")
        return function(metrics)

    criterion = f"By the paired 95% interval of the mean over tasks, {criterion}"
    return Claim(id, criterion=criterion, stage="contrasts", function=judge, **fields)


def _listed(group: str, *names: str) -> str:
    hearsay = " (second-hand)" if group in ("accuracy", "shapley") else ""
    return "; ".join(f"{name} {STUDY[group][name]}" for name in names) + hearsay


CLAIMS = [
    _claim(
        probe_beats_baselines,
        "probe-beats-baselines",
        "each encoder is more accurate than chLSTM and fastText.",
        statement="The encoders beat the baselines.",
        source="Hamerlik, Recap 1",
        published=_listed("accuracy", "mbert", "xlmr", "chLSTM", "fastText"),
    ),
    _claim(
        xlmr_beats_mbert,
        "xlmr-beats-mbert",
        "XLM-R is more accurate than mBERT.",
        statement="XLM-R beats mBERT.",
        source="Hamerlik, Recap 1",
        published=_listed("accuracy", "xlmr", "mbert"),
    ),
    _claim(
        target_matters_most,
        "target-matters-most",
        "the target's Shapley value exceeds the left and the right context's (retrained).",
        statement="The target word matters more than its context.",
        source="Hamerlik, Recap 3",
        published=_listed("shapley", "left", "target", "right"),
    ),
    _claim(
        left_context_dominates,
        "left-context-dominates",
        "accuracy is lower under L2 than under R2 (retrained).",
        statement="The left context matters more than the right.",
        source="Hamerlik, Recap 2",
        published=_listed("perturbed", "R2", "L2"),
    ),
    _claim(
        random_model_word_identity,
        "random-model-word-identity",
        f"random layers on pretrained embeddings are within {MARGIN} points of the embedding "
        f"layer's probe, and PERMUTE moves them by under {MARGIN} (retrained).",
        statement="A model with random layers relies on word identity alone.",
        source="Hamerlik, Random models summary",
        published="they match",
    ),
    _claim(
        random_mask_least,
        "random-mask-least",
        "accuracy is higher under RAND1 than under each other perturbation (frozen).",
        statement="Masking a random word hurts least.",
        source="Hamerlik, The big picture",
        published=_listed("perturbed", "RAND1", "DEP1", "DEPR", "R2", "L2", "B2"),
    ),
    _claim(
        neighbours_beat_dependents,
        "neighbours-beat-dependents",
        "accuracy is lower under B2 than under DEP1 and DEPR (frozen).",
        statement="Masking neighbours hurts more than masking dependents.",
        source="Hamerlik, The big picture",
        published=_listed("perturbed", "DEP1", "DEPR", "B2"),
    ),
    _claim(
        lambda metrics: _agreement(metrics, "nsubj"),
        "subject-verb-agreement",
        "DEPR+TARG through the subject is less accurate than TARG on the same verbs (frozen).",
        statement="A masked verb's features are read from its subject.",
        source="Hamerlik, Subject-verb agreement",
        published=_listed("agreement", "nsubj"),
    ),
    _claim(
        lambda metrics: _agreement(metrics, "amod", "det"),
        "modifier-noun-agreement",
        "DEPR+TARG through amod, and through det, is less accurate than TARG on the same nouns "
        "(frozen).",
        statement="A masked noun's features are read from its modifiers.",
        source="Hamerlik, Modifier-noun agreement",
        published=_listed("agreement", "amod", "det"),
    ),
]

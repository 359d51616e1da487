"""The findings of Hamerlik (2024) and Ács et al. (2023), on means over tasks.

Each claim is judged under the protocol of the work that made it: Ács retrains the probe under each
perturbation, and Hamerlik keeps it frozen.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from stages.records.contrasts import Contrasts
from stages.records.probing import Protocol
from stages.stats.bootstrap import Estimate

from .intervals import Bound, decide, shortfall, show
from .verdict import Claim, Finding, NotRun, published, value

STUDY = published("probing")
MARGIN = 3  # points, for "matches" and "barely"

Differences = dict[str, Estimate]  # in points, by label


def within(differences: Differences, low: float, high: float) -> Finding:
    values = {name: value(each) for name, each in differences.items()}
    worst = min(values, key=lambda name: min(values[name] - low, high - values[name]))
    listed = differences if len(differences) <= 4 else [worst]
    measured = "; ".join(f"{name}: {show(differences[name], 1)}" for name in listed)
    measured += f", the least of {len(differences)}" * (len(differences) > 4)
    parts = {name: [Bound(each, low, high)] for name, each in differences.items()}
    verdict, reason = decide(parts)
    return Finding(verdict, measured, reason, values[worst], differences, shortfall(parts))


def positive(differences: Differences) -> Finding:
    return within(differences, 0, float("inf"))


def probe_beats_baselines(metrics: Contrasts) -> Finding:
    leads, rivals = metrics.models.lead, ("chLSTM", "fastText")
    return positive({f"{name} − {rival}": leads[name][rival] for name in leads for rival in rivals})


def xlmr_beats_mbert(metrics: Contrasts) -> Finding:
    if not {"xlmr", "mbert"} <= set(metrics.encoders):
        raise NotRun("it needs the encoders mbert and xlmr")
    leads = {"xlmr − mbert": metrics.models.lead["xlmr"]["mbert"]} if metrics.probed else {}
    whole = metrics.survey and metrics.survey.whole
    if whole and (lead := whole.lead["xlmr"]["mbert"]).low is not None:
        leads[f"xlmr − mbert, {whole.tasks} ready-made tasks"] = lead
    if not leads:
        raise NotRun("it needs a task of its own, or ready-made tasks in more languages")
    sample = (whole.languages, "languages") if whole and not metrics.probed else None
    return replace(positive(leads), sample=sample)


def target_matters_most(metrics: Contrasts) -> Finding:
    leads = metrics.games[3].target_over
    return positive({f"target − {side}": lead for side, lead in leads.items()})


def _over(metrics: Contrasts, protocol: Protocol, pairs: list[tuple[str, str]]) -> Finding:
    table = metrics.perturbations[protocol]
    return positive({f"{mild} − {harsh}": table[mild].over[harsh] for mild, harsh in pairs})


def left_context_dominates(metrics: Contrasts) -> Finding:
    return _over(metrics, "retrained", [("R2", "L2")])


def random_model_word_identity(metrics: Contrasts) -> Finding:
    differences = {}
    for encoder, models in metrics.random_models.items():
        own = models["random layers"]
        assert own.permute_drop
        differences[f"{encoder} − layer 0"] = own.over_embedding_layer
        differences[f"{encoder} − PERMUTE"] = own.permute_drop
    if not differences:
        raise NotRun("it needs the random models")
    return within(differences, -MARGIN, MARGIN)


def random_mask_least(metrics: Contrasts) -> Finding:
    others = ("TARG", "L2", "R2", "B2", "PERMUTE", "DEP1", "DEPR", "DEPR+TARG")
    return _over(metrics, "frozen", [("RAND1", other) for other in others])


def neighbours_beat_dependents(metrics: Contrasts) -> Finding:
    return _over(metrics, "frozen", [("DEP1", "B2"), ("DEPR", "B2")])


def _agreement(metrics: Contrasts, *relations: str) -> Finding:
    found = metrics.agreement["frozen"]
    drops = {name: found[name].drop for name in relations if name in found and found[name].tasks}
    lacking = " or ".join(name for name in relations if name not in drops)
    lack = f"no task has enough targets with a child by {lacking}"
    if not drops:
        raise NotRun(lack)
    fewest = min(found[name].examples for name in drops)
    finding = replace(positive(drops), sample=(fewest, "examples of each relation"))
    if lacking and min(map(value, drops.values())) > 0:
        lacks = f"trees in which targets have a child by {lacking}"
        return replace(finding, verdict="inconclusive", reason=lack, shortfall=None, lacks=lacks)
    return finding


def _claim(
    function: Callable[[Contrasts], Finding],
    id: str,
    criterion: str,
    ready_tasks_suffice: bool = False,
    **fields: Any,
) -> Claim[Contrasts]:
    def judge(metrics: Contrasts) -> Finding:
        if not (metrics.probed or (metrics.survey and ready_tasks_suffice)):
            if metrics.survey:
                raise NotRun("ready-made tasks get neither perturbations nor those baselines")
            raise NotRun("it needs a probing task and an encoder")
        return function(metrics)

    criterion = f"By the paired 95% interval of the mean over tasks, {criterion}"
    fields.setdefault("scale", "points")
    return Claim(id, "probing", judge, criterion=criterion, **fields)


def _leads(group: str, *pairs: tuple[str, str]) -> str:
    """The published differences that stand beside the measured ones."""
    theirs, hearsay = STUDY[group], " (second-hand)" if group in ("accuracy", "shapley") else ""
    return "; ".join(f"{a} − {b}: {theirs[a] - theirs[b]:.1f}" for a, b in pairs) + hearsay


def _drops(*relations: str) -> str:
    return "; ".join(f"{name}: about {STUDY['agreement'][name]}" for name in relations)


CLAIMS = [
    _claim(
        probe_beats_baselines,
        "probe-beats-baselines",
        "each encoder is more accurate than chLSTM and fastText.",
        statement="The encoders beat the baselines.",
        source="Hamerlik, Recap 1",
        published=_leads("accuracy", ("mbert", "chLSTM"), ("mbert", "fastText")),
        exhibit="fig-models",
        scale="accuracy",
    ),
    _claim(
        xlmr_beats_mbert,
        "xlmr-beats-mbert",
        "XLM-R is more accurate than mBERT.",
        ready_tasks_suffice=True,
        statement="XLM-R beats mBERT.",
        source="Hamerlik, Recap 1",
        published=_leads("accuracy", ("xlmr", "mbert")),
        exhibit="fig-models",
        scale="accuracy",
    ),
    _claim(
        target_matters_most,
        "target-matters-most",
        "the target's Shapley value exceeds the left and the right context's (retrained).",
        statement="The target word matters more than its context.",
        source="Hamerlik, Recap 3",
        published=_leads("shapley", ("target", "left"), ("target", "right")),
        exhibit="fig-shapley",
        scale="Shapley",
    ),
    _claim(
        left_context_dominates,
        "left-context-dominates",
        "accuracy is lower under L2 than under R2 (retrained).",
        statement="The left context matters more than the right.",
        source="Hamerlik, Recap 2",
        published=_leads("perturbed", ("R2", "L2")),
        exhibit="fig-perturbations",
    ),
    _claim(
        random_model_word_identity,
        "random-model-word-identity",
        f"random layers on pretrained embeddings are within {MARGIN} points of the embedding "
        f"layer's probe, and PERMUTE moves them by under {MARGIN} (retrained).",
        statement="A model with random layers relies on word identity alone.",
        source="Hamerlik, Random models summary",
        published="about 0",
        exhibit="fig-random",
    ),
    _claim(
        random_mask_least,
        "random-mask-least",
        "accuracy is higher under RAND1 than under each other perturbation (frozen).",
        statement="Masking a random word hurts least.",
        source="Hamerlik, The big picture",
        published=_leads("perturbed", ("RAND1", "DEP1")) + ", the least of 5",
        exhibit="fig-perturbations",
    ),
    _claim(
        neighbours_beat_dependents,
        "neighbours-beat-dependents",
        "accuracy is lower under B2 than under DEP1 and DEPR (frozen).",
        statement="Masking neighbours hurts more than masking dependents.",
        source="Hamerlik, The big picture",
        published=_leads("perturbed", ("DEP1", "B2"), ("DEPR", "B2")),
        exhibit="fig-perturbations",
    ),
    _claim(
        lambda metrics: _agreement(metrics, "nsubj"),
        "subject-verb-agreement",
        "DEPR+TARG through the subject is less accurate than TARG on the same verbs (frozen).",
        statement="A masked verb's features are read from its subject.",
        source="Hamerlik, Subject-verb agreement",
        published=_drops("nsubj"),
        exhibit="tab-agreement",
        scale="agreement",
    ),
    _claim(
        lambda metrics: _agreement(metrics, "amod", "det"),
        "modifier-noun-agreement",
        "DEPR+TARG through amod, and through det, is less accurate than TARG on the same nouns "
        "(frozen).",
        statement="A masked noun's features are read from its modifiers.",
        source="Hamerlik, Modifier-noun agreement",
        published=_drops("amod", "det"),
        exhibit="tab-agreement",
        scale="agreement",
    ),
    _claim(
        lambda metrics: _agreement(metrics, "nmod, gender", "nmod, tense"),
        "nmod-agreement",
        "DEPR+TARG through nmod is less accurate than TARG on the same words, in the tasks of "
        "gender and in those of tense (frozen).",
        statement="A masked word's gender or tense is read from the nouns that modify it.",
        source="Hamerlik, Modifier-noun agreement",
        published=_drops("nmod, gender", "nmod, tense"),
        exhibit="tab-agreement",
        scale="agreement",
    ),
]

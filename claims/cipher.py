"""The findings of Provazník (2024). Each criterion must hold in every language that was run."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from stages.records.analysis import Analysis, Cell
from stages.stats.bootstrap import Estimate

from .verdict import Claim, Finding, NotRun, Undefined, published, signed, value

THESIS = published("cipher")
BOTH = ("vigenere", "enigma")
TREES = ("XGBoost", "Forest")
_EPOCHS = 40

Runs = dict[str, list[Cell]]  # by cipher, one language's checkpoints in order
Outcome = tuple[bool, str, float]  # whether it holds, what to show, and the main number


def runs(metrics: Analysis, *ciphers: str) -> dict[str, Runs]:
    """The Transformer's cells at the seed that `metrics` names, by language."""
    languages = dict.fromkeys(cell.language for cell in metrics.cells)
    found = {name: {c: metrics.run(c, name) for c in ciphers} for name in languages}
    for cipher in ciphers:
        if not found or not all(own[cipher] for own in found.values()):
            raise NotRun(f"it needs {cipher}")
    return found


def _parts(numbers: Mapping[str, float]) -> dict[str, Estimate]:
    return {name: Estimate(number, None, None) for name, number in numbers.items()}


def in_every_language(
    *ciphers: str, worst: Callable[[list[float]], float] = max
) -> Callable[[Callable[[Runs], Outcome]], Callable[[Analysis], Finding]]:
    def decorate(check: Callable[[Runs], Outcome]) -> Callable[[Analysis], Finding]:
        def judge(metrics: Analysis) -> Finding:
            outcomes = {name: check(own) for name, own in runs(metrics, *ciphers).items()}
            measured = "; ".join(f"{name} {shown}" for name, (_, shown, _) in outcomes.items())
            parts = {name: number for name, (_, _, number) in outcomes.items()}
            numbers = worst(list(parts.values())), _parts(parts)
            if failed := [name for name, (holds, _, _) in outcomes.items() if not holds]:
                return Finding(
                    "not reproduced", measured, f"fails in {', '.join(failed)}", *numbers
                )
            return Finding("reproduced", measured, "", *numbers)

        return judge

    return decorate


def _errors(cells: list[Cell]) -> list[float]:
    return [value(cell.cer) for cell in cells]


def _sizes(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    return {name: abs(value(estimate)) for name, estimate in estimates.items()}


def _best(cell: Cell) -> tuple[str, float]:
    """An undefined R² makes its claim inconclusive, so that a constant CER passes nothing."""
    for score in cell.predictors.values():
        value(score.r2)
    return cell.best_predictor, value(cell.best_r2)


@in_every_language("vigenere", worst=min)
def vigenere_cer_drop(own: Runs) -> Outcome:
    cer = _errors(own["vigenere"])
    fall = cer[0] - cer[-1]
    steepest = max((early - late for early, late in zip(cer, cer[2:], strict=False)), default=0)
    share = steepest / fall if fall > 0 else 0
    holds = cer[0] > 0.6 and cer[-1] < cer[0] / 3 and share >= 0.7
    return holds, f"{cer[0]:.2f} → {cer[-1]:.2f}, {share:.1%} in two intervals", share


@in_every_language("enigma")
def enigma_length_dependence(own: Runs) -> Outcome:
    first, last = own["enigma"][0], own["enigma"][-1]
    early, late = value(first.correlations["length"]), value(last.correlations["length"])
    leads = all(
        max(sizes, key=sizes.__getitem__) == "length"
        for sizes in (_sizes(first.correlations), _sizes(first.shap))
    )
    significant = first.correlations["length"].significant
    holds = leads and significant and early <= -0.4 and abs(late) < 0.3
    return holds, f"{signed(early)} → {signed(late)}" + ", not the largest" * (not leads), early


@in_every_language(*BOTH)
def low_r2(own: Runs) -> Outcome:
    lasts = [cells[-1] for cells in own.values()]
    best = [_best(cell)[1] for cell in lasts]
    planted = min(
        value(r2) for cell in lasts for name, r2 in (cell.planted or {}).items() if name != "Mean"
    )
    shown = f"{' / '.join(signed(r2, 3) for r2 in best)}, planted {signed(planted)}"
    return max(best) < 0.2 and planted > 0.5, shown, max(best)


@in_every_language("vigenere")
def vigenere_final_cer(own: Runs) -> Outcome:
    last = _errors(own["vigenere"])[-1]
    return last <= 0.11, f"{last:.3f}", last


@in_every_language("enigma", worst=min)
def enigma_not_learned(own: Runs) -> Outcome:
    last = _errors(own["enigma"])[-1]
    return last > 0.5, f"{last:.3f}", last


def czech_learns_later(metrics: Analysis) -> Finding:
    found = runs(metrics, "vigenere")
    shares: dict[str, float] = {}
    for language in ("en", "de", "cs"):
        if language not in found:
            raise NotRun("it needs en, de and cs")
        cells = found[language]["vigenere"]
        cer = _errors(cells)
        if cer[-1] >= cer[0]:
            raise Undefined
        half = (cer[0] + cer[-1]) / 2
        passed = next(cell.step for cell in cells if value(cell.cer) <= half)
        shares[language] = passed / cells[-1].step
    measured = "; ".join(f"{name} by {share:.0%} of training" for name, share in shares.items())
    lead = shares["cs"] - max(shares["en"], shares["de"])
    if lead == 0:
        reason = "too little data to tell: Czech and another pass it between the same checkpoints"
        return Finding("inconclusive", measured, reason, lead, _parts(shares))
    if lead < 0:
        return Finding("not reproduced", measured, "Czech is not the last", lead, _parts(shares))
    return Finding("reproduced", measured, "", lead, _parts(shares))


@in_every_language(*BOTH)
def correlations_small(own: Runs) -> Outcome:
    largest = max(max(_sizes(cells[-1].correlations).values()) for cells in own.values())
    return largest < 0.3, f"{largest:.2f}", largest


@in_every_language(*BOTH, worst=min)
def _mostly_significant(own: Runs) -> Outcome:
    tests = [r for cells in own.values() for cell in cells for r in cell.correlations.values()]
    rejected = sum(test.significant for test in tests)
    return 2 * rejected > len(tests), f"{rejected} of {len(tests)}", rejected / len(tests)


def correlations_significant(metrics: Analysis) -> Finding:
    finding, smallest = _mostly_significant(metrics), metrics.detectable_r
    if smallest <= 0.05:
        return finding
    reason = f"too little data to tell: this sample detects |r| from {smallest:.2f}"
    return replace(finding, verdict="inconclusive", reason=reason)


@in_every_language(*BOTH)
def shap_near_zero(own: Runs) -> Outcome:
    for cells in own.values():
        _best(cells[-1])  # a constant CER has zero SHAP values, and must not pass
    largest = max(max(_sizes(cells[-1].shap).values()) for cells in own.values())
    return largest <= 0.02, f"{largest:.3f}", largest


@in_every_language(*BOTH, worst=min)
def trees_predict_best(own: Runs) -> Outcome:
    wins = [_best(cell)[0] in TREES for cells in own.values() for cell in cells]
    return 2 * sum(wins) > len(wins), f"{sum(wins)} of {len(wins)}", sum(wins) / len(wins)


@in_every_language(*BOTH, worst=min)
def noise_explains_most(own: Runs) -> Outcome:
    ceilings = [cells[-1].ceiling for cells in own.values()]
    if not all(ceilings):
        raise NotRun("it needs several draws of noise and key")
    shares = [1 - value(ceiling.share) for ceiling in ceilings if ceiling]
    return min(shares) > 0.5, " / ".join(f"{share:.0%}" for share in shares), min(shares)


def _by_language(show: Callable[[str], str]) -> str:
    return "; ".join(f"{language} {show(language)}" for language in ("en", "de", "cs"))


def published_best(cipher: str, language: str) -> float:
    """The thesis's best R² at its last checkpoint."""
    return max(r2 for _, r2 in THESIS["regression"][cipher][language][_EPOCHS])


def _trees_lead(scores: list[list[float]]) -> bool:
    """A tie at the published three digits is no lead."""
    r2 = {name: score for name, (_, score) in zip(THESIS["predictors"], scores, strict=True)}
    return max(r2.pop(name) for name in TREES) > max(r2.values())


def _tree_wins(language: str) -> str:
    tables = THESIS["regression"].values()
    wins = [_trees_lead(scores) for table in tables for scores in table[language].values()]
    return f"{sum(wins)} of {len(wins)}"


_FIRST, _LAST = THESIS["first_cer"]["vigenere"], THESIS["last_cer"]


def _claim(function: Callable[[Analysis], Finding], id: str, **fields: Any) -> Claim[Analysis]:
    fields.setdefault("scale", id)
    return Claim(id, "cipher", function, **fields)


CLAIMS = [
    _claim(
        vigenere_cer_drop,
        "vigenere-cer-drop",
        exhibit="fig-training",
        statement="The error on Vigenère falls abruptly during training.",
        source="Provazník, section 4.1 and Figure 4.1a",
        published=_by_language(lambda name: f"{_FIRST[name]} → {_LAST['vigenere'][name]}"),
        criterion="Mean CER starts above 0.6 and ends below a third of its start; two adjacent "
        "intervals carry at least 70% of the fall.",
        headline=True,
    ),
    _claim(
        enigma_length_dependence,
        "enigma-length-dependence",
        exhibit="fig-correlations-{language}",
        scale="first length r",
        statement="Early errors on Enigma depend on the sentence's length, and late ones do not.",
        source="Provazník, sections 4.2 and 4.4",
        published=_by_language(
            lambda name: " → ".join(
                signed(THESIS[f"{end}_length_r"][name]) for end in ("first", "last")
            )
        ),
        criterion="At the first checkpoint length has the largest |r| and the largest mean |SHAP|, "
        "with r ≤ −0.4 and significant; at the last, |r| < 0.3.",
        headline=True,
    ),
    _claim(
        low_r2,
        "low-r2",
        exhibit="tab-last",
        scale="R2",
        statement="The twelve properties predict little of a trained model's error.",
        source="Provazník, section 4.3 and Tables A.1–A.3",
        published=_by_language(
            lambda name: " / ".join(signed(published_best(cipher, name), 3) for cipher in BOTH)
        ),
        criterion="At the last checkpoint of both ciphers (Vigenère / Enigma) the best held-out R² "
        "is below 0.2, while each predictor recovers a planted signal with R² above 0.5.",
        headline=True,
    ),
    _claim(
        vigenere_final_cer,
        "vigenere-final-cer",
        exhibit="fig-training",
        scale="last CER",
        statement="Vigenère is learned well.",
        source="Provazník, Figure 4.1a",
        published=_by_language(lambda name: signed(_LAST["vigenere"][name])),
        criterion="The last CER is at most 0.11.",
    ),
    _claim(
        enigma_not_learned,
        "enigma-not-learned",
        exhibit="fig-training",
        scale="last CER",
        statement="Enigma is not learned.",
        source="Provazník, Figure 4.1b",
        published=_by_language(lambda name: signed(_LAST["enigma"][name])),
        criterion="The last CER is above 0.5.",
    ),
    _claim(
        czech_learns_later,
        "czech-learns-later",
        exhibit="fig-training",
        statement="Vigenère is learned later in Czech than in English and German.",
        source="Provazník, section 4.1",
        published=_by_language(
            lambda name: f"by {THESIS['drop_epoch'][name] / _EPOCHS:.0%} of training"
        ),
        criterion="Czech passes half of its fall in CER at a later checkpoint than both others.",
    ),
    _claim(
        correlations_small,
        "correlations-small",
        exhibit="fig-matrix-{language}",
        statement="A trained model's error correlates weakly with every property.",
        source="Provazník, sections 4.2 and 4.5",
        published="under 0.3",
        criterion="Every |r| at the last checkpoint is below 0.3.",
    ),
    _claim(
        correlations_significant,
        "correlations-significant",
        exhibit="fig-correlations-{language}",
        statement="Most correlations differ from zero.",
        source="Provazník, section 4.2",
        published="over half",
        criterion="Most tests reject zero after Bonferroni's correction; inconclusive where the "
        "sample cannot detect |r| = 0.05.",
    ),
    _claim(
        shap_near_zero,
        "shap-near-zero",
        exhibit="fig-shap",
        statement="No property contributes much to the prediction of a trained model's error.",
        source="Provazník, section 4.4",
        published="close to 0",
        criterion="At the last checkpoint no mean |SHAP| exceeds 0.02 CER.",
    ),
    _claim(
        trees_predict_best,
        "trees-predict-best",
        exhibit="tab-regression-{cipher}-{language}",
        statement="Tree models predict the error best.",
        source="Provazník, section 4.3",
        published=f"most, by its text; in its tables {_by_language(_tree_wins)}",
        criterion="XGBoost or the forest has the best R² at most checkpoints.",
    ),
    _claim(
        noise_explains_most,
        "noise-explains-most",
        exhibit="tab-ceiling",
        scale="ceiling",
        statement="Most of the variance in error comes from the noise, not from the sentence.",
        source="Provazník, section 4.5",
        published="supposed, not measured",
        criterion="Draws of noise and key account for over half of the variance of the last CER "
        "(Vigenère / Enigma).",
    ),
]

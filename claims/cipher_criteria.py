"""The criteria of the cipher study's claims. Each must hold in every language that was run."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from operator import sub
from statistics import median_high

from stages.records.analysis import PLANTED, TREES, Analysis, Cell
from stages.stats.bootstrap import Estimate

from .intervals import (
    Bound,
    Known,
    Part,
    decide,
    greatest,
    shortfall,
    show,
    size,
    spanned,
    times_to_clear_zero,
)
from .verdict import Finding, NotRun, Undefined, signed, value

BOTH = ("vigenere", "enigma")
_LANGUAGES = ("en", "de", "cs")
_GPT2 = ("gpt2_tokens_per_char", "gpt2_perplexity")
_SEEDS_FOR_ONE_CHECKPOINT = 3

Runs = dict[str, list[Cell]]  # by cipher, one language's checkpoints in order
Judge = Callable[[Analysis], Finding]


@dataclass(frozen=True)
class Outcome:
    """Of a criterion in one language."""

    parts: list[Part]
    shown: str
    number: Estimate  # the main one
    doubt: str = ""  # why nothing can be told here, whatever the parts say
    lifted_at: float | None = None  # how many times the sample would lift that doubt


def combined(outcomes: Mapping[str, Outcome], worst: Callable[[list[float]], float]) -> Finding:
    parts: dict[str, list[Part]] = {
        name: [Known(False, shortfall=each.lifted_at)] if each.doubt else each.parts
        for name, each in outcomes.items()
    }
    verdict, reason = decide(parts)
    doubts = dict.fromkeys(each.doubt for each in outcomes.values() if each.doubt)
    if verdict == "inconclusive" and doubts:
        reason += f", as {' and '.join(doubts)}"
    measured = "; ".join(f"{name} {each.shown}" for name, each in outcomes.items())
    numbers = {name: each.number for name, each in outcomes.items()}
    measure = worst(list(map(value, numbers.values())))
    return Finding(
        verdict, measured, reason, measure, numbers, shortfall(parts), at_least=bool(doubts)
    )


def runs(metrics: Analysis, *ciphers: str) -> dict[str, Runs]:
    """The Transformer's cells at the seed that `metrics` names, by language."""
    languages = dict.fromkeys(cell.language for cell in metrics.cells)
    found = {name: {c: metrics.run(c, name) for c in ciphers} for name in languages}
    for cipher in ciphers:
        if not found or not all(own[cipher] for own in found.values()):
            raise NotRun(f"it needs {cipher}")
    return found


def in_every_language(
    *ciphers: str, worst: Callable[[list[float]], float] = max
) -> Callable[[Callable[[Runs], Outcome]], Judge]:
    return lambda check: (
        lambda metrics: combined(
            {name: check(own) for name, own in runs(metrics, *ciphers).items()}, worst
        )
    )


def _vigenere_in_all_three(metrics: Analysis) -> dict[str, list[Cell]]:
    found = runs(metrics, "vigenere")
    if not set(_LANGUAGES) <= set(found):
        raise NotRun("it needs en, de and cs")
    return {name: found[name]["vigenere"] for name in _LANGUAGES}


def _lasts(own: Runs) -> list[Cell]:
    return [cells[-1] for cells in own.values()]


def _exact(number: float) -> Estimate:
    return Estimate(number, None, None)


def _beats_the_mean(cell: Cell, *predictors: str) -> bool:
    return any(Bound(cell.predictors[name].r2, 0).holds for name in predictors)


def _times_to_beat_the_mean(cell: Cell, *predictors: str) -> float:
    """If more sentences bring each up to the best predictor of today."""
    if _beats_the_mean(cell, *predictors):
        return 1
    best = value(cell.best_r2)
    return min(times_to_clear_zero(cell.predictors[name].r2, best) for name in predictors)


def _length_leads(estimates: Mapping[str, Estimate]) -> Iterator[Bound]:
    for name, other in estimates.items():
        if name != "length":
            yield Bound(spanned(sub, size(estimates["length"]), size(other)), 0)


def _share_of_fall(cer: list[Estimate], start: int) -> Estimate:
    """That lies in the two intervals from a checkpoint on."""
    places = sorted({0, start, start + 2, len(cer) - 1})

    def share(*values: float) -> float:
        at = dict(zip(places, values, strict=True))
        fall = values[0] - values[-1]
        return (at[start] - at[start + 2]) / fall if fall > 0 else 0

    return spanned(share, *(cer[place] for place in places))


@in_every_language("vigenere", worst=min)
def vigenere_cer_drop(own: Runs) -> Outcome:
    cer = [cell.cer for cell in own["vigenere"]]
    share = greatest([Estimate(0, 0, 0), *(_share_of_fall(cer, at) for at in range(len(cer) - 2))])
    below_a_third = spanned(lambda first, last: first / 3 - last, cer[0], cer[-1])
    shown = f"{value(cer[0]):.2f} → {value(cer[-1]):.2f}, {value(share):.1%} in two intervals"
    return Outcome([Bound(cer[0], 0.6), Bound(below_a_third, 0), Bound(share, 0.7)], shown, share)


@in_every_language("enigma")
def enigma_length_dependence(own: Runs) -> Outcome:
    first, last = own["enigma"][0], own["enigma"][-1]
    early, late = first.correlations["length"], last.correlations["length"]
    leads: list[Part] = list(_length_leads(first.correlations))
    leads += _length_leads(first.shap) if _beats_the_mean(first, "XGBoost") else [Known(False)]
    shown = f"{signed(value(early))} → {signed(value(late))}"
    shown += ", not the largest" * any(part.fails for part in leads)
    bounds = [Bound(early, high=-0.4), Bound(late, -0.3, 0.3)]
    return Outcome([*leads, *bounds, Known(early.significant)], shown, early)


@in_every_language(*BOTH)
def low_r2(own: Runs) -> Outcome:
    lasts = _lasts(own)
    best = [greatest(score.r2 for score in cell.predictors.values()) for cell in lasts]
    planted = [r2 for c in lasts for name, r2 in (c.planted or {}).items() if name != "Mean"]
    shown = " / ".join(signed(value(r2), 3) for r2 in best)
    ceilings = [signed(value(cell.ceiling.share)) if cell.ceiling else "unknown" for cell in lasts]
    recovered = Known(all(Bound(r2, 0.5).holds for r2 in planted))
    parts: list[Part] = [Bound(greatest(best), high=0.2), recovered]
    return Outcome(parts, f"{shown}, ceiling {' / '.join(ceilings)}", greatest(best))


@in_every_language("vigenere")
def vigenere_final_cer(own: Runs) -> Outcome:
    last = own["vigenere"][-1].cer
    return Outcome([Bound(last, high=0.11)], show(last, 3), last)


@in_every_language("enigma", worst=min)
def enigma_not_learned(own: Runs) -> Outcome:
    last = own["enigma"][-1].cer
    return Outcome([Bound(last, 0.5)], show(last, 3), last)


def _halfway(cells: list[Cell]) -> Estimate:
    """The index of the first checkpoint that is past half of the fall."""
    first, last = cells[0].cer, cells[-1].cer
    if value(last) >= value(first):
        raise Undefined
    above = [spanned(lambda own, a, b: own - (a + b) / 2, cell.cer, first, last) for cell in cells]
    return Estimate(
        *(
            next((at for at, each in enumerate(above) if value(each, end) <= 0), len(cells) - 1)
            for end in ("value", "low", "high")
        )
    )


def _czech_lag(metrics: Analysis) -> Estimate:
    """In checkpoints."""
    en, de, cs = map(_halfway, _vigenere_in_all_three(metrics).values())
    return spanned(sub, cs, greatest([en, de]))


def czech_learns_later(metrics: Analysis) -> Finding:
    shares = {
        name: cells[int(value(_halfway(cells)))].step / cells[-1].step
        for name, cells in _vigenere_in_all_three(metrics).items()
    }
    seeds = {cell.seed for cell in metrics.cells}
    lags = [_czech_lag(replace(metrics, seed=seed)) for seed in seeds]
    least = 0 if len(seeds) >= _SEEDS_FOR_ONE_CHECKPOINT else 1

    def order(found: list[Estimate]) -> Known:
        later = all(Bound(lag, least).holds for lag in found)
        return Known(later, fails=all(Bound(lag, -least).fails for lag in found))

    verdict, _ = decide({"cs": [order(lags)]})
    if least:
        unsure, lacks = "one run differs by one checkpoint at most", "three training seeds"
    else:
        unsure, lacks = "the seeds do not agree on a lag", "closer checkpoints"
    reasons = {"reproduced": "", "not reproduced": "Czech is not the last"}
    reason = reasons.get(verdict, f"too little data to tell: {unsure}")
    if order([Estimate(lag.value, lag.value, lag.value) for lag in lags]) != Known(False):
        lacks = ""  # narrower intervals would do
    measured = "; ".join(f"{name} by {share:.0%} of training" for name, share in shares.items())
    lead = shares["cs"] - max(shares["en"], shares["de"])
    numbers = {name: _exact(share) for name, share in shares.items()}
    return Finding(verdict, measured, reason, lead, numbers, lacks=lacks)


@in_every_language(*BOTH)
def correlations_small(own: Runs) -> Outcome:
    largest = greatest(size(r) for cell in _lasts(own) for r in cell.correlations.values())
    return Outcome([Bound(largest, high=0.3)], show(largest), largest)


def english_gpt2_correlation(metrics: Analysis) -> Finding:
    lasts = {
        name: cells[-1].correlations for name, cells in _vigenere_in_all_three(metrics).items()
    }
    if not (names := [name for name in _GPT2 if name in lasts["en"]]):
        raise NotRun("it needs the properties from GPT-2")
    sizes = {language: greatest(size(own[n]) for n in names) for language, own in lasts.items()}
    leads = {name: spanned(sub, sizes["en"], sizes[name]) for name in _LANGUAGES[1:]}
    parts: dict[str, list[Part]] = {"en": [Known(any(lasts["en"][n].significant for n in names))]}
    parts |= {name: [Bound(lead, 0)] for name, lead in leads.items()}
    verdict, reason = decide(parts)
    measured = "; ".join(f"{name} {show(each)}" for name, each in sizes.items())
    least = min(map(value, leads.values()))
    return Finding(verdict, measured, reason, least, sizes, shortfall(parts))


@in_every_language(*BOTH, worst=min)
def _mostly_significant(own: Runs) -> Outcome:
    tests = [r for cells in own.values() for cell in cells for r in cell.correlations.values()]
    both = sum(test.significant for test in tests)
    shown = f"{both} of {len(tests)}"
    if all(test.thesis_test is not None for test in tests):
        shown += f", by the thesis's test {sum(bool(test.thesis_test) for test in tests)}"
    most = 2 * both > len(tests)
    return Outcome([Known(most, not most)], shown, _exact(both / len(tests)))


def correlations_significant(metrics: Analysis) -> Finding:
    finding, smallest = _mostly_significant(metrics), metrics.detectable_r
    if smallest <= 0.05:
        return finding
    reason = f"too little data to tell: this sample detects |r| from {smallest:.2f}"
    return replace(finding, verdict="inconclusive", reason=reason, shortfall=(smallest / 0.05) ** 2)


def _shap_finds_the_planted(cell: Cell) -> bool:
    found = cell.planted_shap or {}
    return set(sorted(found, key=lambda name: value(found[name]))[-2:]) == set(PLANTED)


@in_every_language(*BOTH)
def shap_near_zero(own: Runs) -> Outcome:
    lasts, doubt, times = _lasts(own), "", None
    if not all(_beats_the_mean(cell, "XGBoost") for cell in lasts):
        doubt = "XGBoost does not beat the mean"
        times = max(_times_to_beat_the_mean(cell, "XGBoost") for cell in lasts)
    elif not all(map(_shap_finds_the_planted, lasts)):
        doubt = "SHAP is not shown to recover a planted signal"
    largest = greatest(each for cell in lasts for each in cell.shap.values())
    return Outcome([Bound(largest, high=0.02)], show(largest, 3), largest, doubt, times)


@in_every_language(*BOTH, worst=min)
def trees_predict_best(own: Runs) -> Outcome:
    cells = [cell for run in own.values() for cell in run]
    able = [cell for cell in cells if _beats_the_mean(cell, *TREES)]
    leads = [Bound(cell.trees_lead, 0) for cell in able if cell.trees_lead]
    wins, losses = sum(lead.holds for lead in leads), sum(lead.fails for lead in leads)
    best = sum(cell.best_predictor in TREES for cell in cells)
    return Outcome(
        [Known(2 * wins > len(cells), 2 * losses >= len(cells))],
        f"{best} of {len(cells)}",
        _exact(best / len(cells)),
        "the trees beat the mean at too few checkpoints" * (2 * len(able) <= len(cells)),
        median_high(_times_to_beat_the_mean(cell, *TREES) for cell in cells),
    )


@in_every_language(*BOTH, worst=min)
def noise_explains_most(own: Runs) -> Outcome:
    ceilings = [cell.ceiling.share for cell in _lasts(own) if cell.ceiling]
    if len(ceilings) < len(own):
        raise NotRun("it needs several draws of noise and key")
    least = spanned(lambda ceiling: 1 - ceiling, greatest(ceilings))
    shown = " / ".join(f"{1 - value(ceiling):.0%}" for ceiling in ceilings)
    return Outcome([Bound(least, 0.5)], shown, least)

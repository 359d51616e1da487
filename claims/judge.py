"""Judging every claim. pytest, the `claims` stage and the report all come through here."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from stages.params.probing import Tasks
from stages.records.analysis import Analysis
from stages.records.run import Run
from stages.records.studies import STAGES
from stages.records.verdicts import NOT_RUN, JudgedClaim, SeedFinding, Verdicts

from . import cipher, probing, questions
from .substitutions import substitutions
from .verdict import Claim, Finding, not_run

CLAIMS: list[Claim[Any]] = [*cipher.CLAIMS, *probing.CLAIMS, *questions.CLAIMS]

_TOO_MANY = 1000


def finding(claim: Claim[Any], run: Run, languages: Collection[str] = ()) -> Finding:
    """What the metrics show, even in a profile that is too small to be judged.

    With `languages`, a claim about the cipher study is judged on those alone.
    """
    if claim.study not in run.studies:
        return not_run(f"it needs the {claim.study} study")
    if claim.study == "probing":
        return claim.judge(run.contrasts)
    if not (metrics := run.questions if claim.own else run.analysis):
        return not_run("it needs the stage inspect")
    return claim.judge(metrics.only(languages) if languages else metrics)


def needed(claim: Claim[Any], run: Run) -> str | None:
    """The sample that would decide an inconclusive claim, where its intervals tell."""
    found = finding(claim, run)
    if found.verdict != "inconclusive":
        return None
    if found.shortfall is None:
        return f"no number of examples: it needs {found.lacks}" if found.lacks else None
    if found.shortfall > _TOO_MANY:
        return f"over {_TOO_MANY:,} times as many: the value is all but on its threshold"
    times = f"{found.shortfall:,.{int(found.shortfall < 10)}f} times as many"
    if claim.own:  # each rests on samples of several sizes
        return f"{times} sentences"
    if claim.study == "cipher":
        size, unit = run.analysis.sentences, "sentences a language"
    else:
        own = sum(run.params.get("tasks", Tasks).sizes.values()), "examples a task"
        size, unit = found.sample or own
    count = float(f"{size * found.shortfall:.2g}")
    return "at least " * found.at_least + f"{count:,.0f} {unit}, {times}"


def _at_seed(seed: int, found: Finding) -> SeedFinding:
    return SeedFinding(seed, found.verdict, found.measured, found.reason, found.measure)


def _by_experiment(claim: Claim[Any], analysis: Analysis) -> dict[str, SeedFinding]:
    """A claim is about an experiment if it cannot be judged without that experiment's ciphers."""
    found = {}
    for name, cells in (analysis.analysed or {}).items():
        whole, ciphers = analysis.with_experiment(name), {cell.cipher for cell in cells}
        rest = replace(whole, cells=[cell for cell in whole.cells if cell.cipher not in ciphers])
        if (own := claim.judge(whole)).measured != NOT_RUN == claim.judge(rest).measured:
            found[name] = _at_seed(cells[0].seed, own)
    return found


def _judged(claim: Claim[Any], run: Run) -> JudgedClaim:
    judge = run.params.get("claims.judge", bool)
    found = finding(claim, run) if judge else not_run("it judges no claim")
    by_seed, by_experiment = [], {}
    if judge and claim.study == "cipher" and not claim.own and "cipher" in run.studies:
        for seed in dict.fromkeys(cell.seed for cell in run.analysis.cells):
            by_seed.append(_at_seed(seed, claim.judge(replace(run.analysis, seed=seed))))
        by_experiment = _by_experiment(claim, run.analysis)
    return JudgedClaim(
        claim.id,
        claim.statement,
        claim.source,
        claim.published,
        claim.criterion,
        STAGES[claim.study][-1],
        claim.headline,
        found.verdict,
        found.measured,
        found.reason,
        found.measure,
        by_seed if len(by_seed) > 1 else None,
        claim.own,
        by_experiment or None,
    )


def judge_all(run: Run) -> Verdicts:
    """What results/claims.json holds."""
    profile = run.params.get("profile", str)
    return Verdicts(1, profile, substitutions(run), [_judged(claim, run) for claim in CLAIMS])


def summary(run: Run, judged: Verdicts) -> dict[str, Any]:
    """What results/summary.json holds: the few figures that DVC's tables show."""
    verdicts = [claim.verdict for claim in judged.claims if not claim.own]
    kinds = ("reproduced", "not reproduced", "inconclusive")
    return {
        **{kind: verdicts.count(kind) for kind in kinds},  # type: ignore[arg-type]
        "worst Vigenere CER": judged["vigenere-final-cer"].measure,
        "best Enigma CER": judged["enigma-not-learned"].measure,
        "best R2": judged["low-r2"].measure,
        "cer": {name: round(each.last_cer, 6) for name, each in run.decoding.items()},
        "verdict": {claim.id: claim.verdict for claim in judged.claims},
    }

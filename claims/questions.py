"""This project's answers to the thesis's open questions. They are claims of neither study.

Each criterion was written after a rough trial with one seed, and before the first full run.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from stages.records.questions import Key, Questions, Repairs, Rung

from .cipher_criteria import Outcome, combined
from .intervals import Bound, Known, Part, greatest, show
from .verdict import Claim, Finding, NotRun, signed, value

T = TypeVar("T")


def _each(
    found: Mapping[str, T], check: Callable[[T], Outcome], worst: Callable[[list[float]], float]
) -> Finding:
    if not found:
        raise NotRun("it needs vigenere and inspect.enabled")
    return combined({language: check(own) for language, own in found.items()}, worst)


def _ladder(rungs: list[Rung]) -> Outcome:
    ngrams = [rung for rung in rungs if rung.order]
    r2, repaired = greatest(r.r2 for r in ngrams), greatest(r.repaired for r in ngrams)
    shown = f"R² up to {show(r2)}, repairing up to {value(repaired):.0%}"
    return Outcome([Bound(r2, high=0.2), Known(Bound(repaired, 0).holds)], shown, r2)


def _repairs(by_solver: dict[str, Repairs]) -> Outcome:
    leads = [each.word_lead for each in by_solver.values()]
    shown = " / ".join(
        f"{signed(value(each.auc['word']))} against {signed(value(each.auc['sentence']))}"
        for each in by_solver.values()
    )
    return Outcome([Bound(lead, 0) for lead in leads], shown, min(leads, key=value))


def _key(found: Key) -> Outcome:
    *others, main = sorted(found.heads, key=lambda head: value(head.cost))
    last = [each.lead for each in found.probes if each.step == found.probes[-1].step]
    parts: list[Part] = [Bound(main.cost, 0.1), *(Bound(each.cost, high=0.1) for each in others)]
    parts += [Bound(main.on_period, 0.5), Bound(greatest(last), 0)]
    costs = [signed(value(head.cost)) for head in [main, *others[-1:]]]
    shown = f"head {main.number} costs {', the next '.join(costs)}, period {main.period}"
    return Outcome(parts, shown, main.cost)


def _claim(function: Callable[[Questions], Finding], id: str, **fields: Any) -> Claim[Questions]:
    fields |= {"source": "this project", "published": "an open question", "scale": id}
    return Claim(id, "cipher", function, own=True, **fields)


CLAIMS = [
    _claim(
        lambda metrics: _each(metrics.ladder, _ladder, max),
        "language-only-low-r2",
        exhibit="fig-ladder",
        statement="A solver that uses nothing but language has a low R² too.",
        criterion="For every n-gram solver Ridge's held-out R² is below 0.2, the criterion of "
        "low-r2, and the best solver repairs some of the noise.",
    ),
    _claim(
        lambda metrics: _each(metrics.repairs, _repairs, min),
        "words-explain-repairs",
        exhibit="tab-repairs",
        statement="The word says more than the sentence about which letters get repaired.",
        criterion="For both solvers (Transformer / classical), five properties of the word and "
        "letter give a higher held-out AUC than the properties of the sentence.",
    ),
    _claim(
        lambda metrics: _each(metrics.key_finding, _key, min),
        "one-head-finds-the-key",
        exhibit="fig-key",
        statement="One attention head finds the Vigenère key.",
        criterion="Flattening one head's position bias adds over 0.1 to the last CER, and "
        "flattening any other's adds less. In the first layer that head's attention to multiples "
        "of the key's length is over halfway from chance to all. In some layer a linear probe "
        "reads the key better than a control label.",
    ),
]

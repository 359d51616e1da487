"""The numbers by which two runs, or a run and the published studies, are set side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

from stages.records.analysis import Analysis
from stages.records.contrasts import Contrasts
from stages.records.run import Run
from stages.stats.bootstrap import Estimate

from .cipher import THESIS, published_last
from .judge import CLAIMS, finding
from .probing import STUDY


@dataclass(frozen=True)
class KeyFigure:
    quantity: str
    of: tuple[str, ...]  # such as a cipher and a language
    scale: str  # figures on one scale share a tolerance
    measured: Estimate
    published: float | None = None  # in the same unit

    @property
    def id(self) -> str:
        return " ".join((self.quantity, *self.of))


def _of_cipher_study(analysis: Analysis) -> Iterator[KeyFigure]:
    for pair in dict.fromkeys((cell.cipher, cell.language) for cell in analysis.cells):
        (cipher, language), cells = pair, analysis.run(*pair)
        for end, cell in (("first", cells[0]), ("last", cells[-1])):
            theirs = THESIS[f"{end}_cer"].get(cipher, {}).get(language)
            yield KeyFigure(f"{end} CER", pair, f"{end} CER", cell.cer, theirs)
            if cipher == "enigma":
                r, theirs = cell.correlations["length"], THESIS[f"{end}_length_r"].get(language)
                yield KeyFigure(f"{end} length r", pair, f"{end} length r", r, theirs)
        _, theirs = published_last(cipher, language)
        yield KeyFigure("best R2", pair, "R2", cells[-1].best_r2, theirs)
        if cells[-1].ceiling:
            yield KeyFigure("ceiling", pair, "ceiling", cells[-1].ceiling.share)
        for cell in analysis.run(*pair, "classical"):
            yield KeyFigure("classical CER", pair, "classical CER", cell.cer)


def _of_probing_study(found: Contrasts) -> Iterator[KeyFigure]:
    for model, accuracy in found.models.accuracy.items():
        if model != "majority" and accuracy.value is not None:
            yield KeyFigure(
                "accuracy", (model,), "accuracy", accuracy, STUDY["accuracy"].get(model)
            )
    theirs = STUDY["perturbed"]
    for name, lost in found.perturbations["frozen"]["none"].over.items():
        scale = "points without the target" if "TARG" in name else "points"
        published = theirs["none"] - theirs[name] if name in theirs else None
        yield KeyFigure("points lost", (name,), scale, lost, published)
    for encoder, shares in found.games[3].values.items():
        for player, share in shares.items():
            yield KeyFigure(
                "Shapley", (encoder, player), "Shapley", share, STUDY["shapley"][player]
            )
    for relation, each in found.agreement["frozen"].items():
        if each.tasks:
            published = STUDY["agreement"].get(relation)
            yield KeyFigure("agreement", (relation,), "agreement", each.drop, published)


def key_figures(run: Run) -> list[KeyFigure]:
    found = list(_of_cipher_study(run.analysis)) if "cipher" in run.studies else []
    if "probing" in run.studies and run.contrasts.probed:
        found += _of_probing_study(run.contrasts)
    if "probing" in run.studies and (survey := run.contrasts.survey):
        found += [
            KeyFigure("ready-made accuracy", (name,), "accuracy", own, STUDY["accuracy"].get(name))
            for name, own in survey.whole.accuracy.items()
        ]
    return found


def claim_figures(run: Run) -> list[KeyFigure]:
    """Each claim's main number in each language, or each difference that it is about."""
    return [
        KeyFigure(claim.id, (part,), claim.scale, estimate)
        for claim in CLAIMS
        for part, estimate in finding(claim, run).parts.items()
    ]

"""The tables of the verdicts and of their criteria."""

from collections.abc import Iterator
from typing import Any

from claims.judge import CLAIMS
from claims.verdict import Claim
from stages.records import paths

from ..formats.markup import Markdown, lines, link, text, verdict
from .parts import Table
from .subject import Subject

_FILES = {"cipher": "cipher_criteria", "probing": "probing", "own": "questions"}
_CAPTIONS = {
    "cipher": "Verdicts on the cipher study. Where two numbers stand for a language, the first is "
    "Vigenère's and the second Enigma's.",
    "probing": "Verdicts on the probing study: differences in points, with 95% intervals.",
    "own": "Verdicts on this project's own findings, which are claims of neither study.",
}


def _claims(group: str) -> list[Claim[Any]]:
    return [claim for claim in CLAIMS if group == ("own" if claim.own else claim.study)]


def verdicts(subject: Subject, study: str, present: set[str]) -> Table:
    rows, where = [], {"language": subject.languages[0], "cipher": subject.cipher.names[0]}
    for claim in _claims(study):
        found, label = subject.verdicts[claim.id], claim.exhibit.format(**where)
        links = [link("", f"#{label}")] * (label in present)
        metrics = paths.QUESTIONS if claim.own else paths.metrics(found.stage)
        for what, path in (("metrics", metrics), ("test", f"claims/{_FILES[study]}.py")):
            links += [link(what, address)] if (address := subject.address(path)) else []
        about = f"**{text(claim.id)}**{' (headline)' * claim.headline}\\\n{text(claim.statement)}"
        about += f" See {', '.join(links)}." * bool(links)
        outcome = verdict(found.verdict), lines(found.published), lines(found.measured)
        rows.append([Markdown(about), *outcome])
    header = ["claim", "verdict", "published", "measured"]
    return Table(f"tab-verdicts-{study}", _CAPTIONS[study], header, rows, (0.3, 0.17, 0.21, 0.32))


def criteria(study: str) -> Table:
    rows = [[claim.id, claim.criterion, claim.source] for claim in _claims(study)]
    whose = "of our own findings" if study == "own" else f"claim of the {study} study"
    caption = f"The criterion of each {whose}, which 95% intervals must meet in every profile."
    header = ["claim", "criterion", "source"]
    return Table(f"tab-criteria-{study}", caption, header, rows, (0.24, 0.54, 0.22))


def tables(subject: Subject, present: set[str]) -> Iterator[Table]:
    """`present` holds the labels of the other exhibits."""
    for study in [*subject.run.studies, *["own"] * bool(subject.questions)]:
        yield from (verdicts(subject, study, present), criteria(study))

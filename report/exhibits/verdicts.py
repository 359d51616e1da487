"""The tables of the verdicts and of their criteria."""

from collections.abc import Iterator

from claims.judge import CLAIMS
from stages.records import paths
from stages.records.studies import Study

from ..formats.markup import Markdown, lines, link, text, verdict
from .parts import Table
from .subject import Subject

_CAPTIONS = {
    "cipher": "Verdicts on the cipher study. Where two numbers stand for a language, the first is "
    "Vigenère's and the second Enigma's.",
    "probing": "Verdicts on the probing study: differences in points, with 95% intervals.",
}


def verdicts(subject: Subject, study: Study, present: set[str]) -> Table:
    rows, where = [], {"language": subject.languages[0], "cipher": subject.cipher.names[0]}
    for claim in (claim for claim in CLAIMS if claim.study == study):
        found, label = subject.verdicts[claim.id], claim.exhibit.format(**where)
        links = [link("", f"#{label}")] * (label in present)
        for what, path in (("metrics", paths.metrics(found.stage)), ("test", f"claims/{study}.py")):
            links += [link(what, address)] if (address := subject.address(path)) else []
        about = f"**{text(claim.id)}**{' (headline)' * claim.headline}\\\n{text(claim.statement)}"
        about += f" See {', '.join(links)}." * bool(links)
        outcome = verdict(found.verdict), lines(found.published), lines(found.measured)
        rows.append([Markdown(about), *outcome])
    header = ["claim", "verdict", "published", "measured"]
    return Table(f"tab-verdicts-{study}", _CAPTIONS[study], header, rows, (0.3, 0.17, 0.21, 0.32))


def criteria(study: Study) -> Table:
    rows = [[claim.id, claim.criterion, claim.source] for claim in CLAIMS if claim.study == study]
    caption = f"The criterion of each claim of the {study} study. It is the same in every profile."
    header = ["claim", "criterion", "source"]
    return Table(f"tab-criteria-{study}", caption, header, rows, (0.24, 0.54, 0.22))


def tables(subject: Subject, present: set[str]) -> Iterator[Table]:
    """`present` holds the labels of the other exhibits."""
    for study in subject.run.studies:
        yield from (verdicts(subject, study, present), criteria(study))

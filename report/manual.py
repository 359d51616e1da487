"""The tables of results in the README and docs/, which are written from the results.

A table stands between `<!-- table: RUN LABEL -->` and `<!-- end -->`. RUN is `.` or the name of a
reference run, and LABEL is that of a table of its report, or of one that is made here.
"""

import re
from functools import cache
from pathlib import Path

from claims.spread import SPREAD
from stages.records import paths
from stages.records.run import load
from stages.records.verdicts import JudgedClaim
from stages.runtime.errors import UserError
from stages.runtime.yaml_files import read_yaml

from .exhibits.gallery import result_tables
from .exhibits.parts import Table
from .exhibits.subject import Subject
from .formats.markup import Renderer, lines, verdict

_BLOCK = re.compile(
    r"^(<!-- table: (\S+) (\S+) -->\n).*?^(?=<!-- end -->)", re.DOTALL | re.MULTILINE
)
_SPECIAL = re.compile(r"[\\|*_`<&]|\](?=\()")


def _claims(label: str, heading: str, claims: dict[str, JudgedClaim]) -> Table:
    """Each claim's row begins with its key."""
    rows = [
        [key, lines(claim.published), lines(claim.measured), verdict(claim.verdict)]
        for key, claim in claims.items()
    ]
    return Table(label, "", [heading, "published", "measured", "verdict"], rows)


def _verdicts(subject: Subject) -> list[Table]:
    headlines = {claim.statement: claim for claim in subject.verdicts.claims if claim.headline}
    return [
        _claims("headlines", "headline claim", headlines),
        _claims("verdicts", "claim", {claim.id: claim for claim in subject.claims}),
    ]


def _seeds() -> Table:
    measured = read_yaml(SPREAD)
    rows = [[id, *map(verdict, own)] for id, own in measured["verdicts"].items() if len({*own}) > 1]
    return Table("spread", "", ["claim", *(f"seed {seed}" for seed in measured["seeds"])], rows)


def markdown(table: Table) -> str:
    plain = Renderer("plain", {})

    def cell(value: object) -> str:
        return _SPECIAL.sub(r"\\\g<0>", plain.inline(value)).replace("\n", "<br>")

    head, *body = (f"| {' | '.join(map(cell, row))} |\n" for row in [table.header, *table.rows])
    return "".join([head, "|---" * len(table.header) + "|\n", *body])


def current_pages(root: Path) -> dict[Path, str]:
    """What each page should say, for those that say something else."""

    @cache
    def tables(run: str) -> dict[str, Table]:
        subject = Subject(load(root if run == "." else root / paths.REFERENCES / run))
        made = [*result_tables(subject), *_verdicts(subject), _seeds()]
        return {table.label: table for table in made if table.rows}

    def filled(block: re.Match[str]) -> str:
        opening, run, label = block.groups()
        if label not in tables(run):
            raise UserError(f"the manual asks for the table {label}, which the run {run} lacks")
        return opening + markdown(tables(run)[label])

    pages = {
        path: path.read_text("utf-8") for path in [root / "README.md", *root.glob("docs/*.md")]
    }
    return {path: new for path, old in pages.items() if (new := _BLOCK.sub(filled, old)) != old}

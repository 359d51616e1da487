"""The verdicts of every run side by side, and what would decide a run's open claims."""

from collections.abc import Iterator

from claims import across
from claims.judge import CLAIMS, needed

from ..formats.markup import verdict
from .parts import Table
from .subject import Subject


def side_by_side(subject: Subject) -> Table:
    columns = subject.across
    rows = across.layout(columns, " (headline)", lambda v: verdict(v, brief=True) if v else "")
    caption = (
        "Each claim's verdict in every run that tests it: ✓ is reproduced, ✗ is not, and ? is "
        "inconclusive. A name after a colon is an experiment within that run, whose models stand "
        "in for the main ones."
    )
    header = ["claim", *(column.name for column in columns), ""]
    return Table("tab-across", caption, header, rows * bool(columns), words=len(header))


def open_claims(subject: Subject) -> Table:
    rows = [
        [claim.id, needed(claim, subject.run) or f"no figure ({found.reason})"]
        for claim in CLAIMS
        if (found := subject.verdicts[claim.id]).judged and found.verdict == "inconclusive"
    ]
    caption = (
        "The sample that would decide each inconclusive claim four times in five, if the measured "
        "values are the true ones and intervals shrink with the square root of the sample. These "
        "are rough."
    )
    if any(row[1].startswith("at least") for row in rows):
        caption += (
            " Where it says at least, that is the sample at which the tree models would beat the "
            "mean, without which nothing can be told."
        )
    return Table("tab-needed", caption, ["claim", "would be decided by"], rows, (0.3, 0.7))


def tables(subject: Subject) -> Iterator[Table]:
    yield from (side_by_side(subject), open_claims(subject))

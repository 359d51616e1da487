"""Every figure and table that a run has something for."""

from . import (
    cipher_figures,
    cipher_tables,
    probing_figures,
    probing_tables,
    questions,
    settings,
    summary,
    verdicts,
)
from .parts import Exhibit, Plot
from .subject import Subject


def exhibits(subject: Subject) -> dict[str, Exhibit]:
    made: list[Exhibit] = [*summary.exhibits(subject), *settings.tables(subject)]
    if subject.deciphered:
        made += [*cipher_figures.figures(subject), *cipher_tables.tables(subject)]
        made += questions.exhibits(subject)
    if subject.probed:
        made += [*probing_figures.figures(subject), *probing_tables.tables(subject)]
    found = {each.label: each for each in made if isinstance(each, Plot) or each.rows}
    return found | {table.label: table for table in verdicts.tables(subject, set(found))}

"""Every figure and table that a run has something for."""

from . import (
    across,
    cipher_figures,
    cipher_tables,
    experiments,
    probing_figures,
    probing_tables,
    questions,
    settings,
    summary,
    survey,
    verdicts,
)
from .parts import Exhibit, Plot, Table
from .subject import Subject


def result_tables(subject: Subject) -> list[Table]:
    """Those that the manual may show too. Some may have no rows."""
    made = list(across.tables(subject))
    if subject.deciphered:
        made += [*cipher_tables.tables(subject), *experiments.tables(subject)]
    if subject.probed:
        made += probing_tables.tables(subject)
    return [*made, *(survey.tables(subject.survey) if subject.survey else ())]


def exhibits(subject: Subject) -> dict[str, Exhibit]:
    made: list[Exhibit] = [*summary.exhibits(subject), *settings.tables(subject)]
    made += result_tables(subject)
    if subject.deciphered:
        made += [*cipher_figures.figures(subject), *questions.exhibits(subject)]
    if subject.probed:
        made += probing_figures.figures(subject)
    found = {each.label: each for each in made if isinstance(each, Plot) or each.rows}
    return found | {table.label: table for table in verdicts.tables(subject, set(found))}

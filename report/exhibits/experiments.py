"""The tables of further seeds and experiments."""

from collections.abc import Iterator

from stages.records.analysis import LastError
from stages.records.decipherment import MAIN
from stages.records.verdicts import NOT_RUN

from ..formats.markup import lines, verdict
from .cipher_tables import LAST_HEADER, last_row
from .parts import Table
from .subject import Subject
from .wording import name, run_of, shown


def experiments(subject: Subject) -> Table:
    further = subject.run.analysis.experiments
    pairs = {(run.cipher, run.language) for run in further}
    main = [
        LastError(MAIN, cell.cipher, cell.language, cell.seed, cell.step, cell.cer)
        for cell in subject.run.analysis.cells
        if cell.planted and (cell.cipher, cell.language) in pairs
    ]
    groups: dict[tuple[str, ...], list[str]] = {}
    for run in sorted(main + further, key=run_of):
        key = run_of(run), name(run.experiment), f"{run.step:,}"
        groups.setdefault(key, []).append(shown(run.cer.value, 3))
    rows = [[*key, ", ".join(errors)] for key, errors in groups.items()]
    header = ["run", "experiment", "steps", "last CER, by seed"]
    return Table("tab-experiments", "Further runs beside the main ones.", header, rows, words=2)


def seeds(subject: Subject) -> Table:
    rows, names = [], []
    for claim in subject.verdicts.claims:
        if claim.by_seed:
            measures = [each.measure for each in claim.by_seed if each.measure is not None]
            spread = f"{shown(min(measures), 3)} to {shown(max(measures), 3)}" if measures else "–"
            found = [
                NOT_RUN if e.measured == NOT_RUN else verdict(e.verdict) for e in claim.by_seed
            ]
            rows.append([claim.id, *found, spread])
            names = [f"seed {each.seed}" for each in claim.by_seed]
    caption = "Verdicts by training seed, and the range of each claim's least favourable measure."
    return Table("tab-seeds", caption, ["claim", *names, "measure"], rows, words=len(names) + 1)


def analysed_ends(subject: Subject) -> Table:
    rows = [
        [name(experiment), *last_row(cell)]
        for experiment, cells in (subject.run.analysis.analysed or {}).items()
        for cell in cells
        if cell.planted
    ]
    header = ["experiment", *LAST_HEADER]
    caption = "The last checkpoint of each experiment that gets the whole analysis."
    return Table("tab-analysed", caption, header, rows, words=2)


def analysed_verdicts(subject: Subject) -> Table:
    rows = [
        [name(experiment), claim.id, verdict(own.verdict), lines(own.measured)]
        for experiment in subject.run.analysis.analysed or {}
        for claim in subject.verdicts.claims
        if (own := (claim.by_experiment or {}).get(experiment))
    ]
    caption = (
        "The verdicts with an experiment's models in the place of the main ones, in that "
        "experiment's languages. For any other cipher the main models stay."
    )
    header = ["experiment", "claim", "verdict", "measured"]
    return Table("tab-analysed-verdicts", caption, header, rows, (0.12, 0.26, 0.18, 0.44))


def tables(subject: Subject) -> Iterator[Table]:
    yield from (make(subject) for make in (experiments, seeds, analysed_ends, analysed_verdicts))

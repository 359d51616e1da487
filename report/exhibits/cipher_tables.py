"""The counterparts of the thesis's tables, and those of the controls."""

from collections.abc import Iterator

from claims.cipher import THESIS, published_last
from stages.records.analysis import Cell

from ..formats.markup import code
from .parts import Table
from .subject import Subject
from .wording import interval, name, run_of, shown


def _published(cell: Cell) -> tuple[str, str]:
    """The thesis's last CER and best R²."""
    cer, r2 = published_last(cell.cipher, cell.language)
    return "–" if cer is None else shown(cer), "–" if r2 is None else shown(r2, 3)


def data(subject: Subject) -> Table:
    counts = list(subject.run.sentences.values())
    rows = [["read", *(f"{own.read:,}" for own in counts)]]
    for group, numbers in (
        ("dropped", [c.dropped for c in counts]),
        ("kept", [c.kept for c in counts]),
    ):
        for key in (key for key in numbers[0] if any(own[key] for own in numbers)):
            rows.append([f"{group}: {key}", *(f"{own[key]:,}" for own in numbers)])
    caption = "Pieces of text that were read, dropped by each filter, and kept in each split."
    return Table("tab-data", caption, ["", *map(name, subject.run.sentences)], rows)


LAST_HEADER = ["run", "CER", "published", "best R²", "published", "ceiling of R²"]


def last_row(cell: Cell) -> list[str]:
    cer, r2 = _published(cell)
    return [
        run_of(cell),
        *(interval(cell.cer, 3), cer),
        *(interval(cell.best_r2, 3), r2),
        shown(cell.ceiling.share.value) if cell.ceiling else "–",
    ]


def last_checkpoints(subject: Subject) -> Table:
    rows = [last_row(cell) for cell in subject.lasts()]
    caption = "The last checkpoint of each run, with 95% intervals."
    return Table("tab-last", caption, LAST_HEADER, rows)


def regression(subject: Subject, cipher: str, language: str) -> Table:
    theirs, rows = THESIS["regression"].get(cipher, {}).get(language, {}), []
    cells = subject.cells(cipher, language)
    for cell in cells:
        scores = [(each.mae.value, each.r2.value) for each in cell.predictors.values()]
        epoch = 40 * cell.checkpoint / len(cells)
        lines = [(f"step {cell.step}", scores)]
        lines += [(f"thesis, epoch {epoch:.0f}", theirs[epoch])] if epoch in theirs else []
        for label, pairs in lines:
            rows.append([label, *(f"{shown(mae, 3)} / {shown(r2)}" for mae, r2 in pairs)])
    caption = (
        f"Mean absolute error / R² of predicting CER on {name(cipher)} in {name(language)}. Below "
        "a checkpoint stands the thesis's of the same number, where it has one (Tables A.1–A.3)."
    )
    header = ["checkpoint", *cells[0].predictors]
    return Table(f"tab-regression-{cipher}-{language}", caption, header, rows)


def samples(subject: Subject) -> Table:
    rows: list[list[object]] = []
    for language in subject.languages:
        for cipher in subject.ciphers:
            if not (model := subject.sample(cipher, language)):
                continue
            rows += [[name(language), model.original, ""]] * (cipher == subject.ciphers[0])
            rows.append([name(cipher), code(model.ciphertext), ""])
            rows.append(["→ Transformer", code(model.output), shown(model.cer)])
            solved = subject.run.classical.get(f"{cipher}-{language}")
            if solved and solved.sample:
                rows.append(["→ classical", code(solved.sample.output), shown(solved.sample.cer)])
    caption = "A sentence written for this project in each language, encrypted and deciphered."
    return Table("tab-samples", caption, ["", "text", "CER"], rows, (0.15, 0.79, 0.06))


def ceiling(subject: Subject) -> Table:
    rows = []
    for cell in subject.lasts() + subject.lasts("classical"):
        if found := cell.ceiling:
            share, r2 = found.share, cell.best_r2.value
            sure = r2 is not None and share.value and (share.low or 0) > 0
            reached = shown(r2 / share.value) if sure and r2 and share.value else "–"
            others = (shown(r2s["Ridge"].value) for r2s in (found.r2_of_mean, found.r2_with_noise))
            rows.append(
                [name(cell.solver), run_of(cell), interval(share), shown(r2), reached, *others]
            )
    header = ["solver", "run", "ceiling", "best R²", "R² / ceiling", "R² of mean", "R² with noise"]
    caption = (
        "The noise ceiling, with its 95% interval, beside the best R²; and Ridge's R² for the "
        "mean over draws, and with the number of noised characters as a feature. The ratio is "
        "left out where the ceiling's interval reaches zero."
    )
    return Table("tab-ceiling", caption, header, rows, words=2)


def classical(subject: Subject) -> Table:
    rows = []
    for cell in subject.lasts("classical"):
        own = subject.run.classical[f"{cell.cipher}-{cell.language}"]
        model = subject.cells(cell.cipher, cell.language)[-1].cer.value
        errors = shown(own.key_only_cer, 3), interval(cell.cer, 3), shown(model, 3)
        sizes = [abs(r.value) for r in cell.correlations.values() if r.value is not None]
        last = _published(cell)[0], shown(max(sizes, default=None))
        rows.append([run_of(cell), f"{own.key_found:.1%}", *errors, *last])
    header = ["run", "keys found", "key alone", "classical", "Transformer", "thesis", "largest |r|"]
    caption = (
        "CER with the right key alone, of the classical solver, of this Transformer, and of the "
        "thesis's ByT5 on its own sentences. The last column is the largest correlation of a "
        "property with the classical solver's CER."
    )
    return Table("tab-classical", caption, header, rows)


def length_artefact(subject: Subject) -> Table:
    rows = []
    for cell in subject.firsts():
        if found := cell.length_artefact:
            controls = found.unrelated_text, found.given_output_length, found.cut_to_reference
            numbers = map(interval, (cell.correlations["length"], *controls))
            rows.append([run_of(cell), shown(found.output_length.value, 0), *numbers])
    header = ["run", "writes", "measured", "unrelated text", "given output length", "output cut"]
    caption = (
        "r(length, CER) at the first checkpoint: as measured; for unrelated text of full length; "
        "with the output's length held fixed; and with the output cut to the sentence's length. "
        "The second column is the mean number of characters that the model writes."
    )
    return Table("tab-length", caption, header, rows)


def tables(subject: Subject) -> Iterator[Table]:
    makers = (
        data,
        last_checkpoints,
        samples,
        ceiling,
        classical,
        length_artefact,
    )
    yield from (make(subject) for make in makers)
    yield from (regression(subject, *pair) for pair in subject.pairs)

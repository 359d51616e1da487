"""The figures and tables of this project's own findings."""

from collections.abc import Iterator

import numpy as np

from claims.cipher import EPOCHS, THESIS
from stages.records import paths, storage
from stages.records.questions import Questions

from .dots import as_arrays, legend
from .parts import COLOURS, PUBLISHED, Exhibit, Plot, Table, canvas
from .subject import Subject
from .wording import interval, name, shown


def ladder(found: Questions) -> Plot:
    figure = canvas(2.5)
    grid = figure.subplots(1, len(found.ladder), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (language, rungs) in zip(grid, found.ladder.items(), strict=True):
        for label, style, own in (
            ("n-gram solvers, by order", "o-", rungs[:-1]),
            ("our Transformer", "s", rungs[-1:]),
        ):
            x, (r2, low, high) = (
                as_arrays([r.repaired for r in own])[0],
                as_arrays([r.r2 for r in own]),
            )
            (drawn,) = axes.plot(100 * x, r2, style, label=label)
            axes.vlines(100 * x, low, high, drawn.get_color(), lw=0.8)
        for at, rung in enumerate(rung for rung in rungs if rung.order):
            place = 100 * (rung.repaired.value or 0), (rung.r2.low if at % 2 else rung.r2.high) or 0
            axes.annotate(str(rung.order), place, ha="center", va="top" if at % 2 else "bottom")
        ceilings = [rung for rung in rungs[:-1] if rung.ceiling]
        x = 100 * as_arrays([rung.repaired for rung in ceilings])[0]
        tops = as_arrays([rung.ceiling for rung in ceilings if rung.ceiling])[0]
        axes.plot(x, tops, ":", color=COLOURS[0], label="the n-grams' ceiling")
        if language in THESIS["last_cer"]["vigenere"]:
            repaired = 1 - THESIS["last_cer"]["vigenere"][language] / THESIS["key_alone_cer"]
            scores = THESIS["regression"]["vigenere"][language][EPOCHS]
            r2 = scores[THESIS["predictors"].index("Ridge")][1]
            axes.plot(100 * repaired, r2, label="ByT5, published", **PUBLISHED)
        axes.axhline(0.2, color="grey", lw=0.5)
        axes.set(title=name(language), xlabel="% of the noise that is repaired")
    grid[0].set_ylabel("Ridge's R²")
    legend(figure)
    caption = (
        "How well the properties predict a solver's CER on Vigenère, with 95% intervals, against "
        "how much of the noise it repairs. The grey line is the criterion for a low R². ByT5 was "
        "measured on other text, and its place along the axis is good to about 15 points."
    )
    return Plot("fig-ladder", caption, figure)


def repairs(found: Questions) -> Table:
    rows = [
        [
            f"{name(solver)}, {language}",
            f"{each.letters:,}",
            shown(100 * (each.repaired.value or 0), 0),
            *(shown(auc.value) for auc in each.auc.values()),
            interval(each.word_lead),
        ]
        for language, own in found.repairs.items()
        for solver, each in own.items()
    ]
    caption = (
        "The letters that the noise changed, the share of them that each solver put right, and the "
        "held-out AUC of predicting which: from the word, from the sentence, and from the number "
        "of other changes within three characters."
    )
    header = ["solver", "letters", "% repaired", "word", "sentence", "noise", "word − sentence"]
    return Table("tab-repairs", caption, header, rows)


def key(subject: Subject, found: Questions) -> Plot:
    (language, own), figure = next(iter(found.key_finding.items())), canvas(2.7)
    probes, heads = figure.subplots(1, 2, width_ratios=(1, 1.2))
    for layer in dict.fromkeys(each.layer for each in own.probes):
        read = [each for each in own.probes if each.layer == layer]
        steps, colour = [each.step for each in read], COLOURS[layer % len(COLOURS)]
        label = f"layer {layer}" if layer else "embeddings"
        probes.plot(steps, as_arrays([e.key for e in read])[0], "o-", color=colour, label=label)
        probes.plot(steps, as_arrays([e.control for e in read])[0], ":", color=colour)
    probes.plot([], [], ":", color="black", label="control")
    probes.set(xlabel="step", ylabel="accuracy of the probe", ylim=(0, 1))
    table = storage.read_table(subject.run.root / paths.ATTENTION)
    table = table[(table.language == language) & (table.offset.abs() <= 12)]
    weights = table.pivot(index="head", columns="offset", values="weight")
    drawn = heads.pcolormesh(weights.columns, weights.index, np.sqrt(weights), cmap="Blues", vmin=0)
    heads.set(xlabel="offset", ylabel="head", yticks=weights.index)
    heads.set_xticks([at for at in weights.columns if at % max(2, own.length) == 0])
    heads.invert_yaxis()
    figure.colorbar(drawn, label="square root of the mean weight")
    legend(figure)
    caption = (
        f"The key inside the {name(language)} Vigenère model. Left: how often a linear probe reads "
        "the key's letter from each layer of the encoder, and a control label. Right: where each "
        "head of the first layer looks at the last checkpoint, by the distance from its position."
    )
    return Plot("fig-key", caption, figure)


def heads(found: Questions) -> Table:
    rows = [
        [name(language), head.number, interval(head.cost, 3), interval(head.on_period), head.period]
        for language, own in found.key_finding.items()
        for head in own.heads
    ]
    caption = (
        "Each attention head at the last checkpoint: the CER that is added when its position bias "
        "is made flat; its attention to multiples of the key's length, where 0 is chance and 1 is "
        "all of it; and the length from 2 to 8 whose multiples it favours most."
    )
    return Table(
        "tab-heads", caption, ["language", "head", "added CER", "on the period", "period"], rows
    )


def exhibits(subject: Subject) -> Iterator[Exhibit]:
    if found := subject.questions:
        yield from (ladder(found), repairs(found), key(subject, found), heads(found))

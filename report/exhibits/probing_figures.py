"""The counterparts of the slides' figures."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from claims.probing import STUDY
from stages.records.contrasts import Contrasts

from .dots import as_arrays, dots, legend
from .parts import Plot, canvas
from .subject import Subject
from .wording import name, random_model

_RELATIONS = 10  # the commonest are shown


def models(found: Contrasts) -> Plot:
    figure = canvas(2.2)
    compared, layers = figure.subplots(1, 2)
    dots(compared, {"measured": found.models.accuracy}, STUDY["accuracy"])
    compared.set_xlabel("accuracy, %")
    legend(figure)
    for at, (model, estimates) in enumerate(found.layers.items()):
        value, low, high = as_arrays(estimates)
        layers.plot(value, "o-", label=name(model), color=f"C{at + 2}")
        layers.fill_between(range(len(value)), low, high, alpha=0.2, color=f"C{at + 2}", lw=0)
    layers.set(xlabel="layer (0 is the embeddings)", ylabel="accuracy, %")
    layers.xaxis.get_major_locator().set_params(integer=True)
    layers.legend()
    caption = (
        "Mean test accuracy over tasks, with 95% intervals: of each model, and of a probe on each "
        "single layer. The published means are over other and larger tasks, and are second-hand."
    )
    return Plot("fig-models", caption, figure)


def perturbations(found: Contrasts) -> Plot:
    figure, clean = canvas(2.8), STUDY["perturbed"]["none"]
    theirs = {key: 100 * (1 - value / clean) for key, value in STUDY["perturbed"].items()}
    grid = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, (protocol, table) in zip(grid, found.perturbations.items(), strict=True):
        series = {
            model: {key: each.effect[model] for key, each in table.items() if key != "none"}
            for model in table["TARG"].effect
        }
        dots(axes, series, theirs if protocol == "frozen" else None, scale=100)
        axes.set(title=f"{protocol} probe", xlabel="% of the accuracy that is lost")
    legend(figure)
    return Plot("fig-perturbations", "The effect of each perturbation, with 95% intervals.", figure)


def shapley(found: Contrasts) -> Plot:
    figure = canvas(0.9 + 0.2 * max(3, *found.games))
    grid = figure.subplots(1, len(found.games), squeeze=False)[0]
    for axes, (players, game) in zip(grid, found.games.items(), strict=True):
        dots(axes, game.values, STUDY["shapley"] if players == 3 else None)
        tasks = f"{len(game.tasks)} of {len(found.tasks)} tasks"
        axes.set(title=f"{players} players, {game.protocol}, {tasks}", xlabel="Shapley value")
    legend(figure)
    caption = (
        "Shapley values by position, which sum to 100. The published ones are XLM-R's, and are "
        "second-hand."
    )
    return Plot("fig-shapley", caption, figure)


def random_models(found: Contrasts) -> Plot:
    clean, permuted = {}, {}
    for encoder, own in found.random_models.items():
        clean[name(encoder)] = found.models.accuracy[encoder]
        clean[f"{name(encoder)}, embedding layer"] = found.layers[encoder][0]
        for fresh, each in own.items():
            row = random_model(encoder, fresh)
            clean[row] = each.accuracy
            if each.permuted:
                permuted[row] = each.permuted
    figure = canvas(0.8 + 0.22 * len(clean))
    dots(figure.subplots(), {"unperturbed": clean, "PERMUTE": permuted})
    figure.axes[0].set_xlabel("accuracy, %")
    legend(figure)
    caption = "Encoders with all weights, only the layers or only the embeddings drawn at random."
    return Plot("fig-random", caption, figure)


def relations(found: Contrasts) -> Plot:
    figure, shares = canvas(3), found.relation_shares
    effect, spread = figure.subplots(1, 2)
    series = {
        str(protocol): {key: each.drop for key, each in list(table.items())[:_RELATIONS]}
        for protocol, table in found.by_relation.items()
    }
    dots(effect, series)
    effect.set(xlabel="points lost under DEPR")
    total = sum(map(Counter, shares.values()), Counter[str]())
    rows = [key for key, _ in total.most_common(_RELATIONS)]
    for at, (language, own) in enumerate(shares.items()):
        heights = np.arange(len(rows)) + 0.8 * (at + 0.5) / len(shares) - 0.4
        lengths = [100 * own.get(row, 0) for row in rows]
        spread.barh(heights, lengths, 0.8 / len(shares), label=name(language), color=f"C{at + 2}")
    spread.set_yticks(range(len(rows)), rows)
    spread.set(xlabel="% of examples", ylim=(len(rows) - 0.5, -0.5))
    legend(figure)
    caption = (
        "DEPR by the relation of the dependent that is masked: what it costs on those same "
        "examples, and how often each relation is drawn."
    )
    return Plot("fig-relations", caption, figure)


def figures(subject: Subject) -> Iterator[Plot]:
    found = subject.run.contrasts
    yield from (models(found), perturbations(found), shapley(found), relations(found))
    if found.random_models:
        yield random_models(found)

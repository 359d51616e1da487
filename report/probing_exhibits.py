"""The counterparts of the slides' figures, and the probing study's tables."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from claims.probing import STUDY

from .exhibits import Exhibit, Plot, Table, canvas
from .results import Results, interval, name, shown

_RELATIONS = 10  # the commonest are shown

Series = Mapping[str, Mapping[str, Any]]  # by legend entry and then by row, an estimate


def _dots(
    axes: Any, series: Series, theirs: Mapping[str, float] | None = None, scale: float = 1
) -> None:
    """A row for each key, with each series' value and interval."""
    rows = list(dict.fromkeys(row for estimates in series.values() for row in estimates))
    for at, (label, estimates) in enumerate(series.items()):
        parts = [[each[part] for part in ("value", "low", "high")] for each in estimates.values()]
        value, low, high = scale * np.array(parts, float).reshape(-1, 3).T
        heights = (
            np.array([rows.index(row) for row in estimates]) + (at - (len(series) - 1) / 2) / 4
        )
        (dots,) = axes.plot(value, heights, "o", label=name(label))
        axes.hlines(heights, low, high, dots.get_color())
    if theirs:
        values = [theirs.get(row, np.nan) for row in rows]
        axes.plot(values, range(len(rows)), "*", color="black", ms=7, label="published")
    axes.set_yticks(range(len(rows)), map(name, rows))
    axes.set_ylim(max(1, len(rows)) - 0.5, -0.5)
    axes.grid(axis="x", lw=0.3)


def _legend(figure: Any) -> None:
    handles = {
        h.get_label(): h for axes in figure.axes for h in axes.get_legend_handles_labels()[0]
    }
    figure.legend(handles=list(handles.values()), loc="outside lower center", ncols=6)


def models(found: Mapping[str, Any]) -> Plot:
    figure = canvas(2.1)
    accuracy = {
        model: each for model, each in found["models"]["accuracy"].items() if ":" not in model
    }
    _dots(figure.subplots(), {"measured": accuracy}, STUDY["accuracy"])
    figure.axes[0].set_xlabel("accuracy, %")
    _legend(figure)
    caption = (
        "Mean test accuracy over tasks, with 95% intervals. The published means are over other "
        "and larger tasks, and are second-hand. The tagger is scored only on gold tasks."
    )
    return Plot("fig-models", caption, figure)


def perturbations(found: Mapping[str, Any]) -> Plot:
    figure, clean = canvas(3), STUDY["perturbed"]["none"]
    theirs = {key: 100 * (1 - value / clean) for key, value in STUDY["perturbed"].items()}
    for axes, (protocol, table) in zip(
        figure.subplots(1, 2, sharex=True, sharey=True), found["perturbations"].items(), strict=True
    ):
        series = {
            model: {key: each["effect"][model] for key, each in table.items() if key != "none"}
            for model in found["encoders"]
        }
        _dots(axes, series, theirs if protocol == "frozen" else None, scale=100)
        axes.set(title=f"{protocol} probe", xlabel="effect, % of accuracy lost")
    _legend(figure)
    caption = "The effect of each perturbation. RANDR masks as many random words as DEPR masks."
    return Plot("fig-perturbations", caption, figure)


def shapley(found: Mapping[str, Any]) -> Plot:
    figure = canvas(1 + 0.22 * max(4, *map(int, found["games"])))
    grid = figure.subplots(1, len(found["games"]), squeeze=False)[0]
    for axes, (players, game) in zip(grid, found["games"].items(), strict=True):
        _dots(axes, game["values"], STUDY["shapley"] if players == "3" else None)
        title = f"{players} players, {game['protocol']}, {len(game['tasks'])} of the tasks"
        axes.set(title=title, xlabel="Shapley value")
    _legend(figure)
    caption = "Shapley values by position; they sum to 100. Published: XLM-R's, at second hand."
    return Plot("fig-shapley", caption, figure)


def random_models(found: Mapping[str, Any]) -> Plot:
    clean, permuted = {}, {}
    for model, each in found["random_models"].items():
        encoder = model.partition(":")[0]
        clean[encoder] = found["models"]["accuracy"][encoder]
        clean[f"{encoder}: embedding layer"] = found["layers"][encoder][0]
        clean[model], permuted[model] = found["models"]["accuracy"][model], each["permuted"]
    figure = canvas(1 + 0.22 * max(3, len(clean)))
    _dots(figure.subplots(), {"unperturbed": clean, "PERMUTE": permuted})
    figure.axes[0].set_xlabel("accuracy, %")
    _legend(figure)
    caption = "Encoders with all weights, the layers or the embeddings drawn at random."
    return Plot("fig-random", caption, figure)


def relations(found: Mapping[str, Any]) -> Plot:
    figure = canvas(3.2)
    effect, spread = figure.subplots(1, 2)
    series = {
        protocol: {key: each["drop"] for key, each in list(table.items())[:_RELATIONS]}
        for protocol, table in found["by_relation"].items()
    }
    _dots(effect, series)
    effect.set(xlabel="points lost under DEPR")
    shares = found["relation_shares"]
    total = {
        key: sum(own.get(key, 0) for own in shares.values())
        for own in shares.values()
        for key in own
    }
    rows = sorted(total, key=lambda key: -total[key])[:_RELATIONS]
    for at, (language, own) in enumerate(shares.items()):
        heights = np.arange(len(rows)) + 0.8 * (at + 0.5) / len(shares) - 0.4
        spread.barh(
            heights,
            [100 * own.get(row, 0) for row in rows],
            0.8 / len(shares),
            label=name(language),
            color=f"C{at + 2}",
        )
    spread.set_yticks(range(len(rows)), rows)
    spread.set(xlabel="% of examples", ylim=(len(rows) - 0.5, -0.5))
    _legend(figure)
    caption = (
        "DEPR by the relation of the masked child: its cost on those same examples, and how often "
        "each relation is drawn, targets with no child included."
    )
    return Plot("fig-relations", caption, figure)


def layers(found: Mapping[str, Any]) -> Plot:
    figure = canvas(2.1)
    axes = figure.subplots()
    for model, estimates in found["layers"].items():
        value, low, high = (
            np.array([each[part] for each in estimates], float) for part in ("value", "low", "high")
        )
        axes.plot(value, "o-", label=name(model))
        axes.fill_between(range(len(value)), low, high, alpha=0.2)
    axes.set(xlabel="layer (0 is the embeddings)", ylabel="accuracy, %")
    axes.legend()
    return Plot("fig-layers", "Mean accuracy of a probe on each single layer.", figure)


def tasks(results: Results) -> Table:
    records, trees, found = (
        results.json("tasks"),
        results.json("trees"),
        results.contrasts["models"],
    )
    names = [model for model in found["accuracy"] if ":" not in model]
    rows = [
        [
            task,
            trees[task.partition("-")[0]]["labels"],
            len(records[task]["labels"]),
            *(
                "–" if own[model]["value"] is None else shown(own[model]["value"], 1)
                for model in names
            ),
        ]
        for task, own in found["by_task"].items()
    ]
    header = ["task", "labels", "classes", *map(name, names)]
    return Table("tab-tasks", "Test accuracy in % on each task.", header, rows, words=2)


def agreement(found: Mapping[str, Any]) -> Table:
    frozen, retrained = found["agreement"]["frozen"], found["agreement"]["retrained"]
    rows = [
        [
            key,
            each["tasks"],
            each["examples"],
            interval(each["drop"], 1),
            interval(retrained[key]["drop"], 1),
            STUDY["agreement"][key],
        ]
        for key, each in frozen.items()
    ]
    caption = (
        "Points lost by masking a dependent's path as well as the target, on identical examples: "
        "verbs for nsubj, and nouns for the rest."
    )
    header = ["relation", "tasks", "examples", "frozen", "retrained", "published"]
    return Table("tab-agreement", caption, header, rows)


def exhibits(results: Results) -> Iterator[Exhibit]:
    if results.probed:
        yield tasks(results)
        for make in (models, perturbations, shapley, random_models, relations, layers, agreement):
            yield make(results.contrasts)

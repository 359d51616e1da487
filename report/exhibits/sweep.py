"""For `cipherlens compare`: the last CER of several runs against the params that differ."""

from pathlib import Path
from typing import Any

from claims.key_figures import key_figures
from stages.records.run import Run
from stages.runtime.errors import UserError
from stages.runtime.files import atomic

from .dots import legend
from .parts import canvas, image, styled
from .wording import name

_MOST_PANELS = 6


def write_sweep(runs: list[Run], params: dict[str, list[Any]], path: Path) -> bool:
    """False where no run has a CER. Numbers are joined by lines, and other values are not."""
    if path.suffix not in (".svg", ".pdf", ".png"):
        raise UserError(f"--plot must end in .svg, .pdf or .png, not {path.name}")
    errors = [
        {f.of: f.measured.value for f in key_figures(r) if f.quantity == "last CER"} for r in runs
    ]
    if not any(errors):
        return False
    panels = dict(list(params.items())[:_MOST_PANELS])
    with styled():
        lines = -(-len(panels) // 2)
        figure = canvas(0.6 + 2.4 * lines)
        grid = figure.subplots(lines, min(2, len(panels)), sharey=True, squeeze=False).flat
        for (param, values), axes in zip(panels.items(), grid, strict=False):
            numeric = all(type(value) in (int, float) for value in values)
            places = values if numeric else [str(value)[:24] for value in values]
            for pair in dict.fromkeys(pair for own in errors for pair in own):
                points = sorted(
                    (x, own[pair]) for x, own in zip(places, errors, strict=True) if pair in own
                )
                label = ", ".join(map(name, pair))
                axes.plot(*zip(*points, strict=True), "o-" if numeric else "o", label=label)
            axes.set(xlabel=param, ylabel="last CER")
        for axes in grid:
            axes.remove()
        legend(figure, 3)
        with atomic(path) as scratch:
            scratch.write_bytes(image(figure, path.suffix[1:]))
    return True

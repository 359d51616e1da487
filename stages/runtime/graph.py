"""The stages as dvc.yaml declares them."""

from dataclasses import dataclass
from pathlib import Path

from ..records import paths
from .yaml_files import read_yaml


@dataclass(frozen=True)
class Stage:
    name: str
    command: str
    deps: list[Path]
    params: list[str]
    outs: list[Path]  # metrics and plots too

    @property
    def module(self) -> str:
        return self.command.split()[-1]


def stages(root: Path = Path()) -> dict[str, Stage]:
    found = {}
    for name, entry in read_yaml(root / paths.GRAPH)["stages"].items():
        outs = [out for kind in ("outs", "metrics", "plots") for out in entry.get(kind, [])]
        found[name] = Stage(
            name,
            entry["cmd"],
            [Path(dep) for dep in entry.get("deps", [])],
            entry.get("params", []),
            [Path(out if isinstance(out, str) else next(iter(out))) for out in outs],
        )
    return found


def maker(missing: Path) -> str:
    """The end of a message about a missing file: what makes it, if the pipeline does."""
    missing = missing.absolute()
    for root in (folder for folder in missing.parents if (folder / paths.GRAPH).is_file()):
        if missing.is_relative_to(root / paths.DATA):
            return ". `cipherlens run` fetches it."
        for stage in stages(root).values():
            if any(missing.is_relative_to(root / out) for out in stage.outs):
                return f". The stage `{stage.name}` makes it, and `cipherlens run` runs that."
    return ""

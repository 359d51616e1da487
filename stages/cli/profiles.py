"""The params of each profile that the package ships."""

from functools import reduce
from typing import Any

from ..params.models import HubModel
from ..params.reading import Params, overlay
from ..runtime.errors import UserError
from ..runtime.yaml_files import read_yaml
from .workspaces import PIPELINE


def profile_params(name: str) -> dict[str, Any]:
    overlays = {path.stem: path for path in sorted((PIPELINE / "profiles").glob("[!.]*.yaml"))}
    if name != "small" and name not in overlays:
        raise UserError(f"unknown profile {name!r}; there are small, {', '.join(overlays)}")
    own = {} if name == "small" else read_yaml(overlays[name])
    parts = [read_yaml(overlays[name].parent / part) for part in own.pop("include", [])]
    values = reduce(overlay, [*parts, own], Params.load(PIPELINE).values)
    encoders = values["probe"]["encoders"]  # a profile takes one away with null
    values["probe"]["encoders"] = {key: model for key, model in encoders.items() if model}
    return values


def pinned(name: str | None) -> HubModel:
    """An encoder at the revision that the params pin, if they name it. None is mBERT."""
    known = Params(profile_params("thesis")).get("probe.encoders", dict[str, HubModel])
    if name is None:
        return known.get("mbert") or HubModel("google-bert/bert-base-multilingual-cased")
    return next((model for model in known.values() if model.name == name), HubModel(name))

"""Whether an encoder has a layer, told from its settings without loading any library."""

import json
from pathlib import Path

from ..runtime.errors import UserError

_DEPTH = ("num_hidden_layers", "n_layers", "num_layers")


def check_layer(folder: Path, layer: int | None) -> None:
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except ValueError as error:
        raise UserError(f"{folder / 'config.json'} is damaged: {error}") from None
    depth = next((config[name] for name in _DEPTH if name in config), None)
    if layer and depth and layer > depth:
        raise UserError(f"there is no layer {layer} to probe: the model has 0 to {depth}")

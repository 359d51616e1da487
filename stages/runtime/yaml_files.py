"""YAML as DVC reads and writes it: version 1.2, in which 1e-3 is a number and `no` is text."""

import io
from pathlib import Path
from typing import Any

from dvc.utils.serialize import loads_yaml
from ruamel.yaml import YAML, YAMLError

from .errors import UserError


def parse_yaml(text: str | bytes, origin: object) -> Any:
    try:
        return loads_yaml(text)
    except YAMLError as error:
        raise UserError(f"{origin} is not valid YAML: {error}") from None


def read_yaml(path: Path) -> dict[str, Any]:
    values = parse_yaml(path.read_bytes(), path)
    if not isinstance(values, dict):
        raise UserError(f"{path} must hold a mapping of names to values")
    return values


def yaml_text(values: dict[str, Any]) -> str:
    """Keys keep their order, and the innermost lists and mappings stand on one line."""
    writer, text = YAML(typ="safe", pure=True), io.StringIO()
    writer.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    writer.representer.ignore_aliases = lambda _: True
    writer.width = 100
    writer.dump(values, text)
    return text.getvalue()

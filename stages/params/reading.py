"""Reading params.yaml into its schemas, with errors that give a param's dotted name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path
from typing import Any, TypeVar, overload

from pydantic import TypeAdapter, ValidationError

from ..records import paths
from ..runtime.errors import UserError
from ..runtime.yaml_files import read_yaml
from .rules import Languages, Seed

T = TypeVar("T")

_REQUIRED: Any = object()
# By how the type of pydantic's error begins, what the value must be.
_MUST_BE = {
    "int": "a whole number",
    "float": "a number",
    "finite": "finite",
    "string": "text",
    "bool": "true or false",
    "list": "a list",
    "dict": "a mapping",
    "dataclass": "a mapping",
    "model": "a mapping",
}


def overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`base` with `changes` laid over it. Mappings merge, unless the change names a new `kind`."""
    merged = dict(base)
    for name, value in changes.items():
        old = base.get(name)
        both = isinstance(old, dict) and isinstance(value, dict)
        if both and value.get("kind", old.get("kind")) == old.get("kind"):  # type: ignore[union-attr]
            value = overlay(base[name], value)
        merged[name] = value
    return merged


def _dotted(name: str, value: Any, location: tuple[int | str, ...]) -> str:
    """pydantic's location also names the member of a union that it tried, which is left out."""
    for at, part in enumerate(location, 1):
        if isinstance(value, list) and isinstance(part, int):
            name, value = f"{name}[{part}]", value[part]
        elif isinstance(value, dict) and part in value:
            name, value = f"{name}.{part}", value[part]
        elif isinstance(value, dict) and at == len(location) and part != value.get("kind"):
            name = name if part == "[key]" else f"{name}.{part}"
    return name


def _message(error: Mapping[str, Any], name: str) -> str:
    kind, context, given = error["type"], error.get("ctx", {}), error["input"]
    if kind == "unknown":
        prefix = f"{name}." if name else ""
        hint = "".join(f"; did you mean {prefix}{close}?" for close in context["close"])
        return f"unknown param {prefix}{context['name']}{hint}"
    if kind in ("missing", "union_tag_not_found"):
        return f"missing param {name}" + ".kind" * (kind != "missing")
    if kind == "value_error":
        return f"param {name}: {context['error']}"
    if kind == "union_tag_invalid":
        return f"param {name}.kind must be one of {context['expected_tags']}, not {given['kind']!r}"
    wording = context.get("wording") or context.get("expected") or _MUST_BE.get(kind.split("_")[0])
    return (
        f"param {name} must be {wording}, not {given!r}" if wording else f"{name}: {error['msg']}"
    )


_adapter = cache(TypeAdapter)


def convert(value: Any, schema: Any, name: str) -> Any:
    try:
        return _adapter(schema).validate_python(value)
    except ValidationError as failure:
        error = failure.errors()[0]
        raise UserError(_message(error, _dotted(name, value, error["loc"]).lstrip("."))) from None


@dataclass(frozen=True)
class Params:
    """The values as they stood when the file was read. Each is checked when it is asked for."""

    values: dict[str, Any]

    @classmethod
    def load(cls, root: Path = Path()) -> "Params":
        return cls(read_yaml(root / paths.PARAMS))

    def raw(self, name: str, default: Any = _REQUIRED) -> Any:
        try:
            return reduce(lambda inner, part: inner[part], name.split("."), self.values)
        except (KeyError, TypeError):
            if default is _REQUIRED:
                raise UserError(f"missing param {name}") from None
            return default

    @overload
    def get(self, name: str, schema: type[T]) -> T: ...
    @overload
    def get(self, name: str, schema: object) -> Any: ...
    def get(self, name: str, schema: Any) -> Any:
        return convert(self.raw(name), schema, name)

    def put(self, name: str, value: Any) -> None:
        *parents, last = name.split(".")
        try:
            reduce(lambda inner, part: inner.setdefault(part, {}), parents, self.values)[last] = (
                value
            )
        except (AttributeError, TypeError):
            raise UserError(f"cannot set {name}: {'.'.join(parents)} is not a mapping") from None

    def only(self, names: Iterable[str]) -> "Params":
        chosen = Params({})
        for name in names:
            chosen.put(name, self.raw(name))
        return chosen

    @property
    def seed(self) -> int:
        return self.get("seed", Seed)

    @property
    def languages(self) -> list[str]:
        return self.get("languages", Languages)

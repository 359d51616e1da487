"""Reading params.yaml into frozen dataclasses, one module of them for each group of stages."""

import dataclasses
import difflib
import math
import types
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import yaml

from ..errors import UserError

T = TypeVar("T")

PARAMS = Path("params.yaml")


@dataclasses.dataclass(frozen=True)
class Rule:
    """A condition on a value, for use in `Annotated`. `wording` completes "must be ..."."""

    wording: str
    holds: Callable[[Any], object]


Count = Annotated[int, Rule("at least 1", lambda value: value >= 1)]
Natural = Annotated[int, Rule("at least 0", lambda value: value >= 0)]
Seed = Annotated[int, Rule("from 0 to 2**31", lambda value: 0 <= value <= 2**31)]
Positive = Annotated[float, Rule("above 0", lambda value: value > 0)]
NonNegative = Annotated[float, Rule("at least 0", lambda value: value >= 0)]
Share = Annotated[float, Rule("between 0 and 1", lambda value: 0 <= value <= 1)]
DISTINCT = Rule("a list of one or more, none twice", lambda v: 0 < len(v) == len(set(v)))
Name = Annotated[
    str,
    Rule(
        "lower-case letters, digits and _",
        lambda value: value.isascii() and value.isidentifier() and value.islower(),
    ),
]
Languages = Annotated[list[Name], DISTINCT]

_WORDS = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a mapping",
}


def read(path: Path = PARAMS) -> dict[str, Any]:
    """The mapping in a YAML file, unchecked."""
    try:
        values = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(values, dict):
        raise UserError(f"{path} must hold a mapping of names to values")
    return values


def section(name: str, schema: type[T], path: Path = PARAMS) -> T:
    """One top-level entry of params.yaml, checked against its schema."""
    values = read(path)
    if name not in values:
        raise UserError(f"missing param {name}")
    return convert(values[name], schema, name)


def seed(path: Path = PARAMS) -> int:
    return convert(read(path).get("seed"), Seed, "seed")


def languages(path: Path = PARAMS) -> list[str]:
    return convert(read(path).get("languages"), Languages, "languages")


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


def refuse_unknown(names: Collection[str], known: Collection[str], prefix: str) -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(str(name), known, n=1)
            hint = f"; did you mean {prefix}{close[0]}?" if close else ""
            raise UserError(f"unknown param {prefix}{name}{hint}")


def convert(value: Any, schema: Any, name: str) -> Any:
    """Check `value` against a type and build it. Errors give the param's dotted `name`.

    A dataclass may raise ValueError in `__post_init__` for a rule that spans its fields. A union
    is either optional or of dataclasses that a literal `kind` field tells apart.
    """
    origin, args = get_origin(schema), get_args(schema)

    def require(holds: object, wording: str) -> None:
        if not holds:
            raise UserError(f"param {name} must be {wording}, not {value!r}")

    if schema is Any:
        return value
    if origin is Annotated:
        built = convert(value, args[0], name)
        for rule in args[1:]:
            require(rule.holds(built), rule.wording)
        return built
    if origin is Literal:
        require(value in args, f"one of {', '.join(map(str, args))}")
        return value
    if origin in (Union, types.UnionType):
        options = [option for option in args if option is not types.NoneType]
        if value is None and len(options) < len(args):
            return None
        if len(options) == 1:
            return convert(value, options[0], name)
        require(isinstance(value, dict), _WORDS[dict])
        kinds = {get_args(get_type_hints(option)["kind"])[0]: option for option in options}
        kind = convert(value.get("kind"), Literal[tuple(kinds)], f"{name}.kind")
        return convert(value, kinds[kind], name)
    if dataclasses.is_dataclass(schema):
        require(isinstance(value, dict), _WORDS[dict])
        return _build(value, schema, name)
    if schema is float and type(value) in (int, str):
        try:
            value = float(value)  # DVC reads and writes 1e-05 as a number, PyYAML as text
        except ValueError:
            require(False, _WORDS[float])
    require(type(value) is (origin or schema), _WORDS[origin or schema])
    require(schema is not float or math.isfinite(value), "finite")
    if origin is list:
        return [convert(item, args[0], f"{name}[{at}]") for at, item in enumerate(value)]
    if origin is dict:
        return {
            convert(key, args[0], f"name in {name}"): convert(item, args[1], f"{name}.{key}")
            for key, item in value.items()
        }
    return value


def _build(values: dict[str, Any], schema: Any, name: str) -> Any:
    hints = get_type_hints(schema, include_extras=True)
    refuse_unknown(values, hints, f"{name}.")
    for field in dataclasses.fields(schema):
        required = field.default is field.default_factory is dataclasses.MISSING
        if required and field.name not in values:
            raise UserError(f"missing param {name}.{field.name}")
    fields = {key: convert(item, hints[key], f"{name}.{key}") for key, item in values.items()}
    try:
        return schema(**fields)
    except ValueError as error:
        raise UserError(f"param {name}: {error}") from None

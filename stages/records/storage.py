"""Typed records as JSON, and tables as Parquet or CSV, each written whole or not at all."""

import dataclasses
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from ..runtime.errors import UserError
from ..runtime.files import atomic

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


def _fields(record: Any) -> dict[str, Any]:
    """An optional field that is None is left out."""
    values = {field: getattr(record, field.name) for field in dataclasses.fields(record)}
    return {f.name: value for f, value in values.items() if not (value is f.default is None)}


def as_json(record: object) -> str:
    """NaN is refused: an undefined value is None."""
    return json.dumps(record, indent=1, ensure_ascii=False, allow_nan=False, default=_fields)


def write(path: Path, record: object) -> None:
    with atomic(path) as scratch:
        scratch.write_text(as_json(record) + "\n", encoding="utf-8")


def read(path: Path, kind: type[T]) -> T:
    try:
        return TypeAdapter(kind).validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise UserError(
            f"{path} is damaged, or in a format that this release does not read: "
            f"{place} {first['msg']}"
        ) from None


def write_csv(path: Path, table: "pd.DataFrame") -> None:
    """For tables of numbers and names. Text from a corpus goes into Parquet."""
    with atomic(path) as scratch:
        table.to_csv(scratch, index=False, float_format="%.6g", lineterminator="\n")


def write_table(path: Path, table: "pd.DataFrame") -> None:
    with atomic(path) as scratch:
        table.to_parquet(scratch, index=False, compression="zstd")


def read_table(path: Path, columns: list[str] | None = None) -> "pd.DataFrame":
    """On one thread, since a process that has started others must not fork."""
    import pandas as pd

    with path.open("rb") as file:
        return pd.read_parquet(file, columns=columns, use_threads=False)

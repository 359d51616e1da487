"""The kinds of value that the schemas are made of."""

import dataclasses
import difflib
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, AllowInfNan, Strict, model_validator
from pydantic_core import PydanticCustomError


class Section:
    """The base of each schema. A rule that spans fields raises ValueError in `__post_init__`."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        known = [field.name for field in dataclasses.fields(cls)]  # type: ignore[arg-type]
        for name in values if isinstance(values, dict) else []:
            if name not in known:
                close = difflib.get_close_matches(str(name), known, n=1)
                raise PydanticCustomError("unknown", "", {"name": name, "close": close})
        return values


def rule(wording: str, holds: Callable[[Any], object]) -> AfterValidator:
    """A condition on a value, for use in `Annotated`. `wording` completes "must be ..."."""

    def check(value: Any) -> Any:
        if not holds(value):
            raise PydanticCustomError("rule", "{wording}", {"wording": wording})
        return value

    return AfterValidator(check)


Whole = Annotated[int, Strict()]
Number = Annotated[float, Strict(), AllowInfNan(False)]
Count = Annotated[Whole, rule("at least 1", lambda value: value >= 1)]
Natural = Annotated[Whole, rule("at least 0", lambda value: value >= 0)]
Seed = Annotated[Whole, rule("from 0 to 2**31", lambda value: 0 <= value <= 2**31)]
Positive = Annotated[Number, rule("above 0", lambda value: value > 0)]
NonNegative = Annotated[Number, rule("at least 0", lambda value: value >= 0)]
Share = Annotated[Number, rule("between 0 and 1", lambda value: 0 <= value <= 1)]
DISTINCT = rule("a list of one or more, none twice", lambda v: 0 < len(v) == len(set(v)))
Name = Annotated[
    str,
    rule(
        "lower-case letters, digits and _",
        lambda value: value.isascii() and value.isidentifier() and value.islower(),
    ),
]
Languages = Annotated[list[Name], DISTINCT]

"""The properties of a user's own lines, which are their own evaluation set."""

from pathlib import Path

import pandas as pd

from ..fetch.hub import locate
from ..fetch.sources import fetch_all
from ..params.annotate import Annotate
from ..params.compute import Compute
from ..params.data import Data
from ..params.reading import Params
from ..records import paths
from ..text.alphabet import normalise
from .properties import properties
from .readings import Reading, read


def fetched_parser(language: str, params: Params) -> Path:
    """In the current folder's data/."""
    fetch_all({f"{paths.PARSERS.name}/{language}": params.get("data", Data).parsers[language]})
    return paths.PARSERS.absolute() / language


def properties_of(
    lines: dict[int, str], language: str, parser: Path, params: Params
) -> pd.DataFrame:
    """`lines` are by their numbers. None is cut, and none is sent to NameTag."""
    model = locate(params.get("annotate", Annotate).language_model)
    originals = pd.Series(list(lines.values()), [number - 1 for number in lines])
    sentences = pd.DataFrame({"original": originals, "text": originals.map(normalise)})
    whole = Reading(language, sentences, parser, model, None, params.get("compute", Compute))
    return properties(read(whole))

"""`cipherlens annotate`."""

import sys
from argparse import Namespace

from .. import params
from ..alphabet import normalise
from ..errors import UserError
from ..hub import locate
from ..params.annotate import Annotate
from ..params.compute import Compute
from ..params.data import Data
from .inputs import enter, latin_lines


def main(arguments: Namespace) -> None:
    """The lines are their own evaluation set. None is cut, and none is sent to NameTag."""
    lines, language = latin_lines(arguments.file), arguments.language
    enter(arguments.workspace)
    if language not in params.languages():
        raise UserError(
            f"this workspace has the languages {', '.join(params.languages())}, not {language}"
        )
    import pandas as pd

    from ..annotate.properties import properties
    from ..annotate.readings import Reader
    from ..fetch.sources import fetch_all

    fetch_all({f"parsers/{language}": params.section("data", Data).parsers[language]})
    model = locate(params.section("annotate", Annotate).language_model)
    reader = Reader(model, params.section("compute", Compute), nametag={})
    sentences = pd.DataFrame({"original": lines, "text": map(normalise, lines)})
    table = properties(reader.read({language: sentences})[language])
    table.to_csv(sys.stdout, index=False, float_format="%.6g", lineterminator="\n")

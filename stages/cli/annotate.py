"""`cipherlens annotate`."""

import sys
from argparse import Namespace

from ..fetch.hub import locate
from ..params.annotate import Annotate
from ..params.compute import Compute
from ..params.data import Data
from ..params.reading import Params
from ..records import paths
from ..runtime.errors import UserError
from ..runtime.parallel import parallel_map
from ..text.alphabet import normalise
from .inputs import Lines
from .workspaces import enter


def main(arguments: Namespace) -> None:
    """The lines are their own evaluation set. None is cut, and none is sent to NameTag."""
    lines, language = dict(Lines(arguments)), arguments.language
    enter(arguments.workspace)
    params = Params.load()
    if language not in params.languages:
        known = ", ".join(params.languages)
        raise UserError(f"this workspace has the languages {known}, not {language}")
    import pandas as pd
    from tqdm import tqdm

    from ..annotate.properties import properties
    from ..annotate.readings import Reading, in_chunks
    from ..fetch.sources import fetch_all

    parser = paths.PARSERS / language
    fetch_all({f"{paths.PARSERS.name}/{language}": params.get("data", Data).parsers[language]})
    model = locate(params.get("annotate", Annotate).language_model)
    originals = pd.Series(list(lines.values()), [number - 1 for number in lines])
    sentences = pd.DataFrame({"original": originals, "text": originals.map(normalise)})
    whole = Reading(language, sentences, parser, model, None, params.get("compute", Compute))
    parts = in_chunks([whole])
    tables = tqdm(
        parallel_map(Reading.table, parts, parts[0].workers), "annotate", len(parts), delay=2
    )
    table = properties(pd.concat(tables, ignore_index=True))
    table.to_csv(sys.stdout, index=False, float_format="%.6g", lineterminator="\n")

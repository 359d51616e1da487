"""`cipherlens annotate`."""

import sys
from argparse import Namespace

from ..params.reading import Params
from ..runtime.errors import UserError
from .inputs import Lines
from .workspaces import enter


def main(arguments: Namespace) -> None:
    lines, language = dict(Lines(arguments)), arguments.language
    enter(arguments.workspace)
    params = Params.load()
    if language not in params.languages:
        known = ", ".join(params.languages)
        raise UserError(f"this workspace has the languages {known}, not {language}")
    from ..annotate.lines import fetched_parser, properties_of

    table = properties_of(lines, language, fetched_parser(language, params), params)
    table.to_csv(sys.stdout, index=False, float_format="%.6g", lineterminator="\n")

"""`cipherlens explain`."""

import os
import sys
from argparse import Namespace
from contextlib import chdir
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from ..params.analyse import Analyse
from ..params.reading import Params
from ..records import storage
from ..runtime.errors import UserError
from ..runtime.files import atomic
from ..text.alphabet import normalise
from ..text.fields import texts
from ..text.lines import TextFile
from .inputs import Lines
from .profiles import profile_params
from .workspaces import find

if TYPE_CHECKING:
    from ..decipherment.explanation import Explanation

PAGE, TABLE = "explain.html", "explain.csv"

_FEWEST = 20  # sentences


def _outputs(path: Path, references: list[str], arguments: Namespace) -> list[str]:
    """Empty lines at the end of a file do not count, unless a reference stands beside them."""
    found = [text for _, text in texts(TextFile(path), arguments.format, arguments.field)]
    if len(found) < len(references) or any(found[len(references) :]):
        raise UserError(
            f"{path} has {len(found):,} lines, and {arguments.references} has "
            f"{len(references):,}. Give one output for each reference, in the same order; an "
            "empty line is an empty output."
        )
    return found


def _read(arguments: Namespace) -> tuple[dict[int, str], list[str], list[list[str]]]:
    """The references by line, and the references and each file's outputs as they are compared."""
    lines = list(Lines(Namespace(**vars(arguments), file=arguments.references)))
    while not lines[-1][1]:
        lines.pop()
    references = [text for _, text in lines]
    outputs = [_outputs(path, references, arguments) for path in arguments.outputs]
    plain = normalise if arguments.normalise else str.strip
    kept = [at for at, text in enumerate(references) if plain(text)]
    if len(kept) < _FEWEST:
        raise UserError(
            f"{arguments.references} has {len(kept)} sentences; the analysis needs {_FEWEST}"
        )
    if left := len(references) - len(kept):
        print(f"{left:,} empty references have no error rate, and are left out.", file=sys.stderr)
    compared, *written = ([plain(own[at]) for at in kept] for own in (references, *outputs))
    return dict(lines[at] for at in kept), compared, written


def _home(language: str) -> tuple[Path, Params]:
    """Where parsers are kept: in a workspace that has the language, or in the user's cache."""
    if (root := find(None)) and language in (params := Params.load(root)).languages:
        return root, params
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "cipherlens")
    return cache, Params(profile_params("small"))


def _explain(
    lines: dict[int, str], references: list[str], outputs: list[list[str]], arguments: Namespace
) -> "Explanation":
    language, parser = arguments.language, arguments.parser
    home, params = _home(language)
    if not parser and language not in params.languages:
        raise UserError(
            f"there are parsers for {', '.join(params.languages)}. For {language}, name the "
            "folder of a spaCy or UDPipe model with --parser."
        )
    from ..annotate.lines import fetched_parser, properties_of
    from ..decipherment.explanation import explain

    if not parser:
        home.mkdir(parents=True, exist_ok=True)
        with chdir(home):
            parser = fetched_parser(language, params)
    table = properties_of(lines, language, parser, params)
    for name in table.columns[table.isna().all()]:
        print(f"The property {name} is undefined here, and is left out.", file=sys.stderr)
    table, settings = table.dropna(axis=1, how="all"), params.get("analyse", Analyse)
    return explain(references, outputs, table, arguments.metric, settings, params.seed)


def _write(found: "Explanation", numbers: list[int], names: list[str], folder: Path) -> None:
    from report.formats.explained import page

    rates = found.errors.pivot(index="sentence", columns="draw", values="cer")
    rates.columns = [found.metric + f"_{draw + 1}" * bool(draw) for draw in rates.columns]
    storage.write_csv(
        folder / TABLE, rates.join(found.properties).set_axis(numbers).reset_index(names="line")
    )
    with atomic(folder / PAGE) as scratch:
        scratch.write_bytes(page(found, names))


def main(arguments: Namespace) -> None:
    folder = arguments.out or (None if arguments.json else Path("explained"))
    given = [arguments.references, *arguments.outputs]
    if folder and folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file; --out takes a folder")
    if folder and (folder / TABLE).resolve() in [path.resolve() for path in given]:
        raise UserError(f"{folder / TABLE} would be overwritten; name another folder with --out")
    lines, references, outputs = _read(arguments)
    found = _explain(lines, references, outputs, arguments)
    if folder:
        _write(found, list(lines), [path.name for path in given], folder)
    cell = found.cell
    if arguments.json:
        shown = {"metric": found.metric, "sentences": len(lines), "error_rate": cell.cer}
        parts = "correlations", "predictors", "shap", "length_artefact", "planted", "ceiling"
        return print(storage.as_json(shown | {part: asdict(cell)[part] for part in parts}))
    from report.formats.explained import findings

    print(*findings(found), f"The report: {(Path(folder or '') / PAGE).absolute()}", sep="\n")

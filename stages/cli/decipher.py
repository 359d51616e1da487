"""`cipherlens decipher`."""

import itertools
import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial

from ..decipherment.ciphertexts import as_encrypted, keeps_spaces
from ..decipherment.runs import planned
from ..params.cipher import CipherParams
from ..params.classical import Classical
from ..params.compute import Compute
from ..params.reading import Params
from ..records import paths, storage
from ..records.sentences import read_sentences
from ..runtime.errors import UserError
from .inputs import Lines, blocks, print_blocks
from .workspaces import enter

Solve = Callable[[list[str]], list[str]]

_LINES_AT_ONCE = 4096


def _model(params: Params, cipher: str, language: str, longest: int) -> Solve:
    runs = [run for run in planned(params) if (run.cipher, run.language) == (cipher, language)]
    if not runs:
        raise UserError(f"this workspace trains no model for {cipher} in {language}")
    run, folder = runs[0], paths.CHECKPOINTS / runs[0].name
    if not folder.exists():
        raise UserError(f"the checkpoints in {folder} are missing; `cipherlens run` trains them")
    trained = json.loads(paths.run_settings(folder).read_bytes())
    for name, value in json.loads(storage.as_json(run)).items():
        if value != trained[name]:
            section = {"encryption": "cipher", "longest": "prepare.cut_at"}.get(name, name)
            raise UserError(
                f"the model in {folder} is stale: param {section} has changed since it was "
                "trained. `cipherlens run` trains it again."
            )
    from ..model.checkpoints import load_checkpoint
    from ..model.devices import pick_device, pick_dtype
    from ..model.greedy import decipher

    compute = params.get("compute", Compute)
    device = pick_device(compute)
    last = load_checkpoint(paths.checkpoint(folder, len(run.train.checkpoints)))
    return partial(decipher, last.for_decoding(device, pick_dtype(compute, device)), limit=longest)


def _classical(params: Params, cipher: str, language: str, longest: int) -> Solve:
    from ..decipherment.classical.solver import Solver

    if language not in params.languages:
        raise UserError(f"this workspace has no {language} text to learn from")
    settings = params.get("cipher", CipherParams), params.get("classical", Classical)
    training = read_sentences(paths.sentences(language, "train"))
    solver = Solver(training, *settings, longest, params.seed)
    return lambda texts: solver.solve(cipher, texts).outputs


def main(arguments: Namespace) -> None:
    lines, cipher = Lines(arguments), arguments.cipher
    enter(arguments.workspace)
    params = Params.load()
    longest, make = params.get("prepare.cut_at", int), _SOLVERS[arguments.solver]
    solver = cache(lambda: make(params, cipher, arguments.language, longest))
    spaced = keeps_spaces(cipher, params.get("cipher", CipherParams))
    # Key search works at any length; a model, and Enigma's table, know only the trained positions.
    bound = longest if arguments.solver == "model" or cipher == "enigma" else None

    def deciphered() -> Iterator[list[str]]:
        for block in blocks(lines, _LINES_AT_ONCE):
            texts = as_encrypted(block, cipher, spaced, bound, lines.place)
            filled = list(filter(None, texts))
            outputs = iter(solver()(filled)) if filled else itertools.repeat("")
            # A model may write any byte, and one output line must stay one line.
            yield [" ".join(next(outputs).splitlines()) if text else "" for text in texts]

    print_blocks(deciphered())


_SOLVERS = {"model": _model, "classical": _classical}

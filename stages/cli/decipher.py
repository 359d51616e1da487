"""`cipherlens decipher`."""

from argparse import Namespace
from pathlib import Path

from .. import params
from ..alphabet import ALPHABET
from ..errors import UserError
from ..params.cipher import CipherParams
from ..params.classical import Classical
from ..params.compute import Compute
from ..params.prepare import Prepare
from ..runs import planned
from .inputs import enter, latin_lines, name_of


def _with_model(texts: list[str], cipher: str, language: str, longest: int) -> list[str]:
    runs = [run for run in planned() if (run.cipher, run.language) == (cipher, language)]
    if not runs:
        raise UserError(f"this workspace trains no model for {cipher} in {language}")
    folder = runs[0].checkpoint(len(runs[0].train.checkpoints))
    if not folder.exists():
        raise UserError(f"the checkpoint {folder} is missing; `cipherlens run` trains it")
    from ..devices import pick_device, pick_dtype
    from ..model.checkpoints import load_checkpoint
    from ..model.greedy import decipher

    compute = params.section("compute", Compute)
    device = pick_device(compute)
    model = load_checkpoint(folder).for_decoding(device, pick_dtype(compute, device))
    return decipher(model, texts, longest)


def _with_ngrams(texts: list[str], cipher: str, language: str, longest: int) -> list[str]:
    if not Path("work/prepare", language).exists():
        raise UserError(
            f"this workspace has no prepared {language} text; `cipherlens run` makes it"
        )
    from .. import prepared
    from ..classical.solver import Solver

    settings = params.section("cipher", CipherParams), params.section("classical", Classical)
    solver = Solver(prepared.sentences(language, "train"), *settings, longest, params.seed())
    return solver.solve(cipher, texts).outputs


def main(arguments: Namespace) -> None:
    lines = [line.lower().lstrip() for line in latin_lines(arguments.file)]
    enter(arguments.workspace)
    longest = params.section("prepare", Prepare).cut_at
    # Key search works at any length; a model, and Enigma's table, know only the trained positions.
    bounded = arguments.solver == "model" or arguments.cipher == "enigma"
    for number, line in enumerate(lines, 1):
        place = f"{name_of(arguments.file)}, line {number}"
        if stray := line.strip(ALPHABET):
            raise UserError(
                f"{place}: {stray[0]!r} cannot be ciphertext, which is letters and spaces"
            )
        if bounded and len(line) > longest:
            raise UserError(
                f"{place}: {len(line)} characters, and the solver takes {longest}. Split the "
                "plaintext before encrypting it."
            )
    solve = _with_model if arguments.solver == "model" else _with_ngrams
    outputs = iter(
        solve([line for line in lines if line], arguments.cipher, arguments.language, longest)
    )
    # A model may write any byte, and one output line must stay one line.
    print("\n".join(" ".join(next(outputs).splitlines()) if line else "" for line in lines))

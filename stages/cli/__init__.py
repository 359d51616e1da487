"""The `cipherlens` command. Each subcommand is a module, imported only when it is called."""

import argparse
import importlib
from pathlib import Path

from ..errors import run


def _natural(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (name and value):
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name, value


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="cipherlens",
        description="Rerun and check two studies of what Transformers take from language.",
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, reads_text: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        if reads_text:
            added.add_argument(
                "file", nargs="?", type=Path, help="UTF-8 text (default: standard input)"
            )
            added.add_argument(
                "--workspace",
                type=Path,
                default=Path(),
                metavar="DIR",
                help="default: the current folder",
            )
        return added

    init = command("init", "Lay out a workspace of its own.")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument(
        "--profile", default="small", help="small (default), smoke, extended or thesis"
    )
    for option, metavar, purpose in (
        (
            "--corpus",
            "LANG=FILE",
            "text with a sentence on each line; only these languages are run",
        ),
        (
            "--treebank",
            "LANG=PATH",
            "a CoNLL-U file, or a folder of them, to build probing tasks from",
        ),
        ("--set", "PARAM=YAML", "change a param, as in cipher.noise=0.1"),
    ):
        init.add_argument(
            option,
            type=_pair,
            nargs="+",
            action="extend",
            default=[],
            metavar=metavar,
            help=purpose,
        )

    rerun = command("run", "Fetch what is missing, run `dvc repro`, and print the verdicts.")
    rerun.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR")

    encrypt = command("encrypt", "Normalise and encrypt each line.", reads_text=True)
    encrypt.add_argument("--cipher", required=True, help="vigenere, enigma, caesar or substitution")
    encrypt.add_argument(
        "--key", help="default: a random key for each line; for Enigma, its display"
    )
    encrypt.add_argument("--noise", type=float, default=0.0, metavar="P", help="default: 0")
    encrypt.add_argument("--seed", type=_natural, metavar="N", help="default: fresh randomness")

    decipher = command(
        "decipher", "Decipher each line with what the workspace trained.", reads_text=True
    )
    decipher.add_argument("--cipher", required=True)
    decipher.add_argument("--language", required=True)
    decipher.add_argument("--solver", choices=("model", "classical"), default="model")

    annotate = command(
        "annotate", "Print the twelve properties of each line as CSV.", reads_text=True
    )
    annotate.add_argument("--language", required=True)

    probe = command("probe", "Probe one task with a masked language model.")
    probe.add_argument("task", type=Path, metavar="TASK_DIR")
    probe.add_argument(
        "--model",
        default="google-bert/bert-base-multilingual-cased",
        metavar="NAME",
        help="on Hugging Face, or a folder (default: mBERT)",
    )
    probe.add_argument(
        "--layer", type=_natural, metavar="N", help="0 is the embeddings (default: a learned mix)"
    )
    probe.add_argument(
        "--perturb",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="such as TARG or L2",
    )
    probe.add_argument("--protocol", choices=("retrained", "frozen"), default="retrained")
    probe.add_argument("--subword", choices=("last", "first"), default="last")
    probe.add_argument("--linear", action="store_true", help="a linear probe in place of the MLP")
    probe.add_argument("--seed", type=_natural, default=39, metavar="N")
    probe.add_argument("--json", action="store_true", help="print JSON in place of a table")
    return top


def main() -> None:
    arguments = parser().parse_args()
    run(lambda: importlib.import_module(f"{__name__}.{arguments.command}").main(arguments))

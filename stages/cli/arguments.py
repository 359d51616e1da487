"""The options of each subcommand."""

import argparse
from pathlib import Path


def _natural(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (name and value):
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name, value


def _field(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _records(command: argparse.ArgumentParser, *more: str) -> None:
    command.add_argument(
        "--field",
        type=_field,
        metavar="NAME",
        help="where each record of JSON Lines, CSV or TSV has its text: a name, or a column from 1",
    )
    command.add_argument(
        "--format",
        choices=("lines", "jsonl", "csv", "tsv", *more),
        help="default: told from the file's name and first lines",
    )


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
                metavar="DIR",
                help="default: the one that the current folder is in",
            )
            _records(added)
        return added

    init = command("init", "Lay out a workspace of its own.")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument(
        "--profile",
        default="small",
        help="small (default), smoke, extended, thesis, news, gold-trees, task-sample or all-tasks",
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

    _records(init, "prose", "fortune", "passages")

    rerun = command("run", "Fetch what is missing, run `dvc repro`, and print the verdicts.")
    rerun.add_argument("folder", nargs="?", type=Path, metavar="DIR")
    rerun.add_argument(
        "--strict", action="store_true", help="exit 1 if a headline claim is not reproduced"
    )

    rerun.add_argument(
        "--compare", action="store_true", help="end with a comparison to the committed results"
    )

    for each in (init, rerun):
        each.add_argument(
            "--mirror",
            type=Path,
            metavar="DIR",
            help="take each `url` source from DIR/host/path where it is there",
        )

    report = command("report", "Write the report from results/ alone.")
    report.add_argument("folder", nargs="?", type=Path, metavar="DIR")
    report.add_argument("--out", type=Path, metavar="DIR", help="default: the run's report/out")
    report.add_argument("--bundle", action="store_true", help="also archives for arXiv and Zenodo")
    for each in (rerun, report):
        each.add_argument(
            "--study", choices=("cipher", "probing"), help="default: all that the run has"
        )

    verify = command("verify", "Recompute every metric and verdict from the evidence.")
    verify.add_argument("folder", nargs="?", type=Path, metavar="DIR")

    compare = command("compare", "Set runs side by side, and say whether they agree.")
    compare.add_argument(
        "runs",
        nargs="*",
        metavar="RUN",
        help="a folder, a git revision or a DVC experiment (default: HEAD and the working results)",
    )
    compare.add_argument("--json", action="store_true", help="print JSON in place of a table")
    compare.add_argument(
        "--brief", action="store_true", help="only the headline claims and what differs"
    )
    compare.add_argument(
        "--plot",
        type=Path,
        default=Path("compare.svg"),
        metavar="FILE",
        help="for three or more runs: CER against the params that differ (default: compare.svg)",
    )

    clean = command("clean", "Delete kept work that the present results do not draw on.")
    clean.add_argument("folder", nargs="?", type=Path, metavar="DIR")
    clean.add_argument("--all", action="store_true", help="all kept work, unfinished too")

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

    explain = command("explain", "Ask which properties of a sentence explain a system's errors.")
    explain.add_argument("--language", required=True)
    explain.add_argument(
        "--references", type=Path, required=True, metavar="FILE", help="the right text, a line each"
    )
    explain.add_argument(
        "--outputs",
        type=Path,
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE",
        help="the system's text; further files are repeated runs, and give the ceiling",
    )
    explain.add_argument("--metric", choices=("cer", "wer"), default="cer")
    explain.add_argument(
        "--normalise", action="store_true", help="ignore case, accents, digits and punctuation"
    )
    explain.add_argument(
        "--parser", type=Path, metavar="DIR", help="a spaCy or UDPipe model, for another language"
    )
    explain.add_argument(
        "--out", type=Path, metavar="DIR", help="default: explained, or no files with --json"
    )
    explain.add_argument("--json", action="store_true", help="print every number as JSON")
    _records(explain)

    probe = command("probe", "Probe one task, or a folder of them, with a masked language model.")
    probe.add_argument(
        "path",
        type=Path,
        metavar="PATH",
        help="a task's folder, a folder of those, or CoNLL-U with --task",
    )
    probe.add_argument("--task", metavar="NAME", help="to build from a treebank, such as NOUN-Case")
    probe.add_argument(
        "--model",
        metavar="NAME",
        help="on Hugging Face, or a folder (default: the pinned mBERT)",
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

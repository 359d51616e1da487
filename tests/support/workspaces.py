"""Calling the product as a user does."""

import importlib
import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

from stages.cli.arguments import parser
from stages.params.reading import Params, overlay
from stages.records import paths
from stages.records.sentences import read_sentences
from stages.runtime.files import files_under
from stages.runtime.yaml_files import yaml_text

ROOT = Path(__file__).parent.parent.parent
BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


def call(*arguments, program="cipherlens", cwd=None, stdin=""):
    command = [BIN / program, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, input=stdin, env=ENVIRONMENT, capture_output=True, text=True
    )


def succeed(*arguments, **options):
    done = call(*arguments, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout


def refusal(*arguments, **options):
    """The message of a call that must fail cleanly and print no result."""
    done = call(*arguments, **options)
    assert done.returncode != 0 and "Traceback" not in done.stderr and not done.stdout, done
    return done.stderr


def printed(*arguments):
    """What a command prints if this process runs it, which spares a new one its imports."""
    parsed = parser().parse_args(list(map(str, arguments)))
    with redirect_stdout(io.StringIO()) as output:
        importlib.import_module(f"stages.cli.{parsed.command}").main(parsed)
    return output.getvalue()


def dvc(folder, *arguments):
    return succeed(*arguments, program="dvc", cwd=folder)


def new_workspace(folder, *options):
    """With the checkout's data/, so that nothing is downloaded twice."""
    assert (ROOT / "data/receipts").exists(), "the tests need data/: run `make setup`"
    succeed("init", folder, *options)
    shutil.copytree(ROOT / "data", folder / "data")
    return folder


def copy_of(workspace, folder):
    return shutil.copytree(workspace, folder / "copy", ignore=shutil.ignore_patterns("tmp"))


def change_params(folder, changes):
    (folder / "params.yaml").write_text(yaml_text(overlay(Params.load(folder).values, changes)))


def clone_of(workspace, folder):
    """What git would hold of it: no data, no work, no report and no repository."""
    unwanted = shutil.ignore_patterns(
        "data", "work", "out", "cache", "tmp", ".git", ".venv", ".*_cache"
    )
    return shutil.copytree(workspace, folder / "clone", ignore=unwanted)


def append(path, text):
    path.write_text(path.read_text() + text)


def read_json(path):
    return json.loads(path.read_bytes())


def edit_json(path, change):
    change(value := read_json(path))
    path.write_text(json.dumps(value))


def sentences(workspace, language, split, column="text"):
    return read_sentences(workspace / paths.sentences(language, split), column)


def results(folder):
    return {name: path.read_bytes() for name, path in files_under(folder / "results").items()}

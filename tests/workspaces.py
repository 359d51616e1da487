"""Calling the product as a user does."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from stages import params

ROOT = Path(__file__).parent.parent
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
    path = folder / "params.yaml"
    path.write_text(yaml.safe_dump(params.overlay(params.read(path), changes), sort_keys=False))

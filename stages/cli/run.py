"""`cipherlens run`. It runs the workspace's own copy of the code, which is what DVC tracks."""

import os
import signal
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from .inputs import enter


def main(arguments: Namespace) -> None:
    enter(arguments.folder)
    # dvc.yaml calls `python`, which must be this one even if its environment is not activated.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl-C too, and tidies up
    for module in (["stages.fetch"], ["dvc", "repro"], ["claims.table"]):
        if status := subprocess.call(
            [sys.executable, "-m", *module], env=os.environ | {"PATH": path}
        ):
            sys.exit(status if status > 0 else 128 - status)
    print(f"\nThe report: {Path('report/out/report.html').absolute()}")

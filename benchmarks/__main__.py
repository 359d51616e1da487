"""`python -m benchmarks [NAME]`, from the root of a checkout after `make setup`."""

import argparse
import importlib

from . import whole
from .harness import compare

NAMES = ("encrypt", "annotate", "decode", "train", "analyse", "probe")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument(
        "name", nargs="?", choices=(*NAMES, "whole"), help="default: all of them but whole"
    )
    parser.add_argument("--uncompiled", action="store_true", help="leave out torch.compile")
    parser.add_argument("--against", default="HEAD", metavar="REVISION", help="for whole")
    parser.add_argument("--profile", default="small", help="for whole")
    parser.add_argument("--set", nargs="+", default=[], metavar="PARAM=YAML", help="for whole")
    given = parser.parse_args()
    if given.name == "whole":
        whole.main(
            given.against, [f"--profile={given.profile}", *(f"--set={s}" for s in given.set)]
        )
    else:
        for name in [given.name] if given.name else NAMES:
            benchmark = importlib.import_module(f"benchmarks.{name}").BENCHMARK
            if given.uncompiled:
                benchmark.stock.pop("compiled", None)
            compare(name, benchmark)

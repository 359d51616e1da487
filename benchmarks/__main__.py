"""`python -m benchmarks [NAME]`, from the root of a checkout after `make setup`."""

import argparse
import importlib

from .harness import compare

NAMES = ("encrypt", "annotate", "decode", "train", "analyse", "probe")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("name", nargs="?", choices=NAMES, help="default: all of them")
    chosen = parser.parse_args().name
    for name in [chosen] if chosen else NAMES:
        compare(name, importlib.import_module(f"benchmarks.{name}").BENCHMARK)

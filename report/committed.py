"""`python -m report.committed` fails if the PDF, or a figure or table of the manual, is stale.

With `--update` it rewrites those tables, and copies a newly made PDF over a stale one. A PDF's
bytes vary with the TeX that made it, so the two are compared by a stamp of their inputs.
"""

import shutil
import sys
from pathlib import Path

from claims.freshness import is_as_locked, locked_stages
from stages.records import paths
from stages.runtime import errors
from stages.runtime.files import atomic

from .formats.stamp import is_stamped, stamp
from .manual import current_pages

PDF = Path("docs/report.pdf")


def main() -> None:
    now, made = stamp(Path()), paths.REPORT / "report.pdf"
    pages = current_pages(Path())
    if "--update" in sys.argv:
        for path, text in pages.items():
            with atomic(path) as scratch:
                scratch.write_text(text, encoding="utf-8")
            print(f"The tables in {path} are brought up to date.")
        if not is_stamped(PDF, now) and is_stamped(made, now):
            shutil.copyfile(made, PDF)
            print(f"{PDF} is brought up to date.")
        return
    if pages:
        raise errors.UserError(f"a table in {min(pages)} is stale; `make report` writes it again")
    if not is_stamped(PDF, now):
        raise errors.UserError(
            f"{PDF} is stale; `make report` makes it again where TeX is installed"
        )
    stage = locked_stages(Path())["report"]
    for entry in stage["deps"] + stage["outs"]:
        drawn = Path(entry["path"]) in (paths.metrics("analyse"), paths.OVERVIEW)
        if drawn and not is_as_locked(Path(), entry):
            raise errors.UserError(f"{paths.OVERVIEW} is stale; `dvc repro` makes it again")


if __name__ == "__main__":
    errors.run(main)

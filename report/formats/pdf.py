"""Compiling LaTeX, where TeX is installed."""

import shutil
import subprocess
from pathlib import Path

from stages.runtime.errors import UserError

NEEDS = (
    "booktabs.sty",
    "caption.sty",
    "lmodern.sty",
    "microtype.sty",
    "placeins.sty",
    "xcolor.sty",
)


def has_tex() -> bool:
    if not all(map(shutil.which, ("pdflatex", "bibtex", "kpsewhich"))):
        return False
    return subprocess.run(["kpsewhich", *NEEDS], capture_output=True).returncode == 0


def compile_pdf(folder: Path, name: str, cites: bool = True) -> None:
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    # The passes before the last only gather what is referred to.
    draft = [*latex, "-draftmode", name]
    for command in [*([draft, ["bibtex", name], draft] if cites else []), [*latex, name]]:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
        )
        if done.returncode:
            raise UserError(f"{command[0]} failed:\n{(done.stdout + done.stderr)[-1500:]}")
    for suffix in (".aux", ".blg", ".out"):
        (folder / f"{name}{suffix}").unlink(missing_ok=True)

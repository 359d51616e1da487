"""Stage `report`: write report/out, and the README's figure."""

import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib
from nbconvert import LatexExporter, TemplateExporter

from stages import errors
from stages.files import atomic

from . import cipher_figures, cipher_tables, probing_exhibits, record
from .exhibits import STYLE, Exhibit, Plot, save
from .notebook import build
from .results import Results

TEMPLATES = Path(__file__).parent / "templates"
_TEX_PACKAGES = ("adjustbox.sty", "booktabs.sty", "lmodern.sty", "microtype.sty", "placeins.sty")


def exhibits(results: Results) -> dict[str, Exhibit]:
    made = [
        *cipher_figures.figures(results),
        *cipher_tables.tables(results),
        *probing_exhibits.exhibits(results),
    ]
    found = {each.label: each for each in made if isinstance(each, Plot) or each.rows}
    return found | {table.label: table for table in record.tables(results, set(found))}


def compile_pdf(folder: Path) -> None:
    tex = shutil.which("pdflatex") and shutil.which("kpsewhich")
    if not tex or subprocess.run(["kpsewhich", *_TEX_PACKAGES], capture_output=True).returncode:
        print(f"No PDF: it needs pdflatex with {', '.join(_TEX_PACKAGES)}.", file=sys.stderr)
        return
    command = [
        "pdflatex",
        "-interaction=nonstopmode",
        "-halt-on-error",
        "-no-shell-escape",
        "report",
    ]
    for _ in range(2):  # the second pass fills in the references
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if done.returncode:
            raise errors.UserError(f"pdflatex failed:\n{done.stdout[-1500:]}")


def write_report(results: Results, folder: Path) -> None:
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        notebook = build(results, exhibits(results), folder)
    for exporter, suffix in ((TemplateExporter, "html"), (LatexExporter, "tex")):
        ours = exporter(template_file=f"paper.{suffix}.j2", extra_template_paths=[str(TEMPLATES)])
        (folder / f"report.{suffix}").write_text(
            ours.from_notebook_node(notebook)[0], encoding="utf-8"
        )
    compile_pdf(folder)


def main() -> None:
    results = Results(Path())
    with atomic(Path("report/out")) as folder:
        write_report(results, folder)
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        save(cipher_figures.overview(results), Path("results/overview.svg"))

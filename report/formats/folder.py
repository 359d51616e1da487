"""Writing the report into a folder, so that a failure keeps the report that was there."""

import sys
import tempfile
from pathlib import Path

from stages.records import paths
from stages.records.run import Run
from stages.runtime.errors import UserError
from stages.runtime.files import files_under

from ..exhibits.subject import Subject
from .document import render
from .notebook import notebook
from .pdf import NEEDS, compile_pdf, has_tex

LISTING = ".written"  # the files that the last report put into the folder
PAGE, NEW_PAGE = "report.html", "report.new.html"


def written(folder: Path) -> list[str]:
    names = (folder / LISTING).read_text().splitlines() if (folder / LISTING).exists() else []
    return [name for name in names if not Path(name).is_absolute() and ".." not in name]


def _make(files: dict[str, bytes], scratch: Path, folder: Path) -> None:
    page_is_whole = False
    try:
        for name, content in ({PAGE: b""} | files).items():  # the page first
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(content)
            page_is_whole = True
        if has_tex():
            compile_pdf(scratch, "report")
        else:
            print(
                f"No PDF: it needs pdflatex and bibtex, with {', '.join(NEEDS)}.", file=sys.stderr
            )
    except (UserError, OSError) as error:
        if not page_is_whole:
            raise
        earlier = (folder / PAGE).exists()
        page = (scratch / PAGE).replace(folder / (NEW_PAGE if earlier else PAGE))
        kept = "The previous report is kept, and the" if earlier else "The"
        raise UserError(f"{error}\n{kept} new HTML is {page}.") from None


def write_report(run: Run, folder: Path) -> None:
    """Files in the folder that no report wrote are neither replaced nor deleted."""
    subject = Subject(run)
    files = render(subject) | {"report.ipynb": notebook(subject, folder)}
    folder.mkdir(parents=True, exist_ok=True)
    earlier = written(folder)
    if not folder.resolve().is_relative_to((run.root / paths.REPORT).resolve()):
        for name in {*files, "report.pdf"} - {*earlier, PAGE}:
            if (folder / name).exists():
                raise UserError(f"{folder / name} is not from a report; name another folder")
    with tempfile.TemporaryDirectory(prefix=".", suffix=".partial", dir=folder) as name:
        _make(files, scratch := Path(name), folder)
        made = files_under(scratch)
        (scratch / LISTING).write_text("\n".join(made) + "\n")
        for each in [*made, LISTING]:
            (folder / each).parent.mkdir(exist_ok=True)
            (scratch / each).replace(folder / each)
    for each in {*earlier, NEW_PAGE} - set(made):
        (folder / each).unlink(missing_ok=True)

"""Two archives: LaTeX sources that compile alone, for arXiv, and the whole run, for Zenodo."""

import hashlib
import io
import tarfile
import tempfile
import zipfile
from pathlib import Path

from stages.cli.workspaces import PIPELINE, is_workspace
from stages.records import paths
from stages.records.reference import reference_files
from stages.records.run import Run
from stages.runtime.files import atomic, files_under
from stages.runtime.yaml_files import read_yaml, yaml_text

from ..exhibits.subject import Subject
from .document import artefact_appendix
from .folder import written
from .notebook import notebook
from .pdf import compile_pdf, has_tex

# What the archive takes from the run's folder, where that has it: no corpus, and no model.
_FOLDERS = ("results", "stages", "claims", "report", "profiles", "docs")
_FILES = [
    paths.PARAMS,
    paths.GRAPH,
    paths.DVC_LOCK,
    paths.DATA_POINTER,
    paths.PINS,
    paths.REFERENCE,
]
_FILES += map(Path, ("README.md", "LICENSE", "Makefile", "pyproject.toml", "pytest.ini"))
_FILES += map(
    Path, (".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitattributes", ".gitignore")
)


def _for_arxiv(report: dict[str, bytes], path: Path) -> None:
    with atomic(path) as scratch, tarfile.open(scratch, "w:gz") as archive:
        for name, content in report.items():
            if Path(name).suffix in (".tex", ".bib", ".bbl", ".pdf") and name != "report.pdf":
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))


def _citation(subject: Subject) -> bytes:
    citation = read_yaml(PIPELINE / "CITATION.cff") | {"title": subject.title}
    citation |= {"authors": [{"name": name} for name in subject.settings.authors]}
    citation |= {"version": subject.release}
    if subject.settings.repository:
        citation["repository-code"] = subject.settings.repository
    return yaml_text(citation).encode()


def _appendix(subject: Subject) -> dict[str, bytes]:
    files = {"artefact-appendix.tex": artefact_appendix(subject)}
    if has_tex():
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "appendix.tex").write_bytes(files["artefact-appendix.tex"])
            compile_pdf(Path(scratch), "appendix", cites=False)
            files["artefact-appendix.pdf"] = Path(scratch, "appendix.pdf").read_bytes()
    return files


def _for_zenodo(subject: Subject, report: dict[str, bytes], path: Path) -> None:
    root = subject.run.root
    folders = _FOLDERS if is_workspace(root) else _FOLDERS[:1]
    names = [Path(folder, name) for folder in folders for name in files_under(root / folder)]
    names += [path.relative_to(root) for path in reference_files(root)]
    files = {
        name.as_posix(): (root / name).read_bytes()
        for name in [*_FILES, *names]
        if (root / name).is_file() and not name.is_relative_to(paths.REPORT)
    }
    report = report | {"report.ipynb": notebook(subject, root / paths.REPORT)}
    files |= {f"{paths.REPORT}/{name}": content for name, content in report.items()}
    files |= {"CITATION.cff": _citation(subject), **_appendix(subject)}
    sums = [f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files)]
    with atomic(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | {"SHA256SUMS": "".join(sums).encode()}).items():
            archive.writestr(name, content)


def write_bundle(run: Run, folder: Path) -> list[Path]:
    """Beside the report that is in `folder`."""
    report = {
        name: (folder / name).read_bytes() for name in written(folder) if name != "report.log"
    }
    _for_arxiv(report, folder / "arxiv.tar.gz")
    _for_zenodo(Subject(run), report, folder / "zenodo.zip")
    return [folder / "arxiv.tar.gz", folder / "zenodo.zip"]

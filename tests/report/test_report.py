import errno
import hashlib
import html
import re
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

from claims.judge import CLAIMS
from report.formats import folder as writing
from report.formats.markup import Renderer
from report.formats.pdf import compile_pdf, has_tex
from report.formats.stamp import is_stamped, stamp
from stages.records.run import load
from stages.runtime.errors import UserError
from tests.support.workspaces import (
    ROOT,
    append,
    change_params,
    clone_of,
    edit_json,
    read_json,
    succeed,
)

HOSTILE = r"<script>alert(1)</script> \input{x} 5% & a_b [x](y) *z* $#~^ ``q'' Ωμέγα ħ 🙂"
REPOSITORY = "https://example.org/a_b/c%20d"

needs_tex = pytest.mark.skipif(not has_tex(), reason="needs TeX")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """The report and archives of the committed results, from a clone with no data or work."""
    clone = clone_of(ROOT, tmp_path_factory.mktemp("report"))
    succeed("report", "--bundle", cwd=clone)
    return clone / "report/out"


@pytest.fixture(scope="module")
def doctored(smoke, tmp_path_factory):
    """The smoke report, judged, with Enigma's last CER set to 0.321 and hostile text."""

    def change(metrics):
        for cell in metrics["cells"]:
            if (cell["cipher"], cell["checkpoint"]) == ("enigma", 3):
                cell["cer"] = {"value": 0.321, "low": 0.3, "high": 0.4}

    clone = clone_of(smoke, tmp_path_factory.mktemp("doctored"))
    front = {"title": HOSTILE, "authors": [HOSTILE], "repository": REPOSITORY}
    change_params(clone, {"claims": {"judge": True}, "report": front})
    edit_json(clone / "results/analyse.json", change)
    decoded = clone / "results/decode.json"
    edit_json(decoded, lambda runs: runs["main-vigenere-en-39"]["sample"].update(output=HOSTILE))
    writing.write_report(load(clone), clone / "out")
    return clone / "out"


def test_a_changed_metric_changes_the_number_and_the_verdict_in_both_formats(doctored, smoke):
    page, article = (doctored / "report.html").read_text(), (doctored / "report.tex").read_text()
    assert "en 0.321" in page and "en 0.321" not in (smoke / "report/out/report.html").read_text()
    assert 'Enigma is not learned:</em> <strong class="verdict not-reproduced">✗' in page
    assert r"\newcommand{\clLastCerEnigmaDe}{0.321}" in (doctored / "numbers.tex").read_text()
    assert r"Enigma is not learned:} \clVerdict{not-reproduced}" in article
    assert r"\clLastCerEnigmaDe{}" in article


def test_text_from_params_and_models_stays_text(doctored):
    page = (doctored / "report.html").read_text()
    assert page.count(html.escape(HOSTILE)) >= 4 and "<script" not in page
    for name in ("report.tex", "tables/tab-samples.tex"):
        source = (doctored / name).read_text()
        assert r"\textbackslash{}input\{x\} 5\% \& a\_b" in source and r"\input{x}" not in source


@pytest.mark.parametrize(
    "value", ["# a", "- a", "1. a", "a\n\nb", "&amp;", "<b>", "`a`", "    a", "a  \nb", "\\", "---"]
)
def test_no_text_becomes_markup(value):
    assert html.unescape(Renderer("html", {}).inline(value)).split() == value.split()
    assert "<" not in Renderer("html", {}).inline(value)


def test_the_page_stands_alone_and_states_its_settings(out, doctored):
    for folder in (out, doctored):
        page = (folder / "report.html").read_text()
        assert all(source.startswith("data:") for source in re.findall(r'src="([^"]*)', page))
        for target in re.findall(r'href="([^"]*)', page):
            inner = target.startswith("#") and f'id="{target[1:]}"' in page
            assert inner or (target.startswith(REPOSITORY) and folder == doctored)
        assert "key length 3" in page and "cipherlens 0." in page
    assert f"{REPOSITORY}/blob/HEAD/claims/cipher_criteria.py" in page


def test_each_claim_has_its_exhibit_and_each_figure_its_macro(out):
    page, numbers = (out / "report.html").read_text(), (out / "numbers.tex").read_text()
    for claim in CLAIMS:
        assert f'id="{claim.exhibit.format(language="en", cipher="vigenere")}"' in page
    last = read_json(ROOT / "results/decode.json")["main-vigenere-cs-39"]["last_cer"]
    assert rf"\newcommand{{\clLastCerVigenereCs}}{{{last:.3f}}}" in numbers
    assert r"\newcommand{\clBestRTwoVigenereDePublished}{0.152}" in numbers


def faults(log):
    pattern = r".*(?:Overfull|too large|undefined|multiply defined|Missing character).*"
    found = re.findall(pattern, log.read_text(errors="replace"))
    return [line for line in found if "Font shape" not in line]


@needs_tex
def test_the_pdf_has_no_undefined_reference_and_stays_inside_its_margins(out, doctored):
    for folder in (out, doctored):
        assert (folder / "report.pdf").stat().st_size > 100_000
        assert not faults(folder / "report.log")


@needs_tex
def test_the_pdfs_stamp_moves_with_the_results(out, tmp_path):
    assert is_stamped(out / "report.pdf", stamp(ROOT))
    append((clone := clone_of(ROOT, tmp_path)) / "results/cer.csv", "1,0,a\n")
    assert not is_stamped(out / "report.pdf", stamp(clone))


@needs_tex
@pytest.mark.parametrize(
    "paper", ["[sigconf,nonacm,balance=false]{acmart}", "[conference]{IEEEtran}"]
)
def test_every_table_and_figure_fits_a_two_column_paper(paper, out, tmp_path):
    import pdfplumber

    needed = ["kpsewhich", "acmart.cls", "IEEEtran.cls", "ptmr7t.tfm"]
    if subprocess.run(needed, capture_output=True).returncode:
        pytest.skip("needs texlive-publishers and texlive-fonts-recommended")
    folder = shutil.copytree(out, tmp_path / "paper")
    exhibits = sorted(path.relative_to(folder) for path in folder.glob("*/*.tex"))
    body = "".join(f"Text.\\input{{{path}}}\\clearpage\n" for path in exhibits)
    (folder / "paper.tex").write_text(
        f"\\documentclass{paper}\n\\usepackage[T1]{{fontenc}}\n"
        "\\usepackage{lmodern,booktabs,array,graphicx}\n"
        f"\\title{{Exhibits}}\n\\begin{{document}}\n\\maketitle\n{body}\\end{{document}}\n"
    )
    for _ in range(2):
        compile_pdf(folder, "paper", cites=False)
    assert len(exhibits) > 30
    assert not [line for line in faults(folder / "paper.log") if "eference" not in line]
    with pdfplumber.open(folder / "paper.pdf") as pdf:
        # A glyph's size is its height, which for turned text is the width of its box.
        sizes = [c["height" if c["upright"] else "width"] for page in pdf.pages for c in page.chars]
    assert min(sizes) >= 6.97  # TeX's 7 points


@needs_tex
def test_the_sources_for_arxiv_compile_alone(out, tmp_path):
    with tarfile.open(out / "arxiv.tar.gz") as archive:
        assert "report.pdf" not in archive.getnames()
        subprocess.run(["tar", "-xf", archive.name], cwd=tmp_path, check=True)
    for _ in range(2):  # arXiv does not run BibTeX
        subprocess.run(["pdflatex", "-halt-on-error", "report"], cwd=tmp_path, check=True)
    assert not faults(tmp_path / "report.log")


def test_the_archive_for_zenodo_is_a_whole_run_with_its_checksums(out, tmp_path):
    zipfile.ZipFile(out / "zenodo.zip").extractall(tmp_path)
    sums = dict(
        line.split("  ")[::-1] for line in (tmp_path / "SHA256SUMS").read_text().splitlines()
    )
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "SHA256SUMS"]
    assert sums == {
        path.relative_to(tmp_path).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
    }
    assert "What Transformers take" in (tmp_path / "CITATION.cff").read_text()
    assert "passed" in succeed("claims", program="pytest", cwd=tmp_path)
    if has_tex():
        import pdfplumber

        with pdfplumber.open(tmp_path / "artefact-appendix.pdf") as appendix:
            assert len(appendix.pages) == 2
            assert not re.search(
                r"reproduced\.\w", "".join(p.extract_text() for p in appendix.pages)
            )


def test_the_notebook_runs(out):
    succeed(
        "nbconvert",
        "--execute",
        "--to",
        "html",
        "--output",
        "ran",
        out / "report.ipynb",
        program="jupyter",
    )
    page = (out / "ran.html").read_text()
    assert "vigenere-cer-drop" in page and "gpt2_perplexity" in page and "image/png" in page


def test_a_failure_keeps_the_previous_report_and_the_new_page(smoke, tmp_path, monkeypatch):
    def snapshot():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def fail(*_):
        raise UserError("pdflatex failed")

    def fill_the_disk(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    files = {"report.html": b"old", "figures/a.svg": b"old"}
    monkeypatch.setattr(writing, "render", lambda _: dict(files))
    monkeypatch.setattr(writing, "has_tex", lambda: False)
    (tmp_path / "mine.tex").write_text("the user's own")
    writing.write_report(run := load(smoke), tmp_path)
    before, files = snapshot(), {"report.html": b"new"}
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        writing.write_report(run, tmp_path)
    assert snapshot() == before
    with monkeypatch.context() as patch, pytest.raises(UserError, match="previous report is kept"):
        patch.setattr(writing, "has_tex", lambda: True)
        patch.setattr(writing, "compile_pdf", fail)
        writing.write_report(run, tmp_path)
    assert snapshot() == before | {tmp_path / "report.new.html": b"new"}

    writing.write_report(run, tmp_path)
    assert {path.name for path in snapshot()} == {
        "report.html",
        "report.ipynb",
        "mine.tex",
        ".written",
    }
    files["mine.tex"] = b"ours"
    with pytest.raises(UserError, match=r"mine\.tex is not from a report"):
        writing.write_report(run, tmp_path)

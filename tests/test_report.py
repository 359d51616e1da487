import html
import re
import shutil

import pandas as pd
import pytest
import yaml

from claims.judge import CLAIMS, judge_all
from report.main import write_report
from report.markup import Renderer
from report.verdicts import EVIDENCE
from report.results import Results
from stages.runtime.files import read_json, write_json

from .workspaces import change_params, copy_of

HOSTILE = r"<script>alert(1)</script> \input{x} 5% & a_b [x](y) *z* $#~^ ``q'' Ωμέγα ħ 🙂"


@pytest.fixture(scope="module")
def doctored(smoke, tmp_path_factory):
    """The smoke report, judged, with Enigma's last CER set to 0.321 and hostile corpus text."""
    workspace = copy_of(smoke, tmp_path_factory.mktemp("report"))
    change_params(workspace, {"claims": {"judge": True}})
    assert {claim["id"]: claim["verdict"] for claim in judge_all(workspace)["claims"]}[
        "enigma-not-learned"
    ] == "reproduced"
    metrics = read_json(workspace / "results/analyse.json")
    for cell in metrics["cells"]:
        if (cell["cipher"], cell["checkpoint"]) == ("enigma", 3):
            cell["cer"]["value"] = 0.321
    write_json(workspace / "results/analyse.json", metrics)
    write_json(workspace / "results/claims.json", judge_all(workspace))
    path = workspace / "work/prepare/en/evaluation.parquet"
    pd.read_parquet(path).assign(original=HOSTILE).to_parquet(path)
    write_report(Results(workspace), workspace / "out")
    return workspace / "out"


def test_a_changed_metric_changes_the_number_and_the_verdict_in_both_formats(doctored, smoke):
    measured = "en 0.321; de 0.321; cs 0.321"
    page, article = (doctored / "report.html").read_text(), (doctored / "report.tex").read_text()
    assert measured in page and measured not in (smoke / "report/out/report.html").read_text()
    assert "Enigma is not learned:</em> <strong>not reproduced" in page
    assert (
        rf"\newcommand{{\clEnigmaNotLearned}}{{{measured}}}"
        in (doctored / "numbers.tex").read_text()
    )
    assert (
        r"Enigma is not learned:} \textbf{not reproduced}" in article
        and r"\clEnigmaNotLearned{}" in article
    )


def test_a_param_that_is_left_out_is_reported_at_its_default(smoke, tmp_path):
    workspace = copy_of(smoke, tmp_path)
    values = Results(workspace).params
    values["cipher"], values["probe"]["classifier"] = {}, {}
    (workspace / "params.yaml").write_text(yaml.safe_dump(values))
    write_report(Results(workspace), workspace / "out")
    numbers = (workspace / "out/numbers.tex").read_text()
    assert r"{\clNoise}{0.15}" in numbers and r"{\clProbeSeeds}{10}" in numbers


def test_corpus_text_stays_text(doctored):
    page, table = (
        (doctored / "report.html").read_text(),
        (doctored / "tables/tab-samples.tex").read_text(),
    )
    assert html.escape(HOSTILE) in page and "<script" not in page
    assert r"\textbackslash{}input\{x\} 5\% \& a\_b" in table and r"\input{x}" not in table


@pytest.mark.parametrize(
    "value", ["# a", "- a", "1. a", "a\n\nb", "&amp;", "<b>", "`a`", "    a", "a  \nb", "\\", "---"]
)
def test_no_text_becomes_markup(value):
    assert html.unescape(Renderer("html", {}).inline(value)).split() == value.split()
    assert "<" not in Renderer("html", {}).inline(value)


def test_the_page_needs_no_network_and_its_links_lead_somewhere(smoke):
    page = (smoke / "report/out/report.html").read_text()
    assert all(source.startswith("data:") for source in re.findall(r'src="([^"]*)', page))
    for target in re.findall(r'href="([^"]*)', page):
        assert (
            f'id="{target[1:]}"' in page
            if target.startswith("#")
            else (smoke / "report/out" / target).exists()
        )
    assert set(EVIDENCE) == {claim.id for claim in CLAIMS}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_the_pdf_has_no_undefined_reference_and_stays_inside_its_margins(doctored):
    assert (doctored / "report.pdf").stat().st_size > 100_000
    assert not re.findall(
        r".*(?:Overfull|undefined|multiply defined).*",
        (doctored / "report.log").read_text(errors="replace"),
    )

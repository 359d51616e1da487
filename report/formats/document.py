"""Filling the chapters into one notebook, from which nbconvert renders both HTML and LaTeX."""

import re
from collections import Counter
from typing import Any

from nbconvert import LatexExporter, TemplateExporter
from nbformat import v4
from pybtex.database import parse_string
from pybtex.style.formatting.unsrt import Style

from claims.judge import CLAIMS
from claims.key_figures import claim_figures

from ..exhibits.gallery import exhibits
from ..exhibits.parts import styled
from ..exhibits.subject import Subject
from ..exhibits.wording import listed
from .chapters import CHAPTERS, environment
from .markup import Renderer
from .numbers import Numbers
from .stamp import stamp

TEMPLATES = CHAPTERS.with_name("templates")
_PLACE = re.compile(r"^<exhibit (\S+)>$", re.MULTILINE)


def _numbers(subject: Subject) -> Numbers:
    numbers = Numbers()
    for figure in [*subject.figures.values(), *claim_figures(subject.run)]:
        numbers.add(figure)
    for claim in CLAIMS:
        numbers(claim.id, subject.verdicts[claim.id].measured)
        numbers(f"verdict {claim.id}", subject.verdicts[claim.id].verdict)
    return numbers


def _works(bibliography: str, body: str) -> dict[str, str]:
    """The HTML of each work that is cited, in the order in which BibTeX will number them."""
    cited = list(dict.fromkeys(re.findall(r"\(cite:(\w+)\)", body)))
    entries = Style().format_bibliography(parse_string(bibliography, "bibtex"), cited)
    return {entry.key: entry.text.render_as("html") for entry in entries}


def export(template: str, cells: list[dict[str, str]], front: dict[str, Any]) -> bytes:
    """Each cell has what to show in each format."""
    outputs = [[v4.new_output("display_data", shows)] for shows in cells]
    made = [v4.new_code_cell(id=f"part-{at}", outputs=each) for at, each in enumerate(outputs)]
    exporter = LatexExporter if template.endswith(".tex.j2") else TemplateExporter
    ours = exporter(template_file=template, extra_template_paths=[str(TEMPLATES)])
    whole = v4.new_notebook(cells=made, metadata={"cipherlens": front})
    return ours.from_notebook_node(whole)[0].encode()


def front_matter(subject: Subject, renderer: Renderer) -> dict[str, str]:
    return {
        "title": renderer.inline(subject.title),
        "authors": renderer.inline(listed(subject.settings.authors)),
        "origin": renderer.inline(
            f"Made by cipherlens {subject.release}, profile {subject.profile}"
        ),
    }


def artefact_appendix(subject: Subject) -> bytes:
    """The LaTeX of a document of its own, which conferences ask for beside an artefact."""
    source, latex = (
        environment(subject, {}, Numbers()).get_template("artefact.md"),
        Renderer("latex", {}),
    )
    cells = [{"text/latex": latex.prose(source.render())}]
    return export("artefact.tex.j2", cells, front_matter(subject, latex))


def render(subject: Subject) -> dict[str, bytes]:
    """The report's files, by name."""
    numbers, bibliography = _numbers(subject), (CHAPTERS / "references.bib").read_bytes()
    with styled():
        shown = exhibits(subject)
        chapters = environment(subject, shown, numbers)
        abstract, body = (chapters.get_template(f"{p}.md").render() for p in ("abstract", "report"))
        parts = _PLACE.split(body)  # prose and labels in turn
        works = _works(bibliography.decode(), abstract + body)
        labels, counts = {key: f"[{at}]" for at, key in enumerate(works, 1)}, Counter[str]()
        for label in parts[1::2]:
            counts[shown[label].kind] += 1
            labels[label] = f"{shown[label].kind} {counts[shown[label].kind]}"
        html, latex = Renderer("html", labels, works), Renderer("latex", labels)

        files, cells = {"references.bib": bibliography}, []
        for at, part in enumerate(parts):
            if at % 2:
                files |= shown[part].files(latex)
                page, source = shown[part].html(labels[part], html), shown[part].tex_file
                cells.append({"text/html": page, "text/latex": f"\\input{{{source}}}\n"})
            else:
                cells.append({"text/html": html.prose(part), "text/latex": latex.prose(part)})
    files["numbers.tex"] = numbers.latex().encode()
    for suffix, renderer in (("html", html), ("tex", latex)):
        front = {"abstract": renderer.prose(abstract)}
        front |= {"stamp": stamp(subject.run.root), **front_matter(subject, renderer)}
        files[f"report.{suffix}"] = export(f"paper.{suffix}.j2", cells, front)
    return files

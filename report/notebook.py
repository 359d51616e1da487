"""Filling the chapters from the results, into the one notebook that both formats are made from."""

import re
import string
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2
import nbformat
import yaml
from nbformat import v4

from .exhibits import Exhibit
from .markup import Markdown, Renderer, link, tex, text
from .results import Results, best_r2, name, shown

CHAPTERS = Path(__file__).parent / "chapters"
_DIGITS = {digit: unicodedata.name(digit).split()[1].title() for digit in string.digits}
_PLACE = re.compile(r"^<exhibit (\S+)>$", re.MULTILINE)


class Numbers:
    """Every number that the prose quotes, for numbers.tex."""

    def __init__(self) -> None:
        self.macros: dict[str, str] = {}

    def __call__(self, label: str, value: Any, digits: int = 2) -> Markdown:
        words = re.findall("[a-z]+|[0-9]", label.lower())
        macro = "cl" + "".join(_DIGITS.get(word, word.title()) for word in words)
        said = (
            value
            if isinstance(value, str)
            else f"{value:,}"
            if isinstance(value, int)
            else shown(value, digits)
        )
        if self.macros.setdefault(macro, said) != said:
            raise ValueError(f"the chapters give two numbers the label {label!r}")
        return link(said, f"number:{macro}")

    def span(self, label: str, values: list[float | None], digits: int = 2) -> Markdown:
        """From the least to the greatest of the values that are defined."""
        defined = [value for value in values if value is not None]
        low, high = (shown(end(defined, default=None), digits) for end in (min, max))
        return self(label, low if low == high else f"{low} to {high}")

    def latex(self) -> str:
        return "".join(
            f"\\newcommand{{\\{macro}}}{{{tex(said)}}}\n" for macro, said in self.macros.items()
        )


def _fill(results: Results, exhibits: dict[str, Exhibit], numbers: Numbers) -> tuple[str, str]:
    """The abstract and the body as Markdown, with a line in the place of each exhibit."""

    def finding(claim_id: str) -> Markdown:
        claim = results.claims[claim_id]
        opening = f"*{text(claim['statement'].rstrip('.'))}:* **{claim['verdict']}**"
        if claim["measured"] == "not run":
            return Markdown(f"{opening} ({text(claim['reason'])}).")
        reason = f"; {text(claim['reason'])}" * bool(claim["reason"])
        return Markdown(f"{opening}{reason}. Measured: {numbers(claim_id, claim['measured'])}.")

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(CHAPTERS),
        undefined=jinja2.StrictUndefined,
        finalize=text,
        trim_blocks=True,
    )
    environment.filters |= {"name": name, "best_r2": best_r2}
    environment.globals |= {
        "r": results,
        "n": numbers,
        "span": numbers.span,
        "finding": finding,
        "exhibits": exhibits,
        "show": lambda label: Markdown(f"\n<exhibit {label}>\n"),
        "ref": lambda label: link("", f"#{label}"),
    }
    abstract, body = (
        environment.get_template(f"{part}.md").render() for part in ("abstract", "report")
    )
    return abstract, body


def build(results: Results, exhibits: dict[str, Exhibit], folder: Path) -> nbformat.NotebookNode:
    """Also writes numbers.tex and each exhibit's own files into `folder`."""
    numbers, works = Numbers(), yaml.safe_load((CHAPTERS / "references.yaml").read_bytes())
    abstract, body = _fill(results, exhibits, numbers)
    parts = _PLACE.split(body)  # prose and labels in turn
    labels, counts = {key: f"[{at}]" for at, key in enumerate(works, 1)}, Counter[str]()
    for label in parts[1::2]:
        counts[exhibits[label].kind] += 1
        labels[label] = f"{exhibits[label].kind} {counts[exhibits[label].kind]}"
    html, latex = Renderer("html", labels), Renderer("latex", labels)

    for kind in ("figures", "tables"):
        (folder / kind).mkdir(parents=True)
    cells = []
    for at, part in enumerate(parts):
        if at % 2:
            shows = exhibits[part].write(folder, labels[part], html, latex)
        else:
            shows = {"text/html": html.prose(part), "text/latex": latex.prose(part)}
        cells.append(
            v4.new_code_cell(id=f"part-{at}", outputs=[v4.new_output("display_data", shows)])
        )
    (folder / "numbers.tex").write_text(numbers.latex(), encoding="utf-8")
    front = {
        form: {
            "abstract": renderer.prose(abstract),
            "profile": renderer.inline(results.params["profile"]),
            "works": [(key, renderer.inline(Markdown(work))) for key, work in works.items()],
        }
        for form, renderer in (("html", html), ("latex", latex))
    }
    title = "What Transformers take from language: a replication of two studies"
    return v4.new_notebook(cells=cells, metadata={"title": title, "cipherlens": front})

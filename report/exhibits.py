"""Figures and tables, and the files that they are written to."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure

from .markup import Renderer

WIDTH = 6.5  # inches, the article's text width, so that type is set at its true size
# Okabe and Ito's palette, which readers with any colour vision tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")

STYLE = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "figure.constrained_layout.use": True,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "svg.hashsalt": "cipherlens",  # the same figure gives the same file
    "text.parse_math": False,
}


def canvas(height: float) -> Figure:
    return Figure((WIDTH, height))


def save(figure: Figure, path: Path) -> None:
    figure.savefig(path, metadata={"CreationDate" if path.suffix == ".pdf" else "Date": None})


@dataclass(frozen=True)
class Plot:
    label: str
    caption: str
    figure: Figure

    kind = "Figure"

    def write(self, folder: Path, title: str, html: Renderer, latex: Renderer) -> dict[str, str]:
        """Write its own files, and give what each format shows in its place."""
        path = folder / "figures" / f"{self.label}.svg"
        save(self.figure, path)
        save(self.figure, path.with_suffix(".pdf"))
        image = base64.b64encode(path.read_bytes()).decode()
        return {
            "text/html": f'<figure id="{self.label}"><div class="wide"><img alt="{title}" '
            f'src="data:image/svg+xml;base64,{image}"></div>'
            f"<figcaption><b>{title}.</b> {html.inline(self.caption)}</figcaption></figure>",
            "text/latex": "\\begin{figure}[!htbp]\n\\centering\n"
            f"\\includegraphics[width=\\linewidth]{{figures/{self.label}.pdf}}\n"
            f"\\caption{{{latex.inline(self.caption)}}}\\label{{{self.label}}}\n\\end{{figure}}\n",
        }


@dataclass(frozen=True)
class Table:
    label: str
    caption: str
    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    # Shares of the width, for columns of prose. Without them, all but `words` columns are numbers.
    widths: Sequence[float] = field(default_factory=tuple)
    words: int = 1

    kind = "Table"

    def _latex(self, latex: Renderer) -> str:
        def line(cells: Sequence[object]) -> str:
            return " & ".join(map(latex.inline, cells)) + " \\\\\n"

        columns = "".join(f"P{{{width}}}" for width in self.widths)
        columns = columns or ("l" * self.words).ljust(len(self.header), "r")
        head = f"\\toprule\n{line(self.header)}\\midrule\n"
        body = ("\\addlinespace\n" if self.widths else "").join(map(line, self.rows))
        caption = f"\\caption{{{latex.inline(self.caption)}}}\\label{{{self.label}}}"
        if self.widths:  # prose may run over pages
            return (
                f"\\FloatBarrier\n{{\\footnotesize\n\\begin{{longtable}}{{{columns}}}\n"
                f"{caption}\\\\\n"
                f"{head}\\endfirsthead\n{head}\\endhead\n{body}\\bottomrule\n\\end{{longtable}}}}\n"
            )
        return (
            f"\\begin{{table}}[!htbp]\n\\centering\\footnotesize\n{caption}\n"
            "\\adjustbox{max width=\\linewidth, max totalheight=0.85\\textheight}{"
            f"\\begin{{tabular}}{{{columns}}}\n{head}{body}\\bottomrule\n\\end{{tabular}}}}\n"
            "\\end{table}\n"
        )

    def write(self, folder: Path, title: str, html: Renderer, latex: Renderer) -> dict[str, str]:
        def line(cells: Sequence[object], tag: str) -> str:
            kinds = [
                "" if self.widths or at < self.words else ' class="number"'
                for at in range(len(cells))
            ]
            inner = (
                f"<{tag}{kind}>{html.inline(cell)}</{tag}>"
                for kind, cell in zip(kinds, cells, strict=True)
            )
            return f"<tr>{''.join(inner)}</tr>\n"

        (folder / "tables" / f"{self.label}.tex").write_text(self._latex(latex), encoding="utf-8")
        columns = "".join(f'<col style="width:{width:.0%}">' for width in self.widths)
        return {
            "text/html": f'<figure id="{self.label}"><figcaption><b>{title}.</b> '
            f'{html.inline(self.caption)}</figcaption><div class="wide"><table>{columns}'
            f"<thead>{line(self.header, 'th')}</thead>"
            f"<tbody>{''.join(line(row, 'td') for row in self.rows)}</tbody>"
            "</table></div></figure>",
            "text/latex": f"\\input{{tables/{self.label}}}\n",
        }


Exhibit = Plot | Table

"""What a figure and a table are, and how each is set in HTML and in LaTeX.

Each is a file of LaTeX that fits a paper of one or two columns, with no type below 7 points.
"""

import base64
import io
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from ..formats.markup import Renderer

# Inches: the text of the report, which is narrower than that of two-column papers, and one column.
WIDE, NARROW = 6.5, 3.3
# Okabe and Ito's palette, which readers with any colour vision tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
PUBLISHED: dict[str, Any] = {"marker": "*", "ls": "", "color": "black", "ms": 7, "zorder": 4}

_STYLE: Any = {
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
_LINES_ON_A_PAGE = 54  # of a table's 8-point type, leaving room for its caption
_CHARACTERS_ON_A_LINE = 112


def styled() -> AbstractContextManager[None]:
    """Figures are made and saved within it, whatever settings the user's matplotlib has."""
    return matplotlib.rc_context(dict(matplotlib.rcParamsDefault) | _STYLE)


def canvas(height: float, width: float = WIDE) -> Figure:
    return Figure((width, min(height, 8)))


def image(figure: Figure, format: str) -> bytes:
    file = io.BytesIO()
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(format)
    figure.savefig(file, format=format, metadata=undated)
    figure.set_layout_engine("none")  # laid out once, for all formats
    return file.getvalue()


@dataclass(frozen=True)
class Plot:
    label: str
    caption: str
    figure: Figure

    kind = "Figure"

    @property
    def tex_file(self) -> str:
        return f"figures/{self.label}.tex"

    @cached_property
    def _svg(self) -> bytes:
        return image(self.figure, "svg")

    def files(self, latex: Renderer) -> dict[str, bytes]:
        stem, wide = f"figures/{self.label}", self.figure.get_figwidth() > NARROW
        float_, size = ("figure*", "[width=\\linewidth]") if wide else ("figure", "")
        source = (
            f"\\begin{{{float_}}}\n\\centering\n\\includegraphics{size}{{{stem}.pdf}}\n"
            f"\\caption{{{latex.inline(self.caption)}}}\\label{{{self.label}}}\n\\end{{{float_}}}\n"
        )
        pictures = {f"{stem}.svg": self._svg, f"{stem}.pdf": image(self.figure, "pdf")}
        return pictures | {self.tex_file: source.encode()}

    def html(self, title: str, html: Renderer) -> str:
        kind = "wide" if self.figure.get_figwidth() > NARROW else "narrow"
        return (
            f'<figure id="{self.label}"><div class="{kind}"><img alt="{title}" '
            f'src="data:image/svg+xml;base64,{base64.b64encode(self._svg).decode()}"></div>'
            f"<figcaption><b>{title}.</b> {html.inline(self.caption)}</figcaption></figure>"
        )


@dataclass(frozen=True)
class Table:
    label: str
    caption: str
    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    # Shares of the width, for columns of prose. Without them, all but `words` columns are numbers.
    widths: Sequence[float] = ()
    words: int = 1

    kind = "Table"

    @property
    def tex_file(self) -> str:
        return f"tables/{self.label}.tex"

    def _shares(self, plain: Renderer) -> Sequence[float]:
        """Numbers too many for one line of the page are set as prose is, so that they wrap."""
        if self.widths:
            return self.widths
        columns = zip(self.header, *self.rows, strict=True)
        sizes = [2.5 + max(len(plain.inline(cell)) for cell in column) for column in columns]
        return [size / sum(sizes) for size in sizes] if sum(sizes) > _CHARACTERS_ON_A_LINE else ()

    def _pages(self, shares: Sequence[float], plain: Renderer) -> Iterator[list[Sequence[object]]]:
        """A float cannot run over a page, so a long table goes on in another."""
        page: list[Sequence[object]] = []
        used = 0.0
        for row in self.rows:
            cells = zip(row, shares, strict=False)
            wrapped = [
                sum(1 + len(line) // (share * _CHARACTERS_ON_A_LINE - 3) for line in lines)
                for cell, share in cells
                for lines in [plain.inline(cell).splitlines()]
            ]
            height = max([1, *wrapped]) + 0.3 * bool(shares)
            if page and used + height > _LINES_ON_A_PAGE:
                yield page
                page, used = [], 0
            page.append(row)
            used += height
        yield page

    def files(self, latex: Renderer) -> dict[str, bytes]:
        def line(cells: Sequence[object]) -> str:
            return " & ".join(map(latex.inline, cells)) + " \\\\\n"

        plain = Renderer("plain", latex.labels)
        shares = self._shares(plain)
        prose = r">{\raggedright\arraybackslash}p{\dimexpr%.3f\linewidth-2\tabcolsep}"
        columns = "".join(prose % (share - 0.001) for share in shares)
        columns = columns or ("l" * self.words).ljust(len(self.header), "r")
        source = "\\providecommand{\\clVerdict}[2]{\\textbf{#2}}\n"
        for at, rows in enumerate(self._pages(shares, plain)):
            caption = f"\\caption{{{latex.inline(self.caption)}}}\\label{{{self.label}}}"
            if at:
                caption = f"{{\\small Table~\\ref{{{self.label}}}, continued.\\par\\smallskip}}"
            body = ("\\addlinespace[3pt]\n" if self.widths else "").join(map(line, rows))
            source += (
                f"\\begin{{table*}}\n\\centering\n{caption}\n"
                "\\fontsize{8}{9.5}\\selectfont\\setlength{\\tabcolsep}{4pt}\n"
                f"\\begin{{tabular}}{{{columns}}}\n\\toprule\n{line(self.header)}\\midrule\n"
                f"{body}\\bottomrule\n\\end{{tabular}}\n\\end{{table*}}\n"
            )
        return {self.tex_file: source.encode()}

    def html(self, title: str, html: Renderer) -> str:
        def line(cells: Sequence[object], tag: str) -> str:
            inner = (
                f"<{tag}{' class=number' * (not self.widths and at >= self.words)}>"
                f"{html.inline(cell)}</{tag}>"
                for at, cell in enumerate(cells)
            )
            return f"<tr>{''.join(inner)}</tr>\n"

        columns = "".join(f'<col style="width:{width:.0%}">' for width in self.widths)
        kind = ' class="few"' * (len(self.widths) == 2)
        return (
            f'<figure id="{self.label}"><figcaption><b>{title}.</b> '
            f'{html.inline(self.caption)}</figcaption><div class="wide"><table{kind}>{columns}'
            f"<thead>{line(self.header, 'th')}</thead>"
            f"<tbody>{''.join(line(row, 'td') for row in self.rows)}</tbody>"
            "</table></div></figure>"
        )


Exhibit = Plot | Table

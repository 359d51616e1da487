"""One Markdown dialect, rendered as HTML and as LaTeX. Text from data stays text in both.

Links carry what Markdown lacks: `[0.14](number:name)` is a quoted number, which LaTeX takes from a
macro; `[](#label)` refers to a figure or table; `[](cite:key)` to a work; `[](place:references)`
is where the works are listed; and `code:` and `verdict:` choose a style.
"""

import html
import re
import string
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import mistune
from anyascii import anyascii

from claims.verdict import MARKS
from stages.records.verdicts import Verdict

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_TEX = {
    **{special: f"\\{special}" for special in "#$%&_{}"},
    **{mark: f"{{{mark}}}{{}}" for mark in "[]*`<>"},  # lest they form a ligature or an option
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "≤": r"\ensuremath{\leq}",
    "≥": r"\ensuremath{\geq}",
    "−": r"\ensuremath{-}",
    "→": r"\ensuremath{\rightarrow}",
    "×": r"\ensuremath{\times}",
    "²": r"\texttwosuperior{}",
    "✓": r"\ensuremath{\surd}",
    "✗": r"\ensuremath{\times}",
    "–": r"\textendash{}",
}
# What pdfLaTeX's T1 fonts set: most letters of Latin-1 and Latin Extended-A.
_SETTABLE = set(map(chr, range(0xC0, 0x17F))) - set("÷ĦħĸĿŀŉŦŧ")


class Markdown(str):
    """Text that is markup already. Any other value is escaped where it is inserted."""


def text(value: object) -> Markdown:
    if isinstance(value, Markdown):
        return value
    printable = "".join(mark if mark.isprintable() else " " for mark in str(value))
    return Markdown(_PUNCTUATION.sub(r"\\\g<0>", printable.strip()))


def code(value: object) -> Markdown:
    """Fixed width, with a line break allowed anywhere."""
    return Markdown(f"[{text(value)}](code:)")


def lines(value: str) -> Markdown:
    """A list with semicolons between its items, set an item to a line."""
    return Markdown("\\\n".join(map(text, value.split("; "))))


def link(label: object, target: str) -> Markdown:
    return Markdown(f"[{text(label)}]({quote(target, safe=':/#?=&%+@')})")


def verdict(found: Verdict, brief: bool = False) -> Markdown:
    """With a mark and a colour, so that verdicts are told apart at a glance."""
    return link(MARKS[found] + f" {found}" * (not brief), f"verdict:{found.replace(' ', '-')}")


def tex(plain: str) -> str:
    def one(mark: str) -> str:
        if mark in _TEX or mark.isascii() or mark in _SETTABLE:
            return _TEX.get(mark, mark)
        return tex(anyascii(mark))

    return re.sub(r"(?<=-)(?=-)|(?<=,)(?=,)", "{}", "".join(map(one, plain)))


class _Html(mistune.HTMLRenderer):
    def __init__(self, labels: Mapping[str, str], works: Mapping[str, str]) -> None:
        super().__init__(escape=True)
        self.labels, self.works = labels, works

    def paragraph(self, text: str) -> str:
        return text if text.startswith("<h2>") else super().paragraph(text)

    def text(self, text: str) -> str:
        return html.escape(text)

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return f"<h{level + 1}>{text}</h{level + 1}>\n"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        kind, _, name = url.partition(":")
        if kind == "number":
            return f'<span data-number="{name}">{text}</span>'
        if kind == "code":
            return f"<code>{text}</code>"
        if kind == "verdict":
            return f'<strong class="verdict {name}">{text}</strong>'
        if kind == "place":
            items = "".join(f'<li id="{key}">{work}</li>\n' for key, work in self.works.items())
            return f"<h2>References</h2>\n<ol>\n{items}</ol>\n"
        if kind == "cite":
            return f'<a href="#{name}">{self.labels[name]}</a>'
        return f'<a href="{html.escape(url)}">{text or self.labels[url[1:]]}</a>'


class _Latex(mistune.HTMLRenderer):
    """The HTML renderer's walk, which hands each method its rendered children."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__()
        self.labels = labels

    def text(self, text: str) -> str:
        return tex(text)

    def inline_html(self, html: str) -> str:
        return tex(html)

    def emphasis(self, text: str) -> str:
        return rf"\emph{{{text}}}"

    def strong(self, text: str) -> str:
        return rf"\textbf{{{text}}}"

    def codespan(self, text: str) -> str:
        return rf"\texttt{{{tex(text)}}}"

    def linebreak(self) -> str:
        return r"\newline{}"

    def paragraph(self, text: str) -> str:
        return f"{text}\n\n"

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return f"\\FloatBarrier\n\\{'sub' * (level - 1)}section{{{text}}}\n\n"

    def list(self, text: str, ordered: bool, **attrs: Any) -> str:
        return f"\\begin{{itemize}}\n{text}\\end{{itemize}}\n\n"

    def list_item(self, text: str) -> str:
        return f"\\item {text}\n"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        kind, _, name = url.partition(":")
        if kind == "number":
            return f"\\{name}{{}}"
        if kind == "code":
            breakable = re.sub(r"(?<!\\)\b\w{13,}", lambda run: r"\allowbreak{}".join(run[0]), text)
            breakable = re.sub("[/-]", r"\g<0>\\allowbreak{}", breakable)
            return rf"\texttt{{{breakable}}}"
        if kind == "verdict":
            return rf"\clVerdict{{{name}}}{{{text.replace(' ', '~', 1)}}}"
        if kind == "place":
            return "\\FloatBarrier\n\\bibliographystyle{unsrt}\n\\bibliography{references}"
        if kind == "cite":
            return rf"\cite{{{name}}}"
        if url.startswith("#"):
            return rf"{self.labels[url[1:]].split()[0]}~\ref{{{url[1:]}}}"
        address = re.sub("[#%&]", r"\\\g<0>", url)
        return rf"\href{{{address}}}{{{text}}}"


class _Plain(_Html):
    """Only the words, to tell how much room they take."""

    def text(self, text: str) -> str:
        return text

    def strong(self, text: str) -> str:
        return text

    def linebreak(self) -> str:
        return "\n"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """Type of fixed width is wider."""
        return text + text[: len(text) // 8] * url.startswith("code:") or self.labels.get(
            url[1:], ""
        )


class Renderer:
    """`labels` gives each figure, table and work the name that a reference to it shows.

    `works` has the HTML of each work, for the list of references.
    """

    def __init__(
        self, form: str, labels: Mapping[str, str], works: Mapping[str, str] | None = None
    ) -> None:
        page = {"html": _Html, "plain": _Plain}.get(form)
        self.labels = labels
        self.block = mistune.Markdown(page(labels, works or {}) if page else _Latex(labels))

    def prose(self, source: str) -> str:
        return str(self.block(source))

    def inline(self, value: object) -> str:
        return self.prose(text(value)).strip().removeprefix("<p>").removesuffix("</p>")

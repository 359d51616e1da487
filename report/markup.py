"""One Markdown dialect, rendered as HTML and as LaTeX. Text from data stays text in both.

Three kinds of link carry what Markdown lacks: `[0.14](number:name)` is a quoted number, which
LaTeX takes from a macro; `[](#label)` refers to a figure or table; `[](cite:key)` to a work.
"""

import html
import re
import string
from collections.abc import Mapping
from typing import Any

import mistune
from anyascii import anyascii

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
    "²": r"\textsuperscript{2}",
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
    return Markdown(f"[{text(label)}]({target})")


def tex(plain: str) -> str:
    def one(mark: str) -> str:
        if mark in _TEX or mark.isascii() or mark in _SETTABLE:
            return _TEX.get(mark, mark)
        return tex(anyascii(mark))

    return re.sub(r"(?<=-)(?=-)|(?<=,)(?=,)", "{}", "".join(map(one, plain)))


class _Html(mistune.HTMLRenderer):
    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__(escape=True)
        self.labels = labels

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
        if kind == "cite":
            return f'<a href="#{name}">{self.labels[name]}</a>'
        return f'<a href="{url}">{text or self.labels[url[1:]]}</a>'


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
            return rf"\texttt{{{breakable}}}"
        if kind == "cite":
            return rf"\cite{{{name}}}"
        if url.startswith("#"):
            return rf"{self.labels[url[1:]].split()[0]}~\ref{{{url[1:]}}}"
        return rf"\href{{{url}}}{{{text}}}"


class Renderer:
    """`labels` gives each figure, table and work the name that a reference to it shows."""

    def __init__(self, form: str, labels: Mapping[str, str]) -> None:
        self.block = mistune.Markdown({"html": _Html, "latex": _Latex}[form](labels))

    def prose(self, source: str) -> str:
        return str(self.block(source))

    def inline(self, value: object) -> str:
        return self.prose(text(value)).strip().removeprefix("<p>").removesuffix("</p>")

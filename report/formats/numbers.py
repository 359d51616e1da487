"""numbers.tex: a macro for each number that the prose quotes, and for each key figure."""

import re
import string
import unicodedata
from collections.abc import Iterable

from claims.key_figures import KeyFigure
from stages.stats.bootstrap import Estimate

from ..exhibits.wording import digits_of, shown
from .markup import Markdown, link, tex

_DIGITS = {digit: unicodedata.name(digit).split()[1].title() for digit in string.digits}


class Numbers:
    def __init__(self) -> None:
        self.macros: dict[str, str] = {}

    def __call__(self, label: str, value: str | float | None, digits: int = 2) -> Markdown:
        """A macro's name is cl and the label's words, so "last CER en" gives \\clLastCerEn."""
        words = re.findall("[a-z]+|[0-9]", label.lower())
        macro = "cl" + "".join(_DIGITS.get(word, word.title()) for word in words)
        if not isinstance(value, str):
            value = f"{value:,}" if isinstance(value, int) else shown(value, digits)
        if self.macros.setdefault(macro, value) != value:
            raise ValueError(f"the chapters give two numbers the label {label!r}")
        return link(value, f"number:{macro}")

    def span(self, label: str, values: Iterable[float | None], digits: int = 2) -> Markdown:
        """From the least to the greatest of the values that are defined."""
        defined = [value for value in values if value is not None]
        low, high = (shown(end(defined, default=None), digits) for end in (min, max))
        return self(label, low if low == high else f"{low} to {high}")

    def estimate(self, label: str, estimate: Estimate, digits: int) -> Markdown:
        """The value, and its interval where it has one."""
        value = self(label, estimate.value, digits)
        if estimate.low is None:
            return value
        low, high = (
            self(f"{label} low", estimate.low, digits),
            self(f"{label} high", estimate.high, digits),
        )
        return Markdown(f"{value} ({low} to {high})")

    def of(self, figure: KeyFigure) -> Markdown:
        return self(figure.id, figure.measured.value, digits_of(figure))

    def add(self, figure: KeyFigure) -> None:
        digits = digits_of(figure)
        self.estimate(figure.id, figure.measured, digits)
        if figure.published is not None:
            self(f"{figure.id} published", float(figure.published), digits)

    def latex(self) -> str:
        return "".join(
            f"\\newcommand{{\\{macro}}}{{{tex(said)}}}\n" for macro, said in self.macros.items()
        )

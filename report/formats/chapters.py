"""The chapters as templates, and the functions that they can call."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import jinja2

from claims.judge import CLAIMS, finding
from claims.key_figures import KeyFigure
from stages.stats.bootstrap import Estimate

from ..exhibits.parts import Exhibit
from ..exhibits.subject import Subject
from ..exhibits.wording import listed, name
from .markup import Markdown, link, text, verdict
from .numbers import Numbers

CHAPTERS = Path(__file__).parent.parent / "chapters"


@dataclass(frozen=True)
class _Phrases:
    subject: Subject
    numbers: Numbers

    def _figures(self, *words: str) -> list[KeyFigure]:
        wanted = " ".join((*words, ""))
        return [figure for id, figure in self.subject.figures.items() if id.startswith(wanted)]

    def finding(self, id: str) -> Markdown:
        """The opening of a paragraph: the claim, and then its verdict."""
        claim = self.subject.verdicts[id]
        reason = f" ({text(claim.reason)})" * bool(claim.reason)
        return Markdown(f"*{text(claim.statement.rstrip('.'))}:* {verdict(claim.verdict)}{reason}.")

    def outcome(self, id: str) -> str:
        return self.subject.verdicts[id].verdict

    def parts(self, id: str) -> dict[str, Estimate]:
        """A claim's main number in each language, or each difference that it is about."""
        return finding(next(claim for claim in CLAIMS if claim.id == id), self.subject.run).parts

    def shares(self, label: str, values: Iterable[float | None]) -> Markdown:
        """From the least to the greatest, in per cent."""
        defined = [100 * value for value in values if value is not None]
        return Markdown(self.numbers.span(label, defined, 0) + text("%"))

    def percent(self, label: str, id: str) -> Markdown:
        return self.shares(label, [each.value for each in self.parts(id).values()])

    def values(self, *words: str) -> list[float | None]:
        """Of the key figures whose names begin so."""
        return [figure.measured.value for figure in self._figures(*words)]

    def theirs(self, *words: str) -> Markdown:
        published = [figure.published for figure in self._figures(*words)]
        if not any(published):
            return text("no figure for these languages")
        return self.numbers.span(" ".join(("published", *words)), published)

    def by_language(self, *words: str) -> Markdown:
        """Such as "0.12 in English and 0.15 in Czech"."""
        figures = self._figures(*words)
        return Markdown(listed(f"{self.numbers.of(f)} in {text(name(f.of[-1]))}" for f in figures))


def environment(
    subject: Subject, shown: dict[str, Exhibit], numbers: Numbers
) -> jinja2.Environment:
    """Its templates give Markdown, with a line in the place of each exhibit."""
    found = jinja2.Environment(
        loader=jinja2.FileSystemLoader(CHAPTERS),
        undefined=jinja2.StrictUndefined,
        finalize=text,
        trim_blocks=True,
    )
    phrases = _Phrases(subject, numbers)
    found.filters |= {"name": name, "listed": listed}
    found.globals |= {key: getattr(phrases, key) for key in vars(_Phrases) if key[0] != "_"}
    found.globals |= {
        "r": subject,
        "n": numbers,
        "span": numbers.span,
        "estimate": numbers.estimate,
        "exhibits": shown,
        "show": lambda label: Markdown(f"\n<exhibit {label}>\n" * (label in shown)),
        "ref": lambda label: link("", f"#{label}"),
        "link": link,
    }
    return found

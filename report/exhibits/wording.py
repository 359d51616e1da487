"""Names and numbers as a reader would write them."""

from collections.abc import Iterable

from claims.key_figures import KeyFigure
from claims.verdict import signed
from stages.records.analysis import Cell, LastError
from stages.stats.bootstrap import Estimate

_NAMES = {"en": "English", "de": "German", "cs": "Czech", "fr": "French", "pl": "Polish"}
_NAMES |= {"ur": "Urdu", "vigenere": "Vigenère", "enigma": "Enigma", "caesar": "Caesar"}
_NAMES |= {"mbert": "mBERT", "xlmr": "XLM-R", "transformer": "Transformer"}
_WORDS = {"jsd": "JSD", "gpt2": "GPT-2", "pos": "PoS", "char": "char."}
_IN_POINTS = ("accuracy", "points", "Shapley", "agreement")


def name(key: str) -> str:
    """Of a language, cipher, model or property."""
    return _NAMES.get(key, " ".join(_WORDS.get(word, word) for word in key.split("_")))


def random_model(encoder: str, fresh: str) -> str:
    return f"{name(encoder)}, {'all random' if fresh == 'random' else fresh}"


def run_of(cell: Cell | LastError) -> str:
    return f"{name(cell.cipher)}, {cell.language}"


def listed(items: Iterable[str]) -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def shown(value: float | None, digits: int = 2) -> str:
    return "undefined" if value is None else signed(value, digits)


def interval(estimate: Estimate, digits: int = 2) -> str:
    value, low, high = (shown(v, digits) for v in (estimate.value, estimate.low, estimate.high))
    return value if estimate.low is None else f"{value} [{low}, {high}]"


def digits_of(figure: KeyFigure) -> int:
    if figure.scale.startswith(_IN_POINTS):
        return 1
    return 3 if figure.scale in ("last CER", "classical CER", "R2", "shap-near-zero") else 2

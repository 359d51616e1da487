"""What the report is made from: a workspace's metrics, tables and params."""

from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from claims.judge import read_metrics
from claims.verdict import signed
from stages import params
from stages.files import read_json
from stages.params.cipher import CipherParams
from stages.params.probing import Probe

_LANGUAGES = {"en": "English", "de": "German", "cs": "Czech", "pl": "Polish", "ur": "Urdu"}
_NAMES = _LANGUAGES | {
    "fr": "French",
    "vigenere": "Vigenère",
    "enigma": "Enigma",
    "caesar": "Caesar",
}
_NAMES |= {"mbert": "mBERT", "xlmr": "XLM-R", "transformer": "Transformer"}
_WORDS = {"jsd": "JSD", "gpt2": "GPT-2", "pos": "PoS", "char": "char."}

Cell = dict[str, Any]


def name(key: str) -> str:
    """A language, cipher, model or property as a reader would write it."""
    head, colon, rest = key.partition(":")
    spelled = " ".join(_WORDS.get(word, word) for word in head.split("_"))
    return _NAMES.get(head, spelled) + colon + rest


def shown(value: float | None, digits: int = 2) -> str:
    return "undefined" if value is None else signed(value, digits)


def interval(estimate: dict[str, Any], digits: int = 2) -> str:
    if estimate["low"] is None:
        return shown(estimate["value"], digits)
    value, low, high = (shown(estimate[part], digits) for part in ("value", "low", "high"))
    return f"{value} [{low}, {high}]"


def best(estimates: dict[str, Any]) -> dict[str, Any]:
    return max(
        estimates.values(),
        key=lambda estimate: -1e9 if estimate["value"] is None else estimate["value"],
    )


def best_r2(cell: Cell) -> dict[str, Any]:
    return best({predictor: scores["r2"] for predictor, scores in cell["predictors"].items()})


class Results:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.params = params.read(root / params.PARAMS)
        # These two sections have defaults, which params.yaml need not spell out.
        self.cipher = params.convert(self.params["cipher"], CipherParams, "cipher")
        self.probe = params.convert(self.params["probe"], Probe, "probe")
        self.languages, self.ciphers = self.params["languages"], self.cipher.names
        self.analyse, self.contrasts = (
            read_metrics(root, "analyse"),
            read_metrics(root, "contrasts"),
        )
        self.judged = self.json("claims")
        self.claims = {claim["id"]: claim for claim in self.judged["claims"]}
        self.pairs = [(cipher, language) for cipher in self.ciphers for language in self.languages]
        self.properties = list(self.analyse["cells"][0]["correlations"])
        self.probed = "models" in self.contrasts

    def json(self, stage: str) -> Any:
        return read_json(self.root / "results" / f"{stage}.json")

    def cells(self, cipher: str, language: str, solver: str = "transformer") -> list[Cell]:
        """One run's checkpoints in order, at the study's seed."""
        wanted = {
            "cipher": cipher,
            "language": language,
            "solver": solver,
            "seed": self.analyse["seed"],
        }
        return [cell for cell in self.analyse["cells"] if wanted.items() <= cell.items()]

    def lasts(self, solver: str = "transformer") -> list[Cell]:
        return [cell for pair in self.pairs for cell in self.cells(*pair, solver)[-1:]]

    def run_name(self, cipher: str, language: str) -> str:
        return f"main-{cipher}-{language}-{self.analyse['seed']}"

    @cached_property
    def sentences(self) -> dict[str, pd.DataFrame]:
        return dict(
            list(pd.read_parquet(self.root / "results/sentences.parquet").groupby("language"))
        )

    def errors(self, cell: Cell) -> pd.Series:
        return self.sentences[cell["language"]]["cer {solver} {cipher} {checkpoint}".format(**cell)]

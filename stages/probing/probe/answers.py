"""The probes' evidence: for each condition and test example, the share of seeds that were right."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd

from ...records import storage
from ...records.probing import Condition

TABLE = "answers.parquet"
COLUMNS = {
    **dict.fromkeys(("model", "fresh", "protocol", "perturbation", "agreement"), "str"),
    **dict.fromkeys(("players", "coalition", "layer"), "Int16"),
    "example": "int32",
    "correct": "float64",
}

Answers = tuple[Condition, np.ndarray]  # (seeds, test examples): whether right, or NaN if not asked


def answer_table(found: Iterable[Answers]) -> pd.DataFrame:
    rows = [
        asdict(condition) | {"example": range(right.shape[1]), "correct": right.mean(0)}
        for condition, right in found
    ]
    table = pd.DataFrame(rows, columns=list(COLUMNS)).explode(["example", "correct"])
    return table.astype(COLUMNS).dropna(subset="correct")


def write_answers(folder: Path, found: Iterable[Answers]) -> None:
    storage.write_table(folder / TABLE, answer_table(found))

"""Reading the sentences that `prepare` wrote."""

from pathlib import Path
from typing import Literal

import pandas as pd


def sentences(
    language: str,
    split: Literal["train", "dev", "evaluation"],
    column: Literal["text", "original"] = "text",
    workspace: Path = Path(),
) -> list[str]:
    """`text` is the normalised sentence."""
    path = workspace / "work/prepare" / language / f"{split}.parquet"
    return pd.read_parquet(path, columns=[column], use_threads=False)[column].tolist()

"""fastText vectors of the target words, for the baseline."""

import gzip
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import fasttext

from ..errors import UserError


def pretrained(folder: Path) -> Any:
    paths = [*folder.glob("*.bin"), *folder.glob("*.bin.gz")]
    if len(paths) != 1:
        raise UserError(f"{folder} must hold one fastText model, named *.bin or *.bin.gz")
    if paths[0].suffix == ".bin":
        return fasttext.load_model(str(paths[0]))
    with gzip.open(paths[0]) as packed, tempfile.NamedTemporaryFile(dir="work") as plain:
        shutil.copyfileobj(packed, plain)
        plain.flush()
        return fasttext.load_model(plain.name)


def trained(sentences: Iterable[str], epochs: int) -> Any:
    """Skip-gram with subwords. One thread, because only then are its vectors repeatable."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as text:
        text.writelines(" ".join(re.findall(r"\w+|\S", sentence)) + "\n" for sentence in sentences)
        text.flush()
        options = {"minCount": 2, "bucket": 200_000, "thread": 1, "verbose": 0}
        return fasttext.train_unsupervised(text.name, epoch=epochs, **options)

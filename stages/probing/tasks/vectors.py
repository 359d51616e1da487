"""fastText vectors of the words in a language's trees, for the baseline."""

import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import fasttext
import regex
from xopen import xopen

from ...records import paths, storage
from ...records.sentences import read_sentences
from ...runtime.errors import UserError
from ...runtime.files import files_under
from ...text.formats import suffix

TABLE = "vectors.parquet"

# Python's own \w leaves out the combining marks and joiners that many scripts write vowels with.
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}_\u200c\u200d]+|\S")


def model_file(folder: Path) -> Path:
    models = [path for path in files_under(folder).values() if suffix(path) == ".bin"]
    if len(models) != 1:
        raise UserError(f"{folder} must hold one fastText model, named *.bin or *.bin.gz")
    return models[0]


def pretrained(folder: Path) -> Any:
    path = model_file(folder)
    try:
        if path.suffix == ".bin":
            return fasttext.load_model(str(path))
        with (
            xopen(path, "rb", threads=0) as packed,
            tempfile.NamedTemporaryFile(dir=paths.WORK) as plain,
        ):
            shutil.copyfileobj(packed, plain)
            plain.flush()
            return fasttext.load_model(plain.name)
    except (ValueError, EOFError) as error:
        raise UserError(f"{path} is not a whole fastText model: {error}") from None


def trained(sentences: Iterable[str], epochs: int) -> Any:
    """Skip-gram with subwords. One thread, because only then are its vectors repeatable."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as text:
        text.writelines(" ".join(_WORD.findall(sentence)) + "\n" for sentence in sentences)
        text.flush()
        options = {"minCount": 2, "bucket": 200_000, "thread": 1, "verbose": 0}
        return fasttext.train_unsupervised(text.name, epoch=epochs, **options)


@dataclass(frozen=True)
class Vectors:
    """From a pretrained model, or else trained on a corpus, or else on the trees themselves."""

    trees: Path
    model: Path | None
    corpus: Path | None
    epochs: int

    def __call__(self, folder: Path) -> None:
        sentences = storage.read_table(self.trees, ["words"]).words
        if self.model:
            model = pretrained(self.model)
        elif self.corpus:
            model = trained(read_sentences(self.corpus, "original"), self.epochs)
        else:
            model = trained(map(" ".join, sentences), self.epochs)
        table = sentences.explode().drop_duplicates().to_frame("word")
        table["vector"] = [model.get_word_vector(word) for word in table.word]
        storage.write_table(folder / TABLE, table)

"""Write each language's train, dev and evaluation sentences, and count what was dropped."""

from pathlib import Path

from ..params.data import Source
from ..params.prepare import Prepare
from ..params.reading import Params
from ..params.rules import Name
from ..records import paths, storage
from ..records.sentences import SentenceCounts
from ..runtime.files import atomic, link_or_copy
from ..runtime.units import Unit, complete
from .corpus import Corpus
from .language import COUNTS, Preparation


def main(params: Params) -> None:
    def corpus(folder: Path, language: str) -> Corpus | None:
        source = params.get(f"data.{folder.name}", dict[Name, Source]).get(language)
        return Corpus.of(folder / language, source) if source else None

    units, settings = {}, params.get("prepare", Prepare)
    for language in params.languages:
        text, apart = corpus(paths.TEXT, language), corpus(paths.EVALUATION_TEXT, language)
        assert text, "`check` refuses a language without text"
        work = Preparation(language, text, apart, paths.LANGID, settings, params.seed)
        units[language] = Unit("prepare", language, work)
    complete(units.values(), workers=1)  # `prepare.sample` bounds the memory of one

    with atomic(paths.PREPARED) as folder:
        for language, unit in units.items():
            for path in unit.folder.glob("*.parquet"):
                link_or_copy(path, folder / language / path.name)
    counts = {name: storage.read(u.folder / COUNTS, SentenceCounts) for name, u in units.items()}
    storage.write(paths.metrics("prepare"), counts)

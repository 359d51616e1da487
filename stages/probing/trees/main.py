"""Write the trees of each language that a probing task asks for."""

from ...params.compute import Compute
from ...params.probing import TaskName, Trees, language_of
from ...params.reading import Params
from ...records import paths, storage
from ...records.probing import TreeCounts
from ...runtime.files import atomic, link_or_copy
from ...runtime.parallel import worker_count
from ...runtime.units import Unit, complete
from ...text.parsers import udpipe_model
from .language import COUNTS, TABLE, Gold, Parsed


def main(params: Params) -> None:
    settings, units = params.get("trees", Trees), {}
    gpu = params.get("compute", Compute).device != "cpu"
    for language in dict.fromkeys(map(language_of, params.get("tasks.names", list[TaskName]))):
        treebank, parser = paths.TREEBANKS / language, paths.PARSERS / language
        if treebank.exists():
            spacy = parser if parser.exists() and not udpipe_model(parser) else None
            gold = Gold(language, treebank, "stanza" if settings.tagger == "stanza" else spacy, gpu)
            units[language] = Unit("trees", language, gold)
        elif language in params.languages:
            text, most = paths.sentences(language, "train"), params.get("tasks.most_words", int)
            parsed = Parsed(language, text, settings.sentences, most, parser)
            units[language] = Unit("trees", language, parsed)
    workers = worker_count(len(units), gigabytes=1, few=True)
    complete(units.values(), 1 if settings.tagger == "stanza" else workers)

    with atomic(paths.TREES) as folder:
        folder.mkdir()
        for language, unit in units.items():
            link_or_copy(unit.folder / TABLE, folder / paths.trees(language).name)
    counts = {name: storage.read(unit.folder / COUNTS, TreeCounts) for name, unit in units.items()}
    storage.write(paths.metrics("trees"), counts)

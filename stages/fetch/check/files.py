"""What the files in data/ show to be wrong."""

import sys
from collections import Counter

from ...annotate.properties import PROPERTIES
from ...params.data import Local
from ...params.probing import language_of
from ...params.reading import Params
from ...params.whole import Settings
from ...prepare.corpus import FIRST_LINES, Corpus
from ...prepare.language_id import identifier
from ...probing.task_files import read_task, tasks_under
from ...probing.tasks.vectors import model_file
from ...probing.trees.treebank import read_treebanks
from ...records import paths
from ...records.probing import ready_task_parts
from ...runtime.errors import UserError
from ...runtime.inputs import local_models
from ...text.parsers import finds_entities
from .. import receipts
from .settings import sources

_CURE = "`cipherlens run` fetches what is needed."


def check_hashes(params: Params, settings: Settings) -> None:
    """DVC would accept changed data and rewrite its hash."""
    wanted = sources(settings)
    for slot in sorted(wanted.keys() | receipts.present()):
        if slot not in wanted or not receipts.intact(slot, wanted[slot]):
            raise UserError(
                f"data/{slot} is missing, changed, or not what params.yaml asks for. {_CURE}"
            )
    recorded = receipts.recorded_models()
    for name, sha256 in local_models(params.values).items():
        if recorded.get(name, sha256) != sha256:
            raise UserError(f"the model in {name} has changed. `cipherlens run` takes it up.")


def check_cipher_study(settings: Settings) -> None:
    identifier(paths.LANGID)
    annotate = settings.annotate
    # The planted signal is made of these two, and a headline claim is about the first.
    optional = [name for name in PROPERTIES if name not in ("length", "space_share")]
    if stray := set(annotate.leave_out) - set(optional):
        raise UserError(
            f"param annotate.leave_out names {min(stray)}, not one of {', '.join(optional)}"
        )
    for language in settings.languages:
        for folder in (paths.TEXT, paths.EVALUATION_TEXT):
            if source := getattr(settings.data, folder.name).get(language):
                list(Corpus.of(folder / language, source).sentences(Counter(), FIRST_LINES))
        counted = finds_entities(paths.PARSERS / language) or language in annotate.nametag
        if not counted and "entities" in PROPERTIES.keys() - set(annotate.leave_out):
            raise UserError(
                f"the property entities is undefined for every {language} sentence, since "
                f"{paths.PARSERS / language} finds none. Set annotate.nametag.{language}, or "
                "analyse without it: annotate.leave_out=[entities]"
            )


def check_probing_study(settings: Settings) -> None:
    probed = dict.fromkeys(map(language_of, settings.tasks.names))
    for language, source in settings.data.treebanks.items():
        if language in probed:
            read_treebanks([paths.TREEBANKS / language], Counter())
        elif isinstance(source, Local):
            print(
                f"The treebank of {language} is not used, since tasks.names has no task in that "
                f"language, such as {language}-NOUN-Number.",
                file=sys.stderr,
            )
    for language in probed.keys() & settings.data.word_vectors.keys():
        model_file(paths.WORD_VECTORS / language)
    for collection in settings.data.ready_tasks:
        tasks = tasks_under(paths.READY_TASKS / collection)
        if not tasks or not all(map(ready_task_parts, tasks)):
            raise UserError(
                f"param data.ready_tasks.{collection}: each task must be a folder such as "
                "case_noun/Czech, with train.tsv, dev.tsv and test.tsv"
            )
        for folder in tasks.values():
            read_task(folder)

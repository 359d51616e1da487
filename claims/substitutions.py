"""How a run differs from the published experiments, worked out from its params."""

from collections import defaultdict
from collections.abc import Iterator

from stages.decipherment.runs import recipe
from stages.params.annotate import Annotate
from stages.params.cipher import CipherParams
from stages.params.data import Data, Debian, Source, Url
from stages.params.prepare import Prepare
from stages.params.probing import Probe, Tasks, Trees, language_of
from stages.params.reading import Params
from stages.params.train import Model, Muon, Scratch, Spans, Train, TrainSection
from stages.records.run import Run

from .probing import STUDY

_TASKS = STUDY["tasks"]


def _recipe(train: Train, sentences: int | None) -> Iterator[str]:
    if train.auxiliary_weight:
        yield "An auxiliary loss on the encoder, which the thesis does not have"
        if train.guessed_prefix:
            yield "The decoder is trained on the encoder's guesses, not on the plaintext"
    if isinstance(train.optimiser, Muon):
        yield "Muon beside AdamW, not AdamW alone"
    if isinstance(train.examples, Spans):
        yield "Random spans with fresh keys and noise, not 40 epochs of 80,000 sentences"
    elif (train.examples.epochs, sentences, train.batch) != (40, 80_000, 768):
        yield "Other than 40 epochs of 80,000 sentences in batches of 768"
    if train.checkpoints != [eighth / 8 for eighth in range(1, 9)]:
        yield f"Checkpoints from {train.checkpoints[0]:.0%} of training, not at each eighth of it"


def _training(params: Params, ciphers: list[str]) -> Iterator[str]:
    """A line that is true of only some ciphers names them."""
    holders, sentences = defaultdict(list), params.get("prepare", Prepare).train
    for cipher in ciphers:
        for line in _recipe(recipe(params, cipher, {}, "train"), sentences):
            holders[line].append(cipher)
    for line, names in holders.items():
        yield f"{line}." if names == ciphers else f"{line} ({', '.join(names)})."
    changes = params.get("train", TrainSection).by_cipher or {}
    if own := [cipher for cipher in ciphers if changes.get(cipher)]:
        yield f"A schedule of its own for {', '.join(own)}."


def _corpus(source: Source) -> str:
    if isinstance(source, Url) and all("/OPUS-MT-testsets/" in url for url in source.urls):
        return "WMT's news test sets"
    return "Debian's prose packages" if isinstance(source, Debian) else "A corpus of the user's"


def of_cipher_study(params: Params) -> Iterator[str]:
    data, languages = params.get("data", Data), params.languages
    if sorted(languages) != ["cs", "de", "en"]:
        yield f"The languages {', '.join(languages)}, not en, de and cs."
    if others := [name for name in languages if "news.2012." not in str(data.text[name])]:
        kinds = {_corpus(data.text[name]) for name in others}
        text = kinds.pop() if len(kinds) == 1 else "Several corpora"
        yield f"{text}, not NewsCrawl 2012 and 2013 ({', '.join(others)})."
    if (size := params.get("prepare", Prepare).evaluation) != 100_000:
        yield f"{size:,} evaluation sentences a language, not 100,000."
    if isinstance(model := params.get("model", Model), Scratch):
        aid = ", with learned absolute positions" * model.absolute_positions
        yield f"A small T5 trained from scratch{aid}, not pretrained ByT5-small."
    elif "byt5-small" not in model.name:
        yield f"The model {model.name}, not google/byt5-small."
    cipher, annotate = params.get("cipher", CipherParams), params.get("annotate", Annotate)
    yield from _training(params, cipher.names)
    if cipher != CipherParams():
        yield "Other ciphers, keys or noise than the thesis's."
    if "cs" in languages and "udpipe" not in str(data.parsers["cs"]):
        yield "A community spaCy model for Czech, not UDPipe and NameTag."
    if annotate.leave_out:
        yield f"No analysis of {', '.join(annotate.leave_out)}."


def _own_tasks(params: Params, probed: list[str]) -> Iterator[str]:
    tasks, data = params.get("tasks", Tasks), params.get("data", Data)
    languages = dict.fromkeys(language_of(name) for name in tasks.names if name in probed)
    count = f"{len(probed)} task{'s' * (len(probed) > 1)}"
    yield f"Probing: {count} of {tasks.in_words}, not {_TASKS} of 2,000 / 200 / 200."
    if (tasks.fewest_words, tasks.most_words) != (3, 40):
        words = f"{tasks.fewest_words} to {tasks.most_words} words"
        yield f"Probing: sentences of {words}, not of 3 to 40."
    if parsed := [name for name in languages if name not in data.treebanks]:
        yield f"Probing: parser-labelled trees, not gold treebanks ({', '.join(parsed)})."
    if trained := [name for name in languages if name not in data.word_vectors]:
        yield f"Probing: fastText trained on the corpus, not pretrained ({', '.join(trained)})."
    if len(parsed) < len(languages) and params.get("trees", Trees).tagger != "stanza":
        yield "Probing: spaCy as the skyline, not Stanza."


def of_probing_study(params: Params, probed: list[str], ready: int = 0) -> Iterator[str]:
    """`probed` has the tasks that were not refused, and `ready` counts the ready-made ones."""
    if probed:
        yield from _own_tasks(params, probed)
    elif not ready:
        return
    if ready not in (0, _TASKS):
        yield f"Probing: {ready} ready-made task{'s' * (ready > 1)}, not the published {_TASKS}."
    probe = params.get("probe", Probe)
    if sorted(encoders := list(probe.encoders)) != ["mbert", "xlmr"]:
        yield f"Probing: {', '.join(encoders)}, not mBERT and XLM-R."
    if probed and probe.conditions == "claimed" and len(encoders) > 1:
        yield f"Probing: only {encoders[0]} is given perturbed input."


def substitutions(run: Run) -> list[str]:
    found = list(of_cipher_study(run.params)) if "cipher" in run.studies else []
    if "probing" in run.studies:
        ready = survey.whole.tasks if (survey := run.contrasts.survey) else 0
        found += of_probing_study(run.params, run.contrasts.tasks, ready)
    return found

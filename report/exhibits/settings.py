"""The tables of what the run was made with."""

from collections.abc import Iterator
from typing import Any

from stages.decipherment.runs import recipe
from stages.params.prepare import Prepare
from stages.params.train import Model, Muon, Scratch, Spans

from ..formats.markup import code
from .parts import Table
from .subject import Subject
from .wording import listed, name

Row = tuple[str, object]

_DIFFERENCES = [
    ("Training sentences have 150–220 characters.", "They have any length.", "the text"),
    ("Jensen–Shannon divergence.", "Its square root, the distance.", "the text"),
    ("Noise substitutes another character.", "One draw in 26 changes nothing.", "the code"),
    ("Sentences are cut at 200 characters.", "The limit counts EOS, so 199 are kept.", "the text"),
    ("A checkpoint every 5 epochs.", "Every 500 steps, about 4.8 epochs.", "the text"),
    ("The depth of the tree.", "That of the first tree, if there are several.", "the text"),
    ("Named entities.", "Nested ones count in Czech alone.", "the text"),
    ("Tree models generally predict best.", "They do at a minority of checkpoints.", "tests it"),
]


def _of_cipher_study(subject: Subject) -> Iterator[Row]:
    params, cipher, prepare = subject.params, subject.cipher, subject.params.get("prepare", Prepare)
    yield "languages", listed(map(name, subject.languages))
    lengths = f"{prepare.shortest} to {prepare.longest} characters, cut at {prepare.cut_at}"
    yield "evaluation", f"{prepare.evaluation:,} sentences a language, of {lengths}"
    yield "noise", f"each character is replaced with probability {cipher.noise}"
    if "vigenere" in cipher.names:
        yield "Vigenère", f"key length {cipher.key_length}, with a fresh key for each sentence"
    if "enigma" in cipher.names:
        e = cipher.enigma
        rings, plugs = " ".join(map(str, e.rings)), e.plugboard or "empty"
        machine = f"rotors {e.rotors}, reflector {e.reflector}, rings {rings} (from 0)"
        yield "Enigma", f"{machine}, plugboard {plugs}, display {e.display}"
    size = subject.run.training[subject.run_name(*subject.pairs[0])].parameters
    if isinstance(model := params.get("model", Model), Scratch):
        layers = f"{model.encoder_layers} encoder and {model.decoder_layers} decoder layers"
        yield "model", f"a T5 from scratch: {size:,} parameters, {layers} of width {model.d_model}"
    else:
        yield "model", f"{model.name}, {size:,} parameters"
    for each in cipher.names:
        train = recipe(params, each, {}, "train")
        steps = subject.run.training[subject.run_name(each, subject.languages[0])].steps
        examples = "spans" if isinstance(train.examples, Spans) else "sentences"
        optimiser = "Muon" if isinstance(train.optimiser, Muon) else "AdamW"
        how = (
            f"{optimiser} at a rate of {train.optimiser.rate}, {len(train.checkpoints)} checkpoints"
        )
        yield f"training, {name(each)}", f"{steps:,} steps of {train.batch} {examples}, {how}"


def _of_probing_study(subject: Subject) -> Iterator[Row]:
    tasks, probe = subject.tasks, subject.probe
    sizes = tasks.in_words + " (training / dev / test)" * (not tasks.folds)
    if subject.probed:
        yield "probing tasks", f"{listed(subject.run.contrasts.tasks)}, each of {sizes}"
    if subject.survey:
        whole = subject.survey.whole
        yield "ready-made tasks", f"{whole.tasks} in {whole.languages} languages, as they are split"
    layer = "a learned mix of all layers" if probe.layer is None else f"layer {probe.layer}"
    yield (
        "encoders",
        f"{listed(map(name, probe.encoders))}: the {probe.subword} subword, in {layer}",
    )
    hidden = probe.classifier.hidden
    kind = f"an MLP with {hidden} hidden units" if hidden else "a linear classifier"
    yield (
        "probe",
        f"{kind}, the mean of {probe.classifier.seeds} seeds"
        + " a fold" * bool(tasks.folds and subject.probed),
    )
    if subject.probed and probe.lstm != probe.classifier:
        yield "chLSTM", f"the mean of {probe.lstm.seeds} seeds" + " a fold" * bool(tasks.folds)


def settings(subject: Subject) -> Table:
    rows: list[Row] = [
        (
            "run",
            f"cipherlens {subject.release}, profile {subject.profile}, seed {subject.params.seed}",
        )
    ]
    rows += _of_cipher_study(subject) if subject.deciphered else []
    rows += _of_probing_study(subject) if subject.encoded else []
    return Table("tab-settings", "The settings of this run.", ["", "setting"], rows, (0.2, 0.8))


def provenance(subject: Subject) -> Table:
    run, params, records = subject.run, subject.params, subject.run.provenance.values()
    machines = [each.hardware for each in run.training.values()] if subject.deciphered else []
    machines += [run.probing.hardware] if subject.encoded else []
    hardware = dict.fromkeys(f"{m.count} × {m.name} ({m.device}, {m.precision})" for m in machines)
    versions = sorted({pair for record in records for pair in record.versions.items()})
    rows: list[Row] = [("hardware", "; ".join(hardware) or "not recorded")]
    rows += [("commit", code(subject.commit))] * bool(subject.commit)
    rows += [("software", ", ".join(map(" ".join, versions)) or "not recorded")]
    local = {name: sha256 for record in records for name, sha256 in record.models.items()}
    models: list[Any] = [
        params.raw("annotate.language_model"),
        params.raw("model"),
    ] * subject.deciphered
    models += params.raw("probe.encoders").values() if subject.encoded else []
    for model in (model for model in models if "name" in model):
        pin = local.get(model["name"]) or model.get("revision") or "not pinned"
        rows.append((code(model["name"]), code(pin)))
    sources = {folder: sha256 for record in records for folder, sha256 in record.sources.items()}
    rows += [(code(f"data/{folder}"), code(sha256)) for folder, sha256 in sources.items()]
    caption = "What the stages began with: software, revisions of models, and the SHA-256 of data."
    return Table("tab-provenance", caption, ["item", "value"], rows, (0.3, 0.7))


def tables(subject: Subject) -> Iterator[Table]:
    yield from (settings(subject), provenance(subject))
    caption = "Where the thesis's text and its code differ, and which of them cipherlens follows."
    header = ["the text says", "the code or its tables show", "followed"]
    yield Table("tab-differences", caption, header, _DIFFERENCES, (0.42, 0.44, 0.14))

"""Roughly how long each stage takes on this machine, if none of its work is kept.

The rates are core-seconds, from `small` on the Xeon that docs/speed.md names. They are scaled by
how fast this machine runs Python, and by how fast it multiplies matrices.
"""

import itertools
import time
import timeit

from ..decipherment.runs import Run
from ..params.train import Scratch, Spans
from ..params.whole import Settings
from ..records import paths
from ..records.probing import AGREEMENT
from .files import files_under
from .parallel import cores

_REFERENCE_GFLOPS = 96  # of one core of that machine, as `_gflops` measures it
_REFERENCE_LOOP = 0.0095  # as `_loop_seconds` measures it there
_START = 8  # seconds, for a stage's imports and DVC's bookkeeping
_BYT5_PARAMETERS = 300e6
_BYTES_FOR_AN_EXAMPLE = 220  # of ready-made tasks, which cost as much as one example of `small`


def _gflops(settings: Settings) -> float | None:
    """None where the models run elsewhere than on this machine's CPU."""
    import torch

    from ..model.devices import pick_device, pick_dtype

    if settings.launch.slurm or (device := pick_device(settings.compute)).type != "cpu":
        return None
    torch.set_num_threads(1)
    x, times = torch.ones(768, 768, dtype=pick_dtype(settings.compute, device)), []
    for _ in range(20):
        start = time.thread_time()
        x @ x
        times.append(time.thread_time() - start)
    return 2 * 768**3 / max(min(times), 1e-5) / 1e9


def _loop_seconds() -> float:
    return min(timeit.repeat("sum(at * at for at in range(100_000))", number=1, repeat=10))


def _parameters(run: Run) -> float:
    if not isinstance(shape := run.model, Scratch):
        return _BYT5_PARAMETERS
    layers = shape.encoder_layers + 1.5 * shape.decoder_layers
    return layers * shape.d_model * (4 * shape.heads * shape.d_head + 3 * shape.d_ff)


def _characters(run: Run, settings: Settings) -> float:
    if isinstance(examples := run.train.examples, Spans):
        return examples.steps * run.train.batch * (examples.shortest + examples.longest) / 2
    return examples.epochs * (settings.prepare.train or settings.prepare.sample) * 170


def forecast(settings: Settings, runs: list[Run]) -> dict[str, float] | None:
    """Seconds by stage."""
    if (gflops := _gflops(settings)) is None:
        return None
    # A slower matrix product slows the wide pretrained models more than the narrow decipherer.
    plain, matrices = _loop_seconds() / _REFERENCE_LOOP, _REFERENCE_GFLOPS / gflops
    wide, narrow = (1 + share * (matrices / plain - 1) for share in (0.5, 0.15))
    tasks, probe, languages = settings.tasks, settings.probe, len(settings.languages)
    size, draws = settings.prepare.evaluation, settings.evaluation
    further = (draws.draws - 1) * min(size, draws.redrawn_sentences)
    cells = sum(len(run.train.checkpoints) for run in runs)
    perturbed = len(probe.encoders) if probe.conditions == "all" else 1
    passes = 17 * perturbed + len(probe.encoders)
    passes += (33 if probe.perturb_random else 5) * len(probe.randomised)
    encoded = len(tasks.names) * sum(tasks.sizes.values()) * passes
    for name, test in itertools.product(tasks.names, AGREEMENT.values()):
        if test.tasks in name.split("-"):
            encoded += 2 * perturbed * tasks.agreement.get(test.relation, 0)
    game, tested = probe.nine_players, tasks.sizes.values() if tasks.folds else [tasks.test]
    played = sum(min(part, game.per_fold or part) for part in tested)
    encoded += 300 * played * len(game.tasks) * len(game.encoders)
    ready = sum(path.stat().st_size for path in files_under(paths.READY_TASKS).values())
    encoded += ready // _BYTES_FOR_AN_EXAMPLE * len(probe.encoders)
    trained = sum(_parameters(run) * _characters(run, settings) for run in runs)
    decoded = sum(_parameters(r) * (size * len(r.train.checkpoints) + further) for r in runs)
    inspected = languages * (settings.inspect.enabled and "vigenere" in settings.cipher.names)
    # Core-seconds, and the most processes that share them.
    work = {
        "check": (40, 1),
        "annotate": (languages * (15 + 0.24 * size * wide), 8),
        "train": (3.45e-10 * trained * narrow, 2 * len(runs)),
        "decode": (3.5e-8 * decoded * narrow, 2 * len(runs)),
        "classical": (languages * len(settings.cipher.names) * 0.009 * (size + further), 6),
        "inspect": (inspected * 77, 3 * languages),
        "analyse": (cells * 1.7 * settings.analyse.folds * (size / 1000) ** 0.5, 16),
        "trees": (len(tasks.names) * 0.006 * settings.trees.sentences, languages),
        "tasks": (len(tasks.names) * 8 * tasks.vector_epochs, languages),
        "probe": ((0.047 + 0.0015 * probe.classifier.seeds) * encoded * wide, 8),
        "report": (25, 1),
    }
    seconds = dict.fromkeys(("prepare", "contrasts", "claims"), 0.0)
    seconds |= {name: cost / min(cores(), most) for name, (cost, most) in work.items()}
    return {name: plain * (_START + own) for name, own in seconds.items()}

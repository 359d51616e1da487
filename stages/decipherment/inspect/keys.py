"""The probing study's probe, turned on the cipher study's model: can the key be read from it?"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import torch
import torch.nn.functional as F
from torch import Tensor

from ...model import tokens
from ...model.checkpoints import load_checkpoint
from ...model.devices import pick_device, pick_dtype, share_cores
from ...model.network import Decipherer
from ...params.compute import Compute
from ...params.probing import Classifier
from ...probing.probe.classifier import Probes, correct, fit
from ...records import paths, storage
from ...text.alphabet import LETTERS, SPACE, to_codes
from .heads import ablated, attention
from .subject import Subject, Texts

_PROBE = Classifier(hidden=0, dropout=0, rate=0.03, batch=512, patience=3, most_epochs=40, seeds=1)
_POSITIONS = 16  # are read in each sentence
_BATCH = 8


def labelled_positions(texts: Texts, seed: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """(sentences, positions) of letters, with the key's letter at each and a control label.

    The key is the ciphertext's letter less the one that was encrypted. The control is the same
    difference after each alphabet is shuffled, so a probe that merely finds both letters learns it
    as well as the key.
    """
    rng, places, pairs = np.random.default_rng(seed), [], []
    for noised, encrypted in zip(texts.noised, texts.encrypted, strict=True):
        both = np.stack([to_codes(encrypted), to_codes(noised)]).astype(int)
        places.append(rng.choice(np.flatnonzero(both[1] != SPACE), _POSITIONS))
        pairs.append(both[:, places[-1]])
    cipher, plain = np.stack(pairs, 1)
    control = rng.permutation(LETTERS)[cipher] - rng.permutation(LETTERS)[plain]
    return np.stack(places), {"key": (cipher - plain) % LETTERS, "control": control % LETTERS}


@torch.no_grad()
def _states(model: Decipherer, ciphertexts: list[str], places: np.ndarray) -> Tensor:
    """(layers, sentences, positions, width), each state normed."""
    parts = []
    for start in range(0, len(ciphertexts), _BATCH):
        ids = tokens.encode(ciphertexts[start : start + _BATCH]).to(model.t5.device)
        wanted = np.arange(len(ids))[:, None], places[start : start + _BATCH]
        parts.append(torch.stack([x[wanted].cpu() for x in model.encoder_states(ids)]))
    states = torch.cat(parts, 1).float()
    return F.layer_norm(states, states.shape[-1:])


def accuracy(states: Tensor, labels: np.ndarray, splits: list[slice], seed: int) -> np.ndarray:
    """Of a linear probe on each test sentence."""
    y = torch.from_numpy(labels)
    train, dev, test = ((states[s].flatten(0, 1)[:, None], y[s].flatten()) for s in splits)
    probe = Probes(1, states.shape[-1], LETTERS, _PROBE, seed)
    fit(probe, train, dev, _PROBE, seed)
    return correct(probe, *test).reshape(-1, labels.shape[1]).mean(1)


def _splits(count: int) -> list[slice]:
    return [slice(count // 2), slice(count // 2, 2 * count // 3), slice(2 * count // 3, count)]


@dataclass(frozen=True)
class KeySearch:
    subject: Subject
    checkpoints: list[Path]
    sentences: int
    longest: int
    compute: Compute
    workers: int = field(default=1, compare=False)

    def _probed(self, model: Decipherer, texts: Texts) -> Iterator[pd.DataFrame]:
        seed, splits = self.subject.seed, _splits(len(texts.clean))
        places, tasks = labelled_positions(texts, seed)
        for layer, states in enumerate(_states(model, texts.encrypted, places)):
            found = {name: accuracy(states, y, splits, seed) for name, y in tasks.items()}
            where = {"step": model.config.cipherlens["step"], "layer": layer}
            yield pd.DataFrame(where | {"sentence": range(len(places))[splits[-1]]} | found)

    def __call__(self, folder: Path) -> None:
        share_cores(self.workers)
        texts, device, probes = self.subject.texts(self.sentences), pick_device(self.compute), []
        for path in self.checkpoints:
            model = load_checkpoint(path).for_decoding(device, pick_dtype(self.compute, device))
            probes += list(self._probed(model, texts))
        storage.write_table(folder / paths.KEY_PROBES.name, pd.concat(probes))

        test, length = _splits(len(texts.clean))[-1], self.subject.cipher.key_length
        on_period, by_offset = attention(model, texts.encrypted[test], length)
        whole, *flattened = ablated(model, texts.clean[test], texts.encrypted[test], self.longest)
        same = {"key_length": length, "sentence": range(len(texts.clean))[test], "cer": whole}
        heads = [
            pd.DataFrame({"head": at} | same | {"flattened_cer": errors, "on_period": own})
            for at, (errors, own) in enumerate(zip(flattened, on_period, strict=True), 1)
        ]
        storage.write_table(folder / paths.HEADS.name, pd.concat(heads))
        storage.write_table(folder / paths.ATTENTION.name, by_offset)

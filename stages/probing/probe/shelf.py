"""Vectors that wait in a file, so that memory does not grow with the number of tasks."""

from collections.abc import Iterable, Iterator
from io import BufferedRandom

import torch
from torch import Tensor

from .subwords import Input


class Shelf:
    """It is not mapped into memory, where the pages that it had touched would stay."""

    def __init__(self, file: BufferedRandom, vectors: Iterator[tuple[Input, Tensor]]) -> None:
        self._file, self._places = file, {}
        for each, vector in vectors:
            self._places[each] = file.tell()
            file.write(vector.view(torch.uint8).numpy().data)
        self._like = vector

    def take(self, inputs: Iterable[Input]) -> dict[Input, Tensor]:
        wanted = sorted(set(inputs), key=self._places.__getitem__)
        found = self._like.new_empty(len(wanted), *self._like.shape)
        for each, row in zip(wanted, found.view(torch.uint8).numpy(), strict=True):
            self._file.seek(self._places[each])
            self._file.readinto(row.data)
        return dict(zip(wanted, found, strict=True))

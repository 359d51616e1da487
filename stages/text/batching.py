"""Batches of like length, so that little work goes into padding."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def by_length(
    items: Iterable[T], length: Callable[[T], int], budget: int
) -> Iterator[tuple[list[T], int]]:
    """Each batch with its width, the longest first. Rows times width is at most `budget`."""
    left = sorted(items, key=length)
    while left:
        width = length(left[-1])
        rows = max(1, budget // width)
        yield left[-rows:], width
        del left[-rows:]

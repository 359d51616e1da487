"""Timing each way of doing a job in a process of its own, and printing the comparison."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

# A way loads its models and warms up, untimed, then returns the job to time and how many items
# that job handles. It is a module-level function, and the job's result can be pickled.
Job = tuple[Callable[[], Any], int]
Way = Callable[[], Job]


@dataclass(frozen=True)
class Benchmark:
    unit: str
    published: Way
    stock: dict[str, Way]  # the library under each of its ordinary switches
    ours: Way
    # Takes the results by way, raises AssertionError unless they agree, and says how closely.
    agree: Callable[[dict[str, Any]], str]


def _measure(way: Way) -> tuple[float, float, Any]:
    job, items = way()
    start = time.perf_counter()
    result = job()
    rate = items / (time.perf_counter() - start)
    kilobytes = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return rate, kilobytes / 2**20, result


def compare(name: str, benchmark: Benchmark) -> None:
    ways = {"published": benchmark.published, **benchmark.stock, "ours": benchmark.ours}
    rates, results = {}, {}
    for label, way in ways.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            rates[label], memory, results[label] = pool.submit(_measure, way).result()
        print(
            f"{name} {label:<9} {rates[label]:>12,.2f} {benchmark.unit}/s "
            f"{1000 / rates[label]:>12,.4f} ms each {memory:>6.2f} GB peak",
            flush=True,
        )
    print(f"{name} agreement: {benchmark.agree(results)}")
    for label in (*benchmark.stock, "published"):
        print(f"{name} ratio to {label}: {rates['ours'] / rates[label]:.2f}")

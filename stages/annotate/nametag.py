"""Counting named entities through NameTag's REST API."""

import hashlib
import itertools
from bisect import bisect_left
from pathlib import Path

import requests

from ..params.annotate import NameTag
from ..records import paths, storage
from ..runtime.errors import UserError
from ..runtime.web import TIMEOUT, persist


def count_outermost(result: str, sentences: list[list[str]]) -> list[int]:
    """Entities per sentence in a `vertical` result, leaving out those nested in another.

    With `vertical` input a token's number is its line's, and an empty line ends each sentence.
    """
    ends = list(itertools.accumulate(len(words) + 1 for words in sentences))
    spans = []
    for row in filter(None, result.split("\n")):
        numbers = [int(number) for number in row.partition("\t")[0].split(",")]
        spans.append((min(numbers), max(numbers)))
    counts, reached = [0] * len(sentences), 0
    for first, last in sorted(spans, key=lambda span: (span[0], -span[1])):
        if last > reached:
            counts[bisect_left(ends, first)] += 1
            reached = last
    return counts


def _count(sentences: list[list[str]], service: NameTag, cache: Path) -> list[int]:
    text = "".join("\n".join(words) + "\n\n" for words in sentences)
    form = {"data": text, "model": service.model, "input": "vertical", "output": "vertical"}
    kept = cache / f"{hashlib.sha256(repr((service.url, form)).encode()).hexdigest()}.json"
    if kept.exists():
        return storage.read(kept, list[int])

    def request() -> dict | None:
        reply = requests.post(service.url, data=form, timeout=TIMEOUT)
        if reply.status_code == 413 and len(sentences) > 1:
            return None
        reply.raise_for_status()
        return reply.json()  # a failure in mid-reply leaves invalid JSON, which is tried again

    answer = persist(request, f"asking NameTag at {service.url}")
    if answer is None:
        half = len(sentences) // 2
        counts = _count(sentences[:half], service, cache) + _count(sentences[half:], service, cache)
    elif service.model not in str(answer.get("model")):
        raise UserError(f"NameTag answered with model {answer.get('model')}, not {service.model}")
    else:
        counts = count_outermost(answer["result"], sentences)
    storage.write(kept, counts)
    return counts


def count_entities(
    sentences: list[list[str]], service: NameTag, cache: Path = paths.NAMETAG_REPLIES
) -> list[int]:
    """For sentences already split into words. Answers are kept on disk and never asked twice."""
    starts = range(0, len(sentences), service.batch)
    batches = (sentences[start : start + service.batch] for start in starts)
    return [count for batch in batches for count in _count(batch, service, cache)]

"""The twelve properties. To add one, write a function of the readings and enter it below."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..text.alphabet import to_codes


def divergence(symbols: np.ndarray, lengths: np.ndarray, order: int) -> np.ndarray:
    """Each sequence's Jensen-Shannon divergence, in nats, from all of them pooled.

    The sequences lie end to end in `symbols`, and their n-grams of `order` 1 or 2 are counted.
    Only the n-grams that a sequence has are visited: each other one adds q log(2) / 2.
    """
    owner = np.repeat(np.arange(len(lengths)), lengths)
    grams = symbols.astype(np.int64)
    kinds = int(grams.max(initial=0)) + 1
    if order == 2:
        inside = owner[1:] == owner[:-1]
        grams, owner, kinds = (grams[:-1] * kinds + grams[1:])[inside], owner[1:][inside], kinds**2
    totals = np.bincount(owner, minlength=len(lengths))
    pooled = np.bincount(grams, minlength=kinds) / max(1, len(grams))
    cells, counts = np.unique(owner * kinds + grams, return_counts=True)
    rows = cells // kinds
    p, q = counts / totals[rows], pooled[cells % kinds]
    terms = p * np.log(2 * p / (p + q)) + q * np.log(q / (p + q))
    halved = (np.bincount(rows, terms, len(lengths)) + np.log(2)) / 2
    return np.where(totals > 0, halved.round(12).clip(min=0), np.nan)


def length(readings: pd.DataFrame) -> pd.Series:
    return readings.text.str.len()


def character_divergence(readings: pd.DataFrame, order: int) -> np.ndarray:
    return divergence(to_codes("".join(readings.text)), length(readings).to_numpy(), order)


def tag_divergence(readings: pd.DataFrame, order: int) -> np.ndarray:
    tags = [sentence.split() for sentence in readings.tags]
    codes = {tag: code for code, tag in enumerate(sorted(set().union(*tags)))}
    symbols = np.array([codes[tag] for sentence in tags for tag in sentence])
    return divergence(symbols, np.array([len(sentence) for sentence in tags]), order)


def share(readings: pd.DataFrame, characters: str) -> pd.Series:
    return readings.text.str.count(f"[{characters}]") / length(readings)


PROPERTIES: dict[str, Callable[[pd.DataFrame], np.ndarray | pd.Series]] = {
    "char_jsd": lambda readings: character_divergence(readings, 1),
    "char_bigram_jsd": lambda readings: character_divergence(readings, 2),
    "gpt2_tokens_per_char": lambda readings: readings.tokens / length(readings),
    "gpt2_perplexity": lambda readings: readings.perplexity,
    "space_share": lambda readings: share(readings, " "),
    "e_share": lambda readings: share(readings, "e"),
    "jqxz_share": lambda readings: share(readings, "jqxz"),
    "length": length,
    "pos_jsd": lambda readings: tag_divergence(readings, 1),
    "pos_bigram_jsd": lambda readings: tag_divergence(readings, 2),
    "tree_depth": lambda readings: readings.depth,
    "entities": lambda readings: readings.entities,
}


def properties(readings: pd.DataFrame) -> pd.DataFrame:
    """NaN marks a value that is undefined, such as a share of an empty text."""
    return pd.DataFrame({name: measure(readings) for name, measure in PROPERTIES.items()})

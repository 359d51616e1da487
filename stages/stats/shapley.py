"""Exact Shapley values of word positions. A coalition is a number with a bit for each player."""

from math import comb

import numpy as np

PLAYERS = {
    3: ("left", "target", "right"),
    9: ("≤−4", "−3", "−2", "−1", "target", "+1", "+2", "+3", "≥+4"),
}


def player_of(offset: int, players: int) -> int:
    reach = players // 2
    return max(-reach, min(reach, offset)) + reach


def shapley_values(worth: np.ndarray) -> np.ndarray:
    """(..., players) from the worth of every coalition, (..., 2**players)."""
    players = worth.shape[-1].bit_length() - 1
    effect = np.zeros((worth.shape[-1], players))
    for members in range(worth.shape[-1]):
        for player in range(players):
            if not members >> player & 1:
                weight = 1 / (players * comb(players - 1, members.bit_count()))
                effect[members | 1 << player, player] += weight
                effect[members, player] -= weight
    return worth @ effect

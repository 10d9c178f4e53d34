"""Times two things in turns, and gives their ratio."""

from collections.abc import Callable
from typing import Any

import analysis
from benchmark.figure import Figure

_ROUNDS = 9
_SECONDS_A_TIMING = 0.5

Timing = Callable[[int], tuple[float, float]]
"""For a number of games or searches: the work done, and the seconds that it took."""


def ours(game: str, policy: Any, work: str, threads: int, games: int) -> tuple[float, float]:
    result = analysis.play(game, games=games, policy=policy, threads=threads, progress=False).to_dict()
    return result[work], result["play_seconds"]


def _best_rates(*timings: Timing) -> list[float]:
    """Timed in turns, keeping each one's best: a busy machine only ever slows a timing down."""
    sizes = []
    for timing in timings:
        games = 10
        while (seconds := timing(games)[1]) < _SECONDS_A_TIMING / 5:
            games *= 4
        sizes.append(max(1, round(games * _SECONDS_A_TIMING / seconds)))
    rounds = [[timing(games) for timing, games in zip(timings, sizes, strict=True)] for _ in range(_ROUNDS)]
    return [max(work / seconds for work, seconds in column) for column in zip(*rounds, strict=True)]


def ratio(name: str, first: Timing, second: Timing, target: float) -> Figure:
    our_rate, their_rate = _best_rates(first, second)
    return Figure(name, our_rate / their_rate, "x", target, True, f"{our_rate:,.0f} against {their_rate:,.0f}")

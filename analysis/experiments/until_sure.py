"""Plays matches of which only the verdict is asked. Each stops once that is sure, so the close ones get the games."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import play_matches, seated
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance, Looks
from analysis.stats.paired import count_outcomes
from simcore.contract.status import Outcome
from simcore.runtime.engine import Match, Rows

_MATCHES_HELD = 200
_A_GROUP = 25


def play_until_sure(
    makers: Sequence[Callable[[], Setup]],
    looks: Looks,
    matters: Callable[[NDArray[Any]], bool],
    context: RunContext,
    progress: Progress,
) -> NDArray[Any]:
    """By match and outcome. The later looks are only for a match whose doubt `matters`, going by its counts so far.

    Each has game numbers of its own: on shared ones, one run of luck would tilt them all.
    """
    counts, room = np.zeros((len(makers), len(Outcome)), np.int64), looks.stops[-1]
    for first in range(0, len(makers), _MATCHES_HELD):
        unsure, start = list(range(len(makers))[first : first + _MATCHES_HELD]), 0
        group = cache(lambda place: _made_together(makers[place * _A_GROUP :][:_A_GROUP]))
        for look, stop in enumerate(looks.stops, 1):

            def take(place: int, rows: Rows, numbers: list[int] = unsure) -> None:
                counts[numbers[place]] += count_outcomes(rows, 0)

            matches = (group(number // _A_GROUP)[number % _A_GROUP] for number in unsure)
            games = [range(number * room + start, number * room + stop) for number in unsure]
            play_matches(zip(matches, games, strict=True), take, context, progress)
            unsure, start = [each for each in unsure if looks.ruling(counts[each]).balance == Balance.UNDECIDED], stop
            unsure = [each for each in unsure if look < len(looks.stops) / 2 or matters(counts[each])]
    return counts


def _made_together(makers: Sequence[Callable[[], Setup]]) -> list[Match]:
    """One that is made by itself, between games, finds the processor's caches cold and takes far longer."""
    setups = [make() for make in makers]
    return list(map(seated, setups))

"""Plays thousands of pairs of lists, with a few games each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, starmap
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.pace import pace_of
from analysis.experiments.meetings import Meeting, Pair, Played, play_meetings
from analysis.experiments.trials import FIRST_SEARCH_GAME
from analysis.specs.setup import Setup
from analysis.stats.equilibrium import Numbers
from analysis.stats.paired import HALVES, MARGIN_STEPS, margin_steps
from simcore.contract.status import CARD_SETS, Outcome

_SECONDS_A_PAIR, _SECONDS_A_USER_S_PAIR = 0.01, 0.04
"""The second is for a user's game, whose lists take longer to build."""
_FEWEST_GAMES_A_PAIR = 2
_CORES = 2


def games_in(setup: Setup, minutes: float) -> int:
    """About as many as two cores play in that time. It goes by the game's pace, so every machine plays the same."""
    return int(60 * minutes * _CORES * pace_of(setup) / setup.effort)


def games_a_pair(setup: Setup) -> int:
    """Enough to take several times as long as building the two lists."""
    seconds = _SECONDS_A_USER_S_PAIR if setup.game.is_own else _SECONDS_A_PAIR
    return max(_FEWEST_GAMES_A_PAIR, round(seconds * pace_of(setup) / setup.effort))


@dataclass(frozen=True)
class PairResults:
    counts: NDArray[np.int64]
    """By pair and outcome."""
    margins: Numbers
    """By pair: the first side's mean."""
    played: NDArray[np.int64]
    """By pair and side: the set of the slots whose cards were ever played, if that was asked for."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        counts, margins, played = zip(*((each.counts, each.margins, each.played) for each in parts), strict=True)
        return cls(np.concatenate(counts), np.concatenate(margins), np.concatenate(played))

    @property
    def scores(self) -> Numbers:
        """The first side's, with draws and timeouts as halves."""
        return np.asarray(self.counts @ HALVES / np.maximum(1, self.counts.sum(axis=1)))


@dataclass
class PairPlayer:
    """Unless it is told to repeat them, all its games have numbers of their own."""

    context: RunContext
    progress: Progress = field(default_factory=lambda: Progress(None, 0, 0))
    next_game: int = FIRST_SEARCH_GAME
    played: int = 0

    def numbers(self, games: int, times: int) -> range:
        """For a caller that plays them itself, that many times over."""
        self.next_game, self.played = self.next_game + games, self.played + games * times
        return range(self.next_game - games, self.next_game)

    def play(self, setup: Setup, pairs: Iterable[Pair], games: int, notes_cards: bool = False) -> PairResults:
        """`games` for each pair. The pairs are taken as they are needed, so they can be made while others play."""
        return self.play_alike([(setup, pairs)], games, notes_cards)[0]

    def play_alike(
        self, variants: Iterable[tuple[Setup, Iterable[Pair]]], games: int, notes_cards: bool = False
    ) -> list[PairResults]:
        """The pairs at the same place in each variant meet the same luck."""
        sizes, first, parts = list[int](), self.next_game, list[tuple[slice, Any, Any, Any]]()

        def meetings() -> Iterator[Meeting]:
            for setup, pairs in variants:
                sizes.append(0)
                for pair in pairs:
                    start, sizes[-1] = first + sizes[-1] * games, sizes[-1] + 1
                    yield Meeting(setup, pair, range(start, start + games))

        def take(chunk: Played) -> None:
            rows, starts = chunk.rows, chunk.starts
            cards = np.bitwise_or.reduceat(rows["metrics"][CARD_SETS]["played"], starts) if notes_cards else 0
            parts.append((chunk.meetings, chunk.counts(), np.add.reduceat(margin_steps(rows), starts), cards))

        play_meetings(meetings(), take, self.context, self.progress, with_metrics=notes_cards)
        self.next_game, self.played = first + max(sizes, default=0) * games, self.played + sum(sizes) * games
        counts, margins, played = (np.zeros((sum(sizes), *shape), np.int64) for shape in ([len(Outcome)], [], [2]))
        for places, more_counts, more_margins, more_cards in parts:
            counts[places] += more_counts
            margins[places] += more_margins
            played[places] |= more_cards
        means, spans = margins / MARGIN_STEPS / games, starmap(slice, pairwise(accumulate(sizes, initial=0)))
        return [PairResults(counts[span], means[span], played[span]) for span in spans]

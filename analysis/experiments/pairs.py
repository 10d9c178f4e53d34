"""Plays thousands of pairs of lists, with a few games each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.pace import pace_of
from analysis.execution.playing import play_matches, seated
from analysis.experiments.trials import FIRST_SEARCH_GAME
from analysis.specs.setup import Setup
from analysis.stats.equilibrium import Numbers
from analysis.stats.paired import HALVES, MARGIN_STEPS, margin_steps, outcomes_for
from simcore.contract.cards import Lineup
from simcore.contract.status import CARD_SETS, Outcome
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Match, Rows

Pair: TypeAlias = tuple[Lineup, ...]
"""The first side's list, and the second's."""

_PAIRS_A_SERIES = 64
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
        sizes, first = list[int](), self.next_game
        parts = list[tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]]()
        taken = list[int]()

        def batches() -> Iterator[tuple[Match, range]]:
            for setup, pairs in variants:
                sizes.append(0)
                for match, size in _matches(setup, iter(pairs), first, games):
                    start, sizes[-1] = first + sizes[-1] * games, sizes[-1] + size
                    parts.append(_blank(size))
                    taken.append(0)
                    yield match, range(start, start + size * games)

        def take(number: int, rows: Rows) -> None:
            _add_rows(parts[number], rows, taken[number], games, notes_cards)
            taken[number] += len(rows)

        play_matches(batches(), take, self.context, self.progress, with_metrics=notes_cards)
        self.next_game, self.played = first + max(sizes, default=0) * games, self.played + sum(sizes) * games
        counts, margins, played = (np.concatenate(each) for each in zip(_blank(0), *parts, strict=True))
        means, ends = margins / MARGIN_STEPS / games, np.cumsum(sizes)
        by_variant = (np.split(each, ends)[:-1] for each in (counts, means, played))
        return [PairResults(*each) for each in zip(*by_variant, strict=True)]


def _blank(pairs: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    return np.zeros((pairs, len(Outcome)), np.int64), np.zeros(pairs, np.int64), np.zeros((pairs, 2), np.int64)


def _add_rows(totals: Sequence[NDArray[np.int64]], rows: Rows, earlier: int, games: int, notes_cards: bool) -> None:
    """Of a series in which each pair has `games`, after that many `earlier` rows."""
    (counts, margins, played), places = totals, np.arange(earlier, earlier + len(rows)) // games
    counts += np.bincount(places * len(Outcome) + outcomes_for(rows, 0), minlength=counts.size).reshape(counts.shape)
    starts, pairs = np.maximum(0, np.arange(-(earlier % games), len(rows), games)), slice(places[0], places[-1] + 1)
    margins[pairs] += np.add.reduceat(margin_steps(rows), starts)
    if notes_cards:
        played[pairs] |= np.bitwise_or.reduceat(rows["metrics"][CARD_SETS]["played"], starts)


def _matches(setup: Setup, pairs: Iterator[Pair], start: int, games: int) -> Iterator[tuple[Match, int]]:
    """Each with the number of pairs that it plays."""
    while some := list(islice(pairs, _PAIRS_A_SERIES)):
        series = _series(setup, some, start, games)
        yield seated(setup.with_lineups(*some[0]), series=series), len(some)
        start += len(some) * games


def _series(setup: Setup, pairs: Sequence[Pair], start: int, games: int) -> Series:
    return Series(setup.game.drafts(pairs, setup.rules), start + games * np.arange(1, len(pairs) + 1, dtype=np.int64))

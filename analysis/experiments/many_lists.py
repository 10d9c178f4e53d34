"""Many lists against one field, with a few games each."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import seated
from analysis.experiments.field import Field
from analysis.experiments.trials import MatchGames, play_variants, shared_out
from analysis.stats.paired import outcomes_for
from simcore.contract.cards import Lineup
from simcore.contract.kernel import Drafts
from simcore.contract.status import Outcome
from simcore.players.player import Player
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Rows

_LISTS_A_SERIES = 512


class ManyLists:
    """The games are shared out among the lists, and apart from that among the opponents."""

    def __init__(self, against: Field, lineups: Sequence[Lineup], context: RunContext, progress: Progress) -> None:
        self._against, self._lineups, self._context, self._progress = against, lineups, context, progress
        self._drafts: dict[tuple[int, range], Drafts] = {}

    def counts(self, players: Sequence[Player], games: range) -> NDArray[Any]:
        """By player, list and outcome. All the players play the same games."""
        counts = np.zeros((len(players), len(self._lineups), len(Outcome)), np.int64)
        ends = np.array([part.stop for part in shared_out(games, [1] * len(self._lineups))], np.int64)

        def take(player: int, place: int, rows: Rows, side: int) -> None:
            lists = np.searchsorted(ends, games.start + place + np.arange(len(rows)), side="right")
            np.add.at(counts[player], (lists, outcomes_for(rows, side)), 1)

        variants = (partial(self._match_games, player, ends) for player in players)
        play_variants(variants, games, self._context, self._progress, take)
        return counts

    def _match_games(self, player: Player, ends: NDArray[np.int64], games: range) -> Iterator[MatchGames]:
        seats = self._against.seats
        for place, part in enumerate(shared_out(games, [seat.share for seat in seats])):
            first, last = np.searchsorted(ends, [part.start, part.stop - 1], side="right").tolist()
            start = part.start
            for index in range(first, last + 1, _LISTS_A_SERIES) if part else ():
                lists = range(index, min(index + _LISTS_A_SERIES, last + 1))
                series = Series(self._drafts_of(place, lists), ends[lists.start : lists.stop])
                setup = self._against.setup(seats[place], self._lineups[index], player)
                stop = min(int(ends[lists[-1]]), part.stop)
                yield MatchGames(seated(setup, series=series), seats[place].side, range(start, stop))
                start = stop

    def _drafts_of(self, place: int, lists: range) -> Drafts:
        if (place, lists) not in self._drafts:
            base, seat = self._against.base, self._against.seats[place]
            matches = [seat.seated(self._lineups[index]) for index in lists]
            self._drafts[place, lists] = base.game.drafts(matches, base.rules)
        return self._drafts[place, lists]

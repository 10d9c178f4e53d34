"""Which mixes of cards win?"""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.paired import count_outcomes, mean_points
from analysis.studies.compositions_result import CompositionsResult, Mix
from analysis.studies.field import Field, Shares, read_field
from analysis.studies.running import Machine, Scheduler, seated
from analysis.studies.setup import DEFAULT_SEED, Number, prepare_unseated, whole_option
from analysis.studies.trials import (
    FIRST_SEARCH_GAME,
    Leg,
    games_a_row,
    play_variants,
    shared_out,
)
from simcore.cards.editing import Dimension
from simcore.contract.cards import Lineup
from simcore.contract.kernel import Packed
from simcore.contract.status import Outcome
from simcore.errors import InputError, Problems, fold, quoted, unknown
from simcore.players.player import Player
from simcore.registry import GameSource
from simcore.runtime.engine import Rows

_USUAL_SAMPLES = 300
_LISTS_IN_ALL = 1800
_MOST_SAMPLES = 2000
_FEWEST_A_LIST = 10
_SECONDS_A_ROW = 4
_SECONDS_IN_ALL = 24
_REFIT_SHARE = 0.25
"""Of a row's games, for each setting tried."""
_TRIES = 20
_AS_GIVEN = "the policy's own"


def compositions(
    game: GameSource,
    lists: ListSources = None,
    *,
    by: str | None = None,
    mix: Number | Iterable[Number] = (),
    samples: Number | None = None,
    shares: Shares = None,
    games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> CompositionsResult:
    """The win rate of each `mix` of the kind `by`, over `samples` random lists like the first, against the others.

    The result's `frame` has a row a mix. `games` is for each mix.
    """
    against = read_field(*prepare_unseated(game, lists, seed, policy, rule, cards, set), shares)
    dimension, machine = _dimension(against, by), Machine.checked(threads, progress, scheduler)
    texts = mix if isinstance(mix, Iterable) and not isinstance(mix, str) else [mix]
    given = list(dict.fromkeys(" ".join(str(each).split()) for each in texts))
    count = games_a_row(against.base, games, min(_SECONDS_A_ROW, _SECONDS_IN_ALL / len(given or dimension.mixes)))
    usual = max(2, min(_USUAL_SAMPLES, _LISTS_IN_ALL // len(given or dimension.mixes), count // _FEWEST_A_LIST))
    size = whole_option("samples", usual if samples is None else samples, 2, _MOST_SAMPLES)
    if count < size:
        raise InputError(f"--games: {count} is fewer than the {size} lists of a mix")
    mixes, impossible = _possible(against, dimension, given, size)
    path = CompositionsResult.destination(out, against.base.files)

    player = against.base.players[0]
    refits = against.editor.refits if player.base == "default" else {}
    players = {_AS_GIVEN: player} | {name: player.with_weights(values) for name, values in refits.items()}
    refit_games = max(size, int(count * _REFIT_SHARE)) * bool(refits)
    fitting = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + refit_games)
    total = len(mixes) * (count + refit_games * len(players)) + count
    with (
        machine.playing(against.setup(), total, against.everyone()),
        Progress("Playing the mixes", progress, total) as shown,
    ):
        results = []
        for name in mixes:
            sample = _Sample(against, list(_lists(against, dimension, name, range(size))), machine, shown)
            refit = sample.best_of(players, fitting) if fitting else None
            results.append(Mix(name, sample.counts(players[refit or _AS_GIVEN], range(count)), refit))
        best = max(results, key=lambda each: mean_points(each.counts.sum(axis=0)))
        sample = _Sample(against, list(_lists(against, dimension, best.name, range(size, 2 * size))), machine, shown)
        fresh = replace(best, counts=sample.counts(players[best.refit or _AS_GIVEN], range(count, 2 * count)))
    return CompositionsResult(against, dimension, results, fresh, impossible).written_to(path)


def _dimension(against: Field, by: str | None) -> Dimension:
    dimensions = against.editor.dimensions(against.own)
    found = next((each for name, each in dimensions.items() if by is None or fold(name) == fold(by)), None)
    if found is None:
        raise InputError(f"--by: {unknown('kind of mix', str(by), dimensions)}")
    return found


def _lists(against: Field, dimension: Dimension, mix: str, numbers: range) -> Iterator[Lineup]:
    """List number N of every mix comes from the same dice, so that the mixes are compared on like lists."""
    for number in numbers:
        for attempt in range(_TRIES):
            try:
                lines = dimension.sample(mix, random.Random(f"{against.base.seed} {number} {attempt}"))
                yield against.editor.build(lines, against.own)
                break
            except InputError:
                if attempt == _TRIES - 1:
                    raise


def _possible(against: Field, dimension: Dimension, given: Sequence[str], size: int) -> tuple[list[str], list[str]]:
    """The mixes to play, and why any of the usual ones cannot be. One that the user gave is refused."""
    mixes, problems = [], Problems()
    for name in dict.fromkeys(given or dimension.mixes):
        with problems.at(f"--mix {quoted(name)}" if given else name):
            for _ in _lists(against, dimension, name, range(size)):
                pass
            mixes.append(name)
    if given or not mixes:
        problems.raise_any()
    return mixes, problems


@dataclass
class _Sample:
    """The lists of one mix. The games are shared out among the lists, and apart from that among the opponents."""

    against: Field
    lineups: Sequence[Lineup]
    machine: Machine
    progress: Progress
    _packs: dict[tuple[int, int], Packed] = field(default_factory=dict)

    def best_of(self, players: Mapping[str, Player], games: range) -> str:
        return max(players, key=lambda name: mean_points(self.counts(players[name], games).sum(axis=0)))

    def counts(self, player: Player, games: range) -> NDArray[Any]:
        """By list and outcome."""
        counts = np.zeros((len(self.lineups), len(Outcome)), np.int64)

        def take(index: int, _place: int, rows: Rows, side: int) -> None:
            counts[index] += count_outcomes(rows, side)

        parts = enumerate(shared_out(games, [1] * len(self.lineups)))
        play_variants((partial(self._legs, player, *each) for each in parts), games, self.machine, self.progress, take)
        return counts

    def _legs(self, player: Player, index: int, own: range, games: range) -> Iterator[Leg]:
        seats = self.against.seats
        for place, part in enumerate(shared_out(games, [seat.share for seat in seats])):
            if common := range(max(own.start, part.start), min(own.stop, part.stop)):
                setup = self.against.setup(seats[place], self.lineups[index], player)
                if (index, place) not in self._packs:
                    self._packs[index, place] = setup.game.pack(setup.lineups, setup.rules)
                yield Leg(seated(setup, self._packs[index, place]), seats[place].side, common)

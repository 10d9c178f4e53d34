"""Looks for the cheapest patches that make a match fair, adding one changed value at a time."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from math import ceil, sqrt

import numpy as np

from analysis.display.progress import Progress
from analysis.display.wording import joined
from analysis.execution.context import RunContext
from analysis.experiments.trials import FIRST_SEARCH_GAME, Comparison, of_setup, run_trial, share_of
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance, leaning
from analysis.stats.paired import HALVES, Pairs, mean_points
from analysis.stats.tally import WINS
from analysis.studies.fixes.rebalance.patches import (
    VALUE_COST,
    Patch,
    Tunable,
    allowed_values,
    changes_of,
    cost_of,
    is_free,
    rule_strings,
    touched,
    with_patch,
)
from simcore.contract.status import Outcome
from simcore.errors import InputError, warn
from simcore.runtime.game_runner import StuckGame

MOST_PATCHES = 3
BUDGET_IN_ROWS = 60
_AMPLE = 16
"""Times the fewest games that could show a patch to be fair."""
_MOST_VALUES = 8
_AIM = 0.7
"""Of the tolerance. A patch at the very edge could not be shown to be fair."""
_UNDECIDED_SHARE, _UNDECIDED_SLACK = 0.25, 0.01
_MARGIN_WORTH = 0.5
_BEAM, _SHORTLIST, _MOST_BISECTED, _MOST_PARTIAL = 6, 40, 6, 16
_MOST_ALIKE = 2
"""Of the beam, on the same cards. Otherwise one strong card would crowd out every other patch."""
_MOST_RETRIES = 3
_SURE = 2.5
"""Standard errors."""

Move = tuple[Tunable, int]
"""A number on a card or a rule, and whether to raise it (1) or lower it (-1)."""


def before_and_after(
    name: str, setup: Setup, patches: Sequence[Patch], games: int, context: RunContext, shown: Progress
) -> list[Comparison]:
    """Unpatched, and then with each patch, on games that the search never plays."""
    variants = [of_setup(partial(with_patch, setup, patch)) for patch in ({}, *patches)]
    before, *after = run_trial(variants, range(games), context, shown)
    return [Comparison(name, before, 0), *(Comparison(name, pairs, len(patches)) for pairs in after)]


def works_by_stalling(before: Pairs, after: Pairs, favoured: int) -> bool:
    """Over a quarter of the wins that it takes from the favoured side become draws or timeouts."""
    shift = after.variant / after.variant.sum() - before.variant / before.variant.sum()
    undecided = shift[Outcome.DRAW] + shift[Outcome.TIMEOUT]
    return bool(undecided > _UNDECIDED_SLACK + _UNDECIDED_SHARE * max(0.0, -shift[WINS[favoured]]))


def aim_for(tolerance: float, games: int) -> float:
    """How near to even a patch must seem, for `games` to stand a good chance of showing that it is fair."""
    return max((1 - _AIM) * tolerance, min(_AIM * tolerance, tolerance - 2 / sqrt(games)))


def fewest_games(tolerance: float) -> int:
    """With fewer, even a perfect patch could hardly be shown to be fair."""
    return ceil((_SURE / 2 / tolerance) ** 2)


def different(patches: Iterable[Patch]) -> list[Patch]:
    """The cheapest first, without any that touches all the cards of a cheaper one."""
    kept: list[Patch] = []
    for patch in sorted(patches, key=cost_of):
        if not any(touched(each) <= touched(patch) for each in kept):
            kept.append(patch)
    return kept


class _OutOfGamesError(Exception):
    pass


@dataclass(frozen=True)
class _Node:
    patch: Patch
    moves: Sequence[Move]
    """Those worth trying next."""
    gain: float = 0.0


@dataclass
class PatchSearch:
    setup: Setup
    favoured: int
    tolerance: float
    games: int
    """Of the confirmation."""
    budget: int
    context: RunContext
    progress: Progress
    played: int = 0
    fair: list[Patch] = field(default_factory=list)
    stalling: list[Patch] = field(default_factory=list)
    """Those that even out the wins, but by adding draws or timeouts."""
    ran_out: bool = False
    _ranges: dict[Move, range] = field(default_factory=dict)
    _trials: dict[tuple[frozenset[tuple[Tunable, int]], int], Pairs] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A fast game confirms on far more games than a short search could give to each value that it tries.
        self._full = min(self.games, max(self.budget // BUDGET_IN_ROWS, _AMPLE * fewest_games(self.tolerance)))
        self._screening, self._rough, self._fine = (
            min(self._full, max(least, self._full // share)) for least, share in ((100, 60), (400, 20), (3000, 3))
        )
        self._aim = aim_for(self.tolerance, self.games)

    @property
    def nearest(self) -> Patch:
        """Of those that had more than a first look and do not stall. It is empty if none did better than no patch."""
        tried = (
            (dict(changes), trial)
            for (changes, games), trial in self._trials.items()
            if games >= self._rough and not self._stalls(trial)
        )
        return min(tried, key=lambda each: abs(self._excess_rate(each[1])), default=({}, None))[0]

    def run(self, tunables: Sequence[Tunable], outliers: Collection[str] = ()) -> None:
        """If any fair patch starts by changing one of the `outliers`, which are ids, only such patches are found."""
        self._ranges = {
            (tunable, way): values[: allowed_values(self.setup, tunable, values, reads_lists=True)]
            for tunable in tunables
            for way in (1, -1)
            if (values := tunable.values_towards(way))
        }
        moves = list(self._ranges)
        self._screening = max(1, min(self._screening, self.budget // (3 * len(moves) + 1)))
        try:
            if mending := [move for move in moves if move[0].owner in outliers]:
                self._grow_from([replace(node, moves=moves) for node in self._grow(_Node({}, mending))])
            if not self.fair:
                self._grow_from([_Node({}, moves)])
        except _OutOfGamesError:
            self.ran_out = True

    def _grow_from(self, nodes: Sequence[_Node]) -> None:
        beam = self._best_of(nodes) if len(nodes) > 1 else nodes
        for _ in range(_MOST_VALUES - max((len(node.patch) for node in beam), default=0)):
            beam = self._best_of([child for node in beam if self._may_pay(node.patch) for child in self._grow(node)])

    def _may_pay(self, patch: Patch, extra: float = VALUE_COST) -> bool:
        """Whether it, with that much more, could still be among those offered."""
        cheaper = [each for each in different(self.fair) if cost_of(each) <= cost_of(patch) + extra]
        return len(cheaper) < MOST_PATCHES and not any(touched(each) <= touched(patch) for each in cheaper)

    def _best_of(self, nodes: Sequence[_Node]) -> list[_Node]:
        """The one that has come furthest, and those that have come furthest for their cost."""
        nodes = [node for node in nodes if self._may_pay(node.patch)]
        by_value = sorted(nodes, key=lambda node: -node.gain / cost_of(node.patch))
        beam: dict[frozenset[Tunable], _Node] = {}
        for node in (*by_value[:1], *sorted(nodes, key=lambda node: -node.gain)[:1], *by_value):
            alike = sum(touched(each.patch) == touched(node.patch) for each in beam.values())
            if len(beam) < _BEAM and alike < _MOST_ALIKE:
                beam.setdefault(frozenset(node.patch), node)
        return list(beam.values())

    def _grow(self, node: _Node) -> list[_Node]:
        """First it tries each number at its lowest or highest allowed value, to see which ones matter.

        Where that overshoots, it looks for the value between that is fair. It returns the patches that fall short.
        """
        moves = (move for move in node.moves if is_free(move[0], node.patch))
        ranges = {move: values for move in moves if (values := self._paying(node.patch, move[0], self._ranges[move]))}
        here, *ends = self._play(
            [node.patch, *({**node.patch, d: r[-1]} for (d, _), r in ranges.items())], self._screening
        )
        gains = {
            move: self._excess_score(here) - self._excess_score(end) for move, end in zip(ranges, ends, strict=True)
        }
        helpful = sorted((move for move in ranges if gains[move] > 0), key=lambda move: -gains[move])
        reaching = [move for move, end in zip(ranges, ends, strict=True) if gains[move] > 0 and self._may_reach(end)]
        reaching.sort(
            key=lambda move: cost_of({**node.patch, move[0]: ranges[move][len(ranges[move]) // 2]}) - gains[move]
        )
        for move in reaching[:_MOST_BISECTED]:
            ranges[move] = self._bisect(node.patch, move[0], ranges[move])
        # What was just found may have made some of them pointless.
        stops = (
            [{**node.patch, tunable: value} for value in self._stops(tunable, ranges[tunable, way])]
            for tunable, way in helpful
        )
        paying = filter(None, (list(filter(self._may_pay, each)) for each in stops))
        patches = list(chain.from_iterable(islice(paying, _MOST_PARTIAL)))
        start, *trials = self._play([{}, *patches], self._rough)
        return [
            _Node(patch, self._shortlist(patch, helpful), self._excess_score(start) - self._excess_score(trial))
            for patch, trial in zip(patches, trials, strict=True)
            if self._excess_rate(trial) > 0
            and self._excess_score(trial) < self._excess_score(here)
            and not self._stalls(trial)
        ]

    def _shortlist(self, patch: Patch, helpful: Sequence[Move]) -> list[Move]:
        """With all the numbers of its own cards: one that seemed idle may matter once the others have changed."""
        own = (move for move in self._ranges if move[0].owner in touched(patch))
        return list(dict.fromkeys([*helpful[:_SHORTLIST], *own]))

    def _stops(self, tunable: Tunable, values: range) -> list[int]:
        """Values at which a number may be left, for another to finish the job."""
        usual = [value for value in values[:1000] if tunable.usual[0] <= value <= tunable.usual[1]]
        return list(dict.fromkeys([*usual[:1], *values[len(values) // 2 :][:1], *values[-1:]]))

    def _paying(self, patch: Patch, tunable: Tunable, values: range) -> range:
        return values[: bisect_left(values, True, key=lambda value: not self._may_pay({**patch, tunable: value}, 0))]

    def _bisect(self, patch: Patch, tunable: Tunable, values: range) -> range:
        """Notes the first value that is fair, if one is. Returns those that fall short."""
        values = self._paying(patch, tunable, values)
        first = bisect_left(values, True, key=lambda value: self._reaches({**patch, tunable: value}))
        for place in range(first, min(len(values), first + _MOST_RETRIES)):
            if (excess := self._try({**patch, tunable: values[place]})) <= self._aim:
                # If one step goes from too little to too much, luck may have spoken against the value before it.
                if excess < -self._aim and place == first > 0:
                    self._try({**patch, tunable: values[place - 1]})
                break
        return values[:first]

    def _try(self, patch: Patch) -> float:
        """Notes it if it is fair, and returns its excess rate."""
        before, after = self._play([{}, patch], self._fine)
        if abs(self._excess_rate(after)) <= self.tolerance + _SURE * 0.5 / sqrt(self._fine):
            # At full size, since one that fails its confirmation would have kept the next value from being tried.
            before, after = self._play([{}, patch], self._full)
        if abs(self._excess_rate(after)) <= self._aim:
            is_sound = leaning(after.variant, self.tolerance).balance == Balance.BALANCED
            is_sound = is_sound and not works_by_stalling(before, after, self.favoured)
            (self.fair if is_sound else self.stalling).append(patch)
        return self._excess_rate(after)

    def _reaches(self, patch: Patch) -> bool:
        (trial,) = self._play([patch], self._rough)
        if abs(self._excess_rate(trial) - self._aim) < _SURE * 0.5 / sqrt(self._rough):
            (trial,) = self._play([patch], self._fine)
        return self._excess_rate(trial) <= self._aim

    def _may_reach(self, trial: Pairs) -> bool:
        return self._excess_rate(trial) <= self._aim + 1 / sqrt(self._screening)

    def _stalls(self, trial: Pairs) -> bool:
        return leaning(trial.variant, self.tolerance).balance == Balance.STALLS

    def _excess_rate(self, trial: Pairs) -> float:
        """How far the favoured side's win rate is above a half."""
        share = share_of(trial.variant)
        return (share.rate - 0.5) * (1 - 2 * self.favoured) if share else 0.0

    def _excess_score(self, trial: Pairs) -> float:
        """The same over all games, with the margin added, which still moves where one side always wins."""
        return (mean_points(trial.variant, HALVES) - 0.5 + _MARGIN_WORTH * trial.mean_margin) * (1 - 2 * self.favoured)

    def _play(self, patches: Sequence[Patch], games: int) -> list[Pairs]:
        keys = [(frozenset(patch.items()), games) for patch in patches]
        new = {key: patch for key, patch in zip(keys, patches, strict=True) if key not in self._trials}
        if self.played + len(new) * games > self.budget:
            raise _OutOfGamesError
        self.played += len(new) * games
        self._trials.update(zip(new, self._trials_of(list(new.values()), games), strict=True))
        return [self._trials[key] for key in keys]

    def _trials_of(self, patches: Sequence[Patch], games: int) -> list[Pairs]:
        """A patch that breaks a user's game, or makes one of the lists illegal, counts as no help at all."""
        variants = [of_setup(partial(with_patch, self.setup, patch)) for patch in patches]
        try:
            return run_trial(variants, range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + games), self.context, self.progress)
        except (StuckGame, InputError) as error:
            if len(patches) > 1:
                return [trial for patch in patches for trial in self._trials_of([patch], games)]
            if not patches[0]:
                raise
            if isinstance(error, StuckGame):
                changes = joined([*map(str, changes_of(patches[0], self.setup)), *rule_strings(patches[0])])
                warn(f"the search passed over {changes}, with which a game cannot go on: {error.cause}")
            lost, outcomes = Pairs(), np.full(games, WINS[self.favoured])
            lost.add(outcomes, outcomes)
            lost.margin = games * (1 - 2 * self.favoured)
            return [lost]

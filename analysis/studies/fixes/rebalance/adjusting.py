"""Changes a patch, a few values at a time, until some pairs of lists reach a given win rate."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.trials import share_of
from analysis.experiments.whole_game.mixes import rebuilt
from analysis.specs.setup import Setup
from analysis.stats.paired import HALVES, Pairs, mean_points
from analysis.studies.fixes.rebalance.patches import (
    Patch,
    Tunable,
    TunableRule,
    allowed_values,
    cost_of,
    is_free,
    with_patch,
)
from analysis.studies.fixes.rebalance.search import works_by_stalling
from simcore.cards.editing import ListEditor
from simcore.contract.cards import Lineup
from simcore.errors import InputError, succeeds

_SCREENING, _SHORTLIST = 0.3, 0.2
"""Shares of the budget. The rest finds the values."""
_SHORTLISTED = 12
_MOST_VALUES, _TRIALS_A_VALUE = 4, 5
_MARGIN_WORTH = 0.25
_LEAST_COST = 0.05
_SURE, _SURE_AMONG_MANY = 1.5, 3.5
"""Standard errors."""


@dataclass(frozen=True)
class Lever:
    """A value, and the way to turn it so that the first side does worse."""

    tunable: Tunable
    direction: int
    worth: float = 1.0
    """Of its card, in win rate. If the card is weakened by more, players would rather leave it out."""
    side: int = 0
    """The one that has the card."""
    weakening: int = 0
    """If its card was too strong: the way that weakens it. No value on the other side of the old one is tried."""

    def most_gain(self, way: int) -> float:
        """`way` is 1 where the first side is to do worse, and otherwise -1."""
        return self.worth if self.side == (way < 0) else 1.0


@dataclass(frozen=True)
class Step:
    tunable: Tunable
    before: float
    after: float
    """The first side's win rate, with the lists as they were."""


@dataclass(frozen=True)
class _Option:
    lever: Lever
    values: Sequence[int]
    """The nearest first."""
    most_gain: float
    gain: float = 0.0
    """At the last of them."""


class Adjuster:
    def __init__(self, setup: Setup, pairs: Sequence[Pair], player: PairPlayer) -> None:
        """`setup` has no patch."""
        self._setup, self._pairs, self._player = setup, pairs, player
        self._ids_by_pair = [{card.id for lineup in pair for card in lineup.cards} for pair in pairs]
        self._patched_lists = dict[tuple[int, frozenset[tuple[Tunable, int]]], Lineup | None]()
        """By the identity of a list, and the part of a patch that bears on it."""

    def adjusted(
        self, patch: Patch, levers: Sequence[Lever], target: float, slack: float, budget: int
    ) -> tuple[Patch, list[Step]]:
        """Towards a win rate within `slack` of the target. Where it is below that, the levers are turned back."""
        games = max(1, int(budget * (1 - _SCREENING - _SHORTLIST)) // (1 + _MOST_VALUES * _TRIALS_A_VALUE))
        now, steps = self._counts(patch, games), list[Step]()
        way = 1 if _rate(now) > target else -1
        if abs(_rate(now) - target) <= slack:
            return patch, steps
        options = _options(levers, way, patch)
        for share in (_SCREENING, _SHORTLIST):
            options = list(self._measured(patch, options, way, int(budget * share)))
            options = sorted(options, key=_merit(patch, abs(_rate(now) - target)), reverse=True)[:_SHORTLISTED]
        while options and len(steps) < _MOST_VALUES and (needed := way * (_rate(now) - target)) > slack:
            option = max(options, key=_merit(patch, needed))
            options = [each for each in options if each.lever.tunable is not option.lever.tunable]
            if not (option := self._within_the_rules(patch, option, self._pairs)).values:
                continue
            aim = _rate(now) - way * min(needed, option.most_gain)
            found, counts = self._nearest(patch, option, way, aim, games)
            is_nearer = abs(_rate(counts) - target) < abs(_rate(now) - target)
            if is_nearer and not works_by_stalling(Pairs(np.diag(now)), Pairs(np.diag(counts)), int(way < 0)):
                steps.append(Step(option.lever.tunable, _rate(now), _rate(counts)))
                patch, now = found, counts
                options = [
                    each for each in options if each.lever.tunable in patch or is_free(each.lever.tunable, patch)
                ]
        return patch, steps

    def surely_helping(self, patch: Patch, levers: Sequence[Lever], way: int, budget: int) -> list[Lever]:
        options = _options(levers, way, patch)
        doubt = _SURE_AMONG_MANY * 0.5 / np.sqrt(max(1, budget // (len(options) + 2)))
        return [each.lever for each in self._measured(patch, options, way, budget) if each.gain > doubt]

    def _measured(self, patch: Patch, options: Sequence[_Option], way: int, budget: int) -> Iterator[_Option]:
        """Each at its furthest value. Those that do not help are left out."""
        games = max(1, budget // (len(options) + 2))
        pairs = self._pairs[:games]
        legal = [each for each in (self._within_the_rules(patch, option, pairs) for option in options) if each.values]
        patches = [patch, patch, *(_with(patch, each, each.values[-1]) for each in legal)]
        results = self._player.play_alike((self._variant(each, pairs) for each in patches), games // len(pairs))
        first, second, *scores = (float((e.scores + _MARGIN_WORTH * e.margins).mean()) for e in results)
        doubt = _SURE * 0.5 / np.sqrt(games) if len(options) <= _SHORTLISTED else 0.0
        for option, score in zip(legal, scores, strict=True):
            if (gain := way * ((first + second) / 2 - score)) > doubt:
                yield replace(option, gain=gain)

    def _within_the_rules(self, patch: Patch, option: _Option, pairs: Sequence[Pair]) -> _Option:
        """Without the values that would forbid a list of these first pairs, or that are more than a card can hold."""
        tunable, values = option.lever.tunable, option.values
        if not isinstance(tunable, TunableRule):
            pairs = list(compress(pairs, (tunable.owner in ids for ids in self._ids_by_pair))) or pairs[:1]

        def pack(value: int) -> None:
            setup, again = self._variant(_with(patch, option, value), pairs)
            setup.game.pack(again[0], setup.rules)

        if succeeds(pack, values[-1]):
            return option
        return replace(option, values=values[: bisect_left(values, True, key=lambda each: not succeeds(pack, each))])

    def _nearest(self, patch: Patch, option: _Option, way: int, aim: float, games: int) -> tuple[Patch, NDArray[Any]]:
        """By bisection."""
        values = option.values[: max(1, allowed_values(self._setup, option.lever.tunable, option.values))]
        values, tried = values[:: 1 + len(values) // 2**_TRIALS_A_VALUE], dict[int, NDArray[Any]]()

        def passes(value: int) -> bool:
            tried[value] = self._counts(_with(patch, option, value), games)
            return way * (_rate(tried[value]) - aim) <= 0

        bisect_left(values, True, key=passes)
        best = min(tried, key=lambda value: abs(_rate(tried[value]) - aim))
        return _with(patch, option, best), tried[best]

    def _counts(self, patch: Patch, games: int) -> NDArray[Any]:
        pairs = self._pairs[:games]
        return np.asarray(self._player.play(*self._variant(patch, pairs), games // len(pairs)).counts.sum(axis=0))

    def _variant(self, patch: Patch, pairs: Sequence[Pair]) -> tuple[Setup, list[Pair]]:
        """Raises an InputError if the patch makes one of the lists illegal."""
        setup = with_patch(self._setup, patch, reads_lists=False)
        editor, lists = setup.editor(), {id(each): each for pair in pairs for each in pair}
        again = {key: new for key, lineup in lists.items() if (new := self._patched(lineup, patch, editor))}
        if len(again) < len(lists):
            raise InputError("the patch makes a list illegal")
        return setup, [tuple(again[id(each)] for each in pair) for pair in pairs]

    def _patched(self, lineup: Lineup, patch: Patch, editor: ListEditor) -> Lineup | None:
        """Most patches leave most lists as they were. A list of a user's game holds the whole table, so none does."""
        if self._setup.game.is_own:
            return rebuilt(editor, lineup)
        ids = {card.id for card in lineup.brought()}
        bearing = frozenset(each for each in patch.items() if isinstance(each[0], TunableRule) or each[0].owner in ids)
        if (key := (id(lineup), bearing)) not in self._patched_lists:
            self._patched_lists[key] = rebuilt(editor, lineup)
        return self._patched_lists[key]


def _rate(counts: NDArray[Any]) -> float:
    share = share_of(counts)
    return share.rate if share else mean_points(counts, HALVES)


def _with(patch: Patch, option: _Option, value: int) -> Patch:
    changed = {**patch, option.lever.tunable: value}
    return {tunable: each for tunable, each in changed.items() if each != tunable.present}


def _options(levers: Sequence[Lever], way: int, patch: Patch) -> list[_Option]:
    return [_Option(each, values, each.most_gain(way)) for each in levers if (values := _values(each, way, patch))]


def _values(lever: Lever, way: int, patch: Patch) -> list[int]:
    """Those beyond the one that the patch gives it."""
    tunable, direction = lever.tunable, way * lever.direction
    if tunable not in patch and not is_free(tunable, patch):
        return []
    behind, now = tunable.values_towards(-direction), patch.get(tunable, tunable.present)
    back = behind[: behind.index(now)][::-1] if now in behind else range(0)
    beyond = (
        each for each in (*back, tunable.present, *tunable.values_towards(direction)) if direction * (each - now) > 0
    )
    return [value for value in beyond if not lever.weakening or lever.weakening * (value - tunable.present) > 0]


def _merit(patch: Patch, needed: float) -> Callable[[_Option], float]:
    """What it gains for what it costs, if its gain grows evenly along its values."""

    def merit(option: _Option) -> float:
        gain = min(option.gain, needed, option.most_gain)
        place = min(len(option.values), max(1, round(len(option.values) * gain / option.gain)))
        reached = option.gain * place / len(option.values)
        useful = gain - max(0.0, reached - needed)
        return useful / max(_LEAST_COST, cost_of(_with(patch, option, option.values[place - 1])) - cost_of(patch))

    return merit

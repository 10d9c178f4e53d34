"""Looks for a patch that is still fair once both sides have rebuilt their lists around it.

It mends the outliers first. Then it adjusts the patch to the best lists and lets both sides rebuild, in turn.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.trials import share_of
from analysis.experiments.whole_game.meta import Meta, solved
from analysis.experiments.whole_game.mixes import Mix, pairs_between, rebuilt
from analysis.experiments.whole_game.pool import Pool, differs_only_by_seat, with_random_lists
from analysis.experiments.whole_game.ratings import Rating, confirm_extremes, ratings_of
from analysis.experiments.whole_game.search import BestListSearch
from analysis.experiments.whole_game.survey import Survey
from analysis.experiments.whole_game.swaps import Swaps
from analysis.stats.balance import Balance
from analysis.stats.paired import HALVES, mean_points
from analysis.studies.fixes.rebalance.adjusting import Adjuster, Lever, Step
from analysis.studies.fixes.rebalance.outliers import OUTLYING
from analysis.studies.fixes.rebalance.patches import Patch, Tunable, TunableRule, TunableValue, with_patch
from simcore.contract.cards import COST, Lineup

_BEFORE, _RATING, _MENDING, _ADJUSTING, _REBUILDING, _CONFIRMING = 0.18, 0.02, 0.02, 0.175, 0.36, 0.245
"""Shares of the budget. The rounds share those for adjusting and rebuilding, and a last adjustment follows them."""
_FEWEST_ROUNDS, _MOST_ROUNDS = 2, 4
_GAMES_TO_REBUILD = 30_000
"""A short run has fewer rounds. A smaller search measures its lists so roughly that the patch would chase luck."""
_MOST_MENDED = 3
_SHIPPED_OUTLYING = 5
"""As `OUTLYING`, for a card that the user has not touched."""
_AIM = 0.5
"""Of the tolerance."""
_PAIRS = 120
_RIVALS = 2
"""The archetypes against which a dominant faction is evened."""
_LOCAL_GAIN = 1.5
_LEAST_GAIN = 0.02


@dataclass(frozen=True)
class Reason:
    step: Step
    outlier: Rating | None = None
    """If the step mends one."""
    dominant: str | None = None
    """If the step ends a faction's dominance."""


@dataclass
class Rebalanced:
    before: Meta
    after: Meta | None = None
    """From a search that knew nothing of the one that found the patch."""
    patch: Patch = field(default_factory=dict)
    reasons: dict[Tunable, Reason] = field(default_factory=dict)
    rounds: int = 0
    games: int = 0


def is_fair(meta: Meta, tolerance: float) -> bool:
    """As far as its figures point, with their errors left aside."""
    if meta.verdict[0] == Balance.STALLS or (share := share_of(meta.best.counts)) is None:
        return False
    if meta.best.is_mirror:
        return len({each.faction or each.name for each in meta.worth_playing}) > 1
    return abs(share.rate - 0.5) <= tolerance


class WholeGameRebalancing:
    def __init__(self, pool: Pool, tunables: Sequence[Tunable], tolerance: float, context: RunContext) -> None:
        self._pool, self._setup, self._tunables, self._tolerance = pool, pool.setup, tunables, tolerance
        self._player, self._dice = PairPlayer(context), random.Random(f"patches {pool.setup.seed}")
        self._rounds = min(max(_FEWEST_ROUNDS, int(pool.budget * _REBUILDING) // _GAMES_TO_REBUILD), _MOST_ROUNDS)

    def run(self) -> Rebalanced:
        search = BestListSearch(self._setup, self._pool.given, self._player)
        found = Rebalanced(meta := self._solved(search, _BEFORE, "Finding the best lists as the game stands"))
        if meta.verdict[0] != Balance.STALLS:
            self._mend_outliers(found)
            self._patch_and_rebuild(found, search, meta)
        if found.patch:
            fresh = with_random_lists(replace(with_patch(self._setup, found.patch, False), seed=self._setup.seed ^ 1))
            given = filter(None, (rebuilt(fresh.editor(), each) for each in self._pool.given))
            search = BestListSearch(fresh, list(given), self._player)
            found.after = self._solved(search, _CONFIRMING, "Confirming with a fresh search")
        found.games = self._player.played
        return found

    def _games(self, share: float, label: str) -> tuple[int, Progress]:
        games = int(self._pool.budget * share)
        self._player.progress = self._player.context.progress.track(label, games)
        return games, self._player.progress

    def _solved(self, search: BestListSearch, share: float, label: str) -> Meta:
        games, shown = self._games(share, label)
        with shown:
            return solved(search, games, self._pool.most_games, self._tolerance)

    def _patch_and_rebuild(self, found: Rebalanced, search: BestListSearch, meta: Meta) -> None:
        is_stale, share = bool(found.patch), _REBUILDING / self._rounds
        for found.rounds in range(1, self._rounds + 1):
            if not is_stale and not (self._needs_adjusting(found, meta) and self._adjust(found, meta)):
                return
            search.carry_over(with_random_lists(with_patch(self._setup, found.patch, False)))
            meta, is_stale = self._solved(search, share, f"Rebuilding the lists, round {found.rounds}"), False
        # A small change to the cards hardly changes which lists are best, so the last one needs no rebuilding.
        if self._needs_adjusting(found, meta):
            self._adjust(found, meta)

    def _needs_adjusting(self, found: Rebalanced, meta: Meta) -> bool:
        """A game that was fair is not changed for a lead that may be only the search's own error."""
        low, high = meta.best.bounds
        may_still_be_even = is_fair(found.before, self._tolerance) and not meta.best.is_mirror and low <= 0.5 <= high
        return not (may_still_be_even or is_fair(meta, self._tolerance * (_AIM if found.patch else 1)))

    def _adjust(self, found: Rebalanced, meta: Meta) -> bool:
        """Returns whether it changed the patch."""
        dominant = meta.archetypes[0].faction if meta.best.is_mirror else None
        mixes = _leader_and_rivals(meta) if meta.best.is_mirror else meta.best.mixes
        if not all(mixes):
            return False
        pairs = pairs_between(mixes, _PAIRS, self._dice)
        self._dice.shuffle(pairs)
        games, shown = self._games(_ADJUSTING / (self._rounds + 1), "Adjusting the patch")
        with shown:
            mended = {reason.outlier.card.id for reason in found.reasons.values() if reason.outlier}
            levers = list(self._levers(pairs, meta.survey, mended))
            if differs_only_by_seat(self._setup) and any(isinstance(each.tunable, TunableValue) for each in levers):
                games //= 2
                levers = self._for_one_seat(levers, pairs, found.patch, meta, games)
            adjuster, slack = Adjuster(self._setup, pairs, self._player), self._tolerance * _AIM * _AIM
            found.patch, steps = adjuster.adjusted(found.patch, levers, 0.5, slack, games)
        for step in steps:
            found.reasons.setdefault(step.tunable, Reason(step, dominant=dominant))
        return bool(steps)

    def _for_one_seat(
        self, levers: Sequence[Lever], pairs: Sequence[Pair], patch: Patch, meta: Meta, games: int
    ) -> list[Lever]:
        """The rules, and the values that tell when both sides bring the same list. Others change only the lists."""
        alike = [tuple(replace(pair[place % 2], side=side) for side in range(2)) for place, pair in enumerate(pairs)]
        way = 1 if mean_points(meta.best.counts, HALVES) > 0.5 else -1
        values = [each for each in levers if isinstance(each.tunable, TunableValue)]
        telling = Adjuster(self._setup, alike, self._player).surely_helping(patch, values, way, games)
        return [each for each in levers if isinstance(each.tunable, TunableRule)] + telling

    def _levers(self, pairs: Sequence[Pair], survey: Survey, mended: Collection[str]) -> Iterator[Lever]:
        """A higher number is taken to help the side that has more copies of its card, unless it is a cost."""
        first, second = (Counter(card.id for pair in pairs for card in pair[side].brought()) for side in range(2))
        for tunable in self._tunables:
            if isinstance(tunable, TunableRule):
                yield from (Lever(tunable, way) for way in (1, -1))
            elif lead := (first[tunable.owner] - second[tunable.owner]) / len(pairs):
                worth = survey.worths.of(tunable.card)
                most = max(_LEAST_GAIN, _LOCAL_GAIN * abs(lead) * worth.value) if worth else 1.0
                way, is_mended = _weakening(tunable), tunable.owner in mended
                yield Lever(tunable, way * (1 if lead > 0 else -1), most, int(lead < 0), way if is_mended else 0)

    def _mend_outliers(self, found: Rebalanced) -> None:
        games, shown = self._games(_RATING + _MENDING, "Looking for cards that are far too strong")
        with shown:
            rating = int(self._pool.budget * _RATING)
            survey = Survey(self._setup, rating * 2 // 3, self._player, parts_tied_cards=True)
            ratings, swaps = ratings_of(survey, self._tolerance), Swaps(survey, self._player)
            confirm_extremes(ratings, swaps, rating // 3, self._pool.most_games, weakest_tested=0)
            outliers = [each for each in ratings.too_strong if self._is_outlying(each)][:_MOST_MENDED]
            for outlier in outliers:
                self._mend(found, outlier, swaps, (games - rating) // len(outliers))

    def _is_outlying(self, rating: Rating) -> bool:
        bar = _SHIPPED_OUTLYING if rating.card.values == rating.card.shipped else OUTLYING
        return rating.of_a_set - rating.set_size * rating.typical > bar * self._tolerance

    def _mend(self, found: Rebalanced, outlier: Rating, swaps: Swaps, games: int) -> None:
        """Until a list that has it does about as well as with a typical card of its class."""
        card = outlier.card

        def versions(lineup: Lineup) -> list[Lineup]:
            return [
                lineup,
                swaps.as_shipped(lineup, card) if outlier.is_over_its_shipped_self else swaps.without_any(lineup, card),
            ]

        side, variants = swaps.holding([card], versions, _PAIRS, lacking=card)
        if not variants:
            return
        way, setup = 1 - 2 * side, swaps.setup
        copies = sum(each.id == card.id for pair in variants[0] for each in pair[side].cards) / len(variants[0])
        plain = self._player.play(setup, variants[1], max(1, games // 8 // len(variants[1]))).counts.sum(axis=0)
        target = (share.rate if (share := share_of(plain)) else 0.5) + way * (
            copies * outlier.typical + self._tolerance / 2
        )
        own = [each for each in self._tunables if isinstance(each, TunableValue) and each.owner == card.id]
        levers = [Lever(each, way * _weakening(each), weakening=_weakening(each)) for each in own]
        adjuster = Adjuster(setup, variants[0], self._player)
        found.patch, steps = adjuster.adjusted(found.patch, levers, target, self._tolerance / 2, games * 7 // 8)
        found.reasons |= {step.tunable: Reason(step, outlier) for step in steps}


def _weakening(tunable: TunableValue) -> int:
    return 1 if tunable.column == COST else -1


def _leader_and_rivals(meta: Meta) -> tuple[Mix, Mix]:
    """The lists of the commonest faction, and those of the best archetypes of the others."""
    leader = meta.archetypes[0].faction
    own = [
        each
        for archetype in meta.archetypes
        if archetype.faction == leader and archetype.share
        for each in archetype.mix
    ]
    rivals = sorted((each for each in meta.archetypes if each.faction != leader), key=lambda each: -each.best.score)
    return own, [(each.best.lineup, 1.0) for each in rivals[:_RIVALS]]

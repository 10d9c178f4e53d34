"""The whole game's verdict: for casual players, for the best lists, and under the rules that are in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

from numpy.typing import NDArray

from analysis.experiments.pairs import PairPlayer
from analysis.experiments.trials import share_of, stalls
from analysis.experiments.whole_game.archetypes import Archetype, archetypes_of
from analysis.experiments.whole_game.best_lists import BestLists, Challenge
from analysis.experiments.whole_game.mixes import counts_between, rebuilt_mixes
from analysis.experiments.whole_game.search import BestListSearch
from analysis.experiments.whole_game.survey import Survey
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance, ruling
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.paired import HALVES
from simcore.contract.rules import RuleOption
from simcore.contract.values import Value

_DUELS_SHARE, _RULES_SHARE = 0.02, 0.025
_ARCHETYPES_COMPARED = 6
_SURELY_PLAYED = 0.15
"""An archetype with this share of the games is worth playing, whatever its score in a few more games."""


@dataclass(frozen=True)
class Duel:
    first: Archetype
    second: Archetype
    counts: NDArray[Any]


@dataclass(frozen=True)
class RuleTrial:
    """The same best lists under another value of one option."""

    option: RuleOption
    value: Value
    counts: NDArray[Any]


@dataclass(frozen=True)
class Meta:
    best: BestLists
    survey: Survey
    archetypes: Sequence[Archetype]
    tolerance: float
    duels: Sequence[Duel] = ()
    rule_trials: Sequence[RuleTrial] = ()

    def score_of(self, archetype: Archetype) -> Share:
        """Of its best list, against the other side's mix."""
        games = archetype.best.games
        score = wilson(archetype.best.score * games, games, CONFIDENCE)
        assert score
        return score

    @property
    def worth_playing(self) -> list[Archetype]:
        """Those that are played at the equilibrium, or come within the tolerance of it."""
        return [e for e in self.archetypes if e.share >= _SURELY_PLAYED or self.score_of(e).rate >= self._bar(e)]

    def _bar(self, archetype: Archetype) -> float:
        value = 0.5 if self.best.is_mirror else float(self.best.counts @ HALVES / self.best.counts.sum())
        return abs(archetype.side - value) - self.tolerance

    @property
    def verdict(self) -> tuple[Balance, str | None]:
        """With what is overpowered: a side, or where the sides are alike a faction."""
        best = self.best
        if stalls(best.counts) or not share_of(best.counts):
            return Balance.STALLS, None
        if best.is_mirror:
            return self._verdict_on_factions()
        balance, favoured = ruling(best.counts, self.tolerance, CONFIDENCE)
        if favoured is not None and best.was_thorough and abs(favoured - best.bounds[favoured]) > 0.5 + self.tolerance:
            return balance, best.setup.sides[favoured]
        return (balance if balance == Balance.BALANCED and best.is_settled else Balance.UNDECIDED), None

    def _verdict_on_factions(self) -> tuple[Balance, str | None]:
        def factions(end: str) -> set[str]:
            return {
                each.faction or each.name
                for each in self.archetypes
                if each.share >= _SURELY_PLAYED or getattr(self.score_of(each), end) >= self._bar(each)
            }

        if self.best.was_thorough and len(possible := factions("high")) == 1:
            return Balance.OVERPOWERED, possible.pop()
        return (Balance.BALANCED if self.best.is_settled and len(factions("low")) > 1 else Balance.UNDECIDED), None


def solved(search: BestListSearch, budget: int, most_games: int, tolerance: float) -> Meta:
    best = search.run(budget, most_games)
    answers = list(best.answers)

    def checked(leader: Challenge) -> Challenge:
        """Its few games may have been lucky, or the answer that set the bound may not be the best."""
        if best.is_broken_by(leader):
            answers.append(leader := search.again(leader, best.mixes, answers[leader.side].games))
        return leader

    archetypes = archetypes_of(best, search.survey, lambda each: search.again(each, best.mixes), checked)
    return Meta(replace(best, answers=answers), search.survey, archetypes, tolerance)


def solved_in_full(search: BestListSearch, budget: int, most_games: int, tolerance: float) -> Meta:
    """With the archetypes' games against each other, and the trials of the rules."""
    meta = solved(search, int(budget * (1 - _DUELS_SHARE - _RULES_SHARE)), most_games, tolerance)
    duels = _duels(meta, search.setup, int(budget * _DUELS_SHARE), most_games, search.player)
    trials = _rule_trials(meta.best, search.setup, int(budget * _RULES_SHARE), most_games, search.player)
    return Meta(meta.best, meta.survey, meta.archetypes, tolerance, list(duels), list(trials))


def _duels(meta: Meta, setup: Setup, budget: int, most_games: int, player: PairPlayer) -> Iterator[Duel]:
    first, second = ([e for e in meta.archetypes if e.side == side][:_ARCHETYPES_COMPARED] for side in range(2))
    pairs = list(combinations(first, 2) if meta.best.is_mirror else product(first, second))
    for one, other in pairs:
        games = min(most_games, budget // len(pairs))
        yield Duel(one, other, counts_between(setup, [one.mix, other.mix], games, player))


def _rule_trials(
    best: BestLists, setup: Setup, budget: int, most_games: int, player: PairPlayer
) -> Iterator[RuleTrial]:
    """Where the sides are alike, no rule can favour one."""
    options = [] if best.is_mirror else setup.game.options
    others = [(option, value) for option in options for value in option.plausible if value != setup.rules[option.name]]
    for option, value in others:
        changed = setup.with_rule_changes([f"{option.name}={value}"])
        if mixes := rebuilt_mixes(changed, best.mixes):
            yield RuleTrial(
                option, value, counts_between(changed, mixes, min(most_games, budget // len(others)), player)
            )

"""A trial of variants that are written as text. All are checked before any is played."""

from collections.abc import Iterable
from functools import partial

from analysis.execution.context import RunContext
from analysis.experiments.trials import Comparison, games_a_row, of_setup, run_trial
from analysis.specs.setup import Setup
from analysis.specs.variants import Variants
from simcore.errors import Problems, quoted


class VariantTrial:
    def __init__(self, baseline: Setup, named: Iterable[tuple[str, str]], option: str) -> None:
        self._baseline, self._named, self._variants = baseline, list(named), Variants(baseline)
        self._by_policies, self._efforts = {baseline.policies: baseline}, [baseline.effort]
        self.idle: list[str] = []
        """The variants that change nothing that is in play."""
        problems = Problems()
        for name, text in self._named:
            with problems.at(f"{option} {quoted(text)}"):
                changed = self._variants.setup(text)
                self._by_policies.setdefault(changed.policies, changed)
                self._efforts.append(changed.effort)
                if _what_is_played(changed) == _what_is_played(baseline):
                    self.idle.append(name)
        problems.raise_any()

    def games_a_row(self, games: int | None, seconds_a_row: float, seconds_in_all: float) -> int:
        slowest = max(self._by_policies.values(), key=lambda each: each.effort)
        return games_a_row(slowest, games, min(seconds_a_row, seconds_in_all / len(self._efforts)))

    @property
    def with_each_policy(self) -> list[Setup]:
        """A set-up for each pair of policies that plays."""
        return list(self._by_policies.values())

    @property
    def size(self) -> float:
        """What one game of every variant costs, in games of the baseline."""
        return sum(self._efforts) / self._baseline.effort

    def play(self, games: int, context: RunContext, label: str) -> list[Comparison]:
        """The baseline first."""
        variants = [of_setup(partial(self._variants.again, text)) for _, text in self._named]
        with context.progress.track(label, games * len(self._efforts), games * sum(self._efforts)) as shown:
            first = self._baseline.titles[0]
            winners = [first, *(f"With {name}, {first}" for name, _ in self._named)]
            baseline, *results = run_trial(
                [of_setup(lambda: self._baseline), *variants], range(games), context, shown, winners
            )
        rows = (Comparison(name, pairs, len(results)) for (name, _), pairs in zip(self._named, results, strict=True))
        return [Comparison("baseline", baseline, 0), *rows]


def _what_is_played(setup: Setup) -> tuple[object, ...]:
    return setup.rules, setup.policies, setup.list_arguments, [card.values for card in setup.cards_in_play()]

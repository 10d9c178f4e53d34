"""A trial of variants that are written as text. All are checked before any is played."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from analysis.display.progress import Progress
from analysis.studies.running import Machine
from analysis.studies.setup import Number, Setup
from analysis.studies.trials import Comparison, games_a_row, of_setup, run_trial
from analysis.studies.variants import Variants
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
                self.idle += [name] * (_what_is_played(changed) == _what_is_played(baseline))
        problems.raise_any()

    @property
    def files(self) -> list[Path]:
        return [*self._baseline.files, *self._variants.files]

    def games_a_row(self, games: Number | None, seconds_a_row: float, seconds_in_all: float) -> int:
        slowest = max(self._by_policies.values(), key=lambda each: each.effort)
        return games_a_row(slowest, games, min(seconds_a_row, seconds_in_all / len(self._efforts)))

    def play(self, games: int, machine: Machine, label: str) -> list[Comparison]:
        """The baseline first."""
        for each in self._by_policies.values():
            machine.match(each)
        variants = [of_setup(partial(self._variants.again, text)) for _, text in self._named]
        effort = games * sum(self._efforts)
        with (
            machine.playing(self._baseline, effort / self._baseline.effort),
            Progress(label, machine.progress, games * len(self._efforts), effort) as shown,
        ):
            baseline, *results = run_trial([of_setup(lambda: self._baseline), *variants], range(games), machine, shown)
        rows = (Comparison(name, pairs, len(results)) for (name, _), pairs in zip(self._named, results, strict=True))
        return [Comparison("baseline", baseline, 0), *rows]


def _what_is_played(setup: Setup) -> tuple[object, ...]:
    return setup.rules, setup.policies, setup.list_arguments, [card.values for card in setup.cards_in_play()]

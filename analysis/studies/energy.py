"""Which energy choices win?"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments, as_strings
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Pairs
from analysis.studies.energy_position import PositionResult, rank_position
from analysis.studies.energy_result import CARDS, EnergyResult, Plan
from analysis.studies.field import Field, Shares, read_field
from analysis.studies.result import check_plot, checked_kind
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, Number, prepare_unseated
from analysis.studies.stronger import stronger_check
from analysis.studies.trials import FIRST_SEARCH_GAME, Comparison, games_a_row, run_trial
from simcore.errors import InputError, quoted
from simcore.players.energy import EnergyChoices, HasEnergy
from simcore.players.player import Values
from simcore.registry import GameSource
from simcore.runtime.game_runner import GameRunner

_SECONDS_A_ROW = 0.9
_CANDIDATES = 3
"""Of each question's answers, those tried again in combination."""
_ORDER_LENGTHS = (1, 3, 60)
_PLANNING_CONFIDENCE = 0.7
_LEDGER_GAMES = 1000
_CHECKING_ROWS = 100


def energy(
    game: GameSource,
    lists: ListSources = None,
    *,
    shares: Shares = None,
    hand: str | Iterable[str] = (),
    energy: Number | None = None,
    games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    plot: str | None = None,
    progress: bool = True,
) -> EnergyResult | PositionResult:
    """Forces each energy choice in turn on the first list, against the others, and combines the best into a plan.

    A .toml as `out` gets the plan, as a policy file. With `hand` and `energy` it ranks the choices in that position.
    The result's `frame` has a row a choice.
    """
    setup, files = prepare_unseated(game, lists, seed, policy, rule, cards, set)
    if not isinstance(setup.game, HasEnergy):
        raise InputError(f"{setup.game.name} has no energy choices")
    choices, player = setup.game.energy_choices(), setup.players[0]
    if player.base != "default" or player.own or player.simulations:
        raise InputError(
            f"--policy {quoted(player.name)}: an energy choice can be forced only on default, a style or a .toml file"
        )
    against, machine = read_field(setup, files, shares), Machine.checked(threads, progress, scheduler)
    if as_strings(hand) or energy is not None:
        checked_kind(plot, PositionResult.kinds)
        return rank_position(against, choices, as_strings(hand), energy, games, machine, out)
    count, path = games_a_row(setup, games, _SECONDS_A_ROW), EnergyResult.destination(out, setup.files)
    check_plot(plot, EnergyResult.kinds, path)
    experiment = _Experiment(against, choices, count, machine)
    with machine.playing(against.setup(), experiment.games, against.everyone()):
        with Progress("Trying the choices", progress, experiment.games) as experiment.progress:
            baseline, groups = experiment.each_choice()
            plan = experiment.best_plan(groups)
        if plan.values:
            plan.check = stronger_check(
                against, None, count * _CHECKING_ROWS, machine, player.with_weights(plan.values)
            )
    return EnergyResult(against, choices, baseline, groups, _ledger(against, choices, count), plan).written_to(
        path, plot
    )


class _Experiment:
    progress: Progress

    def __init__(self, against: Field, choices: EnergyChoices, games: int, machine: Machine) -> None:
        self._against, self._choices, self._games, self._machine = against, choices, games, machine
        self._questions, self._packs, self._searched = choices.questions(), against.packs(), 0
        self._cards = {f"{card.id} {card.name}": card for card in choices.spendable(against.own)}
        self._comparisons = sum(map(len, self._questions.values())) + len(self._cards)
        planning = (len(self._questions) + 1) * (_CANDIDATES + 1) + 2 * (len(_ORDER_LENGTHS) + 1) + 2
        self.games = games * (1 + self._comparisons + len(self._cards) + planning)

    def _trial(self, settings: Sequence[Values], first_game: int = 0) -> list[Pairs]:
        player = self._against.base.players[0]
        variants = [self._against.variant(player=player.with_weights(each), packs=self._packs) for each in settings]
        return run_trial(variants, range(first_game, first_game + self._games), self._machine, self.progress)

    def each_choice(self) -> tuple[Comparison, dict[str, list[Comparison]]]:
        baseline, *results = self._trial(
            [{}, *(values for answers in self._questions.values() for values in answers.values())]
        )
        groups = {
            question: [Comparison(answer, results.pop(0), self._comparisons) for answer in answers]
            for question, answers in self._questions.items()
        }
        ordering = self._choices.ordering
        by_card = (
            Comparison(name, self._trial([ordering([], [card]), ordering([card], [])])[1], self._comparisons)
            for name, card in self._cards.items()
        )
        return Comparison("baseline", baseline, 0), groups | {CARDS: sorted(by_card, key=lambda each: -each.gain)}

    def _extended(self, plan: Values, additions: Sequence[Values]) -> Values:
        """With the addition that scores best on games of its own, if that beats the plan by a standard error or so."""
        self._searched += 1
        candidates = [{**plan, **each} for each in additions]
        _, *results = self._trial([plan, *candidates], FIRST_SEARCH_GAME + self._searched * self._games)
        gains = [pairs.score_difference(_PLANNING_CONFIDENCE) for pairs in results]
        clear = [(gain.value, index) for index, gain in enumerate(gains) if gain and gain.low > 0]
        return candidates[max(clear)[1]] if clear else plan

    def best_plan(self, groups: Mapping[str, Sequence[Comparison]]) -> Plan:
        def best_answers(question: str) -> list[Values]:
            ranked = sorted(groups[question], key=lambda each: -each.gain)
            return [self._questions[question][each.name] for each in ranked[:_CANDIDATES]]

        plan: Values = {}
        for question in self._questions:
            plan = self._extended(plan, best_answers(question))
        spare, precious = (
            [self._cards[each.name] for each in groups[CARDS][::order] if each.gain * order > 0] for order in (1, -1)
        )
        ordering = self._choices.ordering
        firsts = {length: ordering(spare[:length], []) for length in _ORDER_LENGTHS if spare}
        plan = self._extended(plan, list(firsts.values()))
        kept = next((spare[:length] for length, values in firsts.items() if values.items() <= plan.items()), [])
        plan = self._extended(plan, [ordering(kept, precious[:length]) for length in _ORDER_LENGTHS if precious])
        # When to stop may have moved with what is given up.
        plan = self._extended(plan, best_answers(next(iter(self._questions))))
        _, pairs = self._trial([{}, plan], first_game=self._games)
        gain = pairs.score_difference(CONFIDENCE)
        return Plan(plan if gain and gain.low > 0 else {}, Comparison("the plan", pairs, 1))


def _ledger(against: Field, choices: EnergyChoices, games: int) -> list[dict[str, float]]:
    turns: dict[int, list[tuple[int, int]]] = {}
    for leg in against.variant()(range(min(games, max(1, int(_LEDGER_GAMES / against.base.effort))))):
        runner = GameRunner(leg.match)
        for number in leg.games:
            for turn, entry in enumerate(choices.ledger(runner.story(number)[0], leg.side), 1):
                turns.setdefault(turn, []).append(entry)
    means = {turn: np.mean(entries, axis=0).tolist() for turn, entries in turns.items()}
    return [
        {"turn": turn, "games": len(turns[turn]), "made": spent + idle, "spent": spent, "idle": idle}
        for turn, (spent, idle) in means.items()
    ]

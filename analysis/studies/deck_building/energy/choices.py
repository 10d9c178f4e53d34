"""Forces each energy choice in turn, and combines the best into a plan."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import follow
from analysis.experiments.field import Field
from analysis.experiments.stronger import stronger_check
from analysis.experiments.trials import FIRST_SEARCH_GAME, Comparison, Variant, games_a_row, run_trial
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Pairs
from analysis.studies.deck_building.energy.finding import CARDS, EnergyFinding, EnergyPlan
from simcore.players.energy import EnergyChoices
from simcore.players.player import Values
from simcore.runtime.game_runner import GameRunner

_SECONDS_A_ROW = 0.9
_CANDIDATES = 3
"""Of each question's answers, those tried again in combination."""
_ORDER_LENGTHS = (1, 3, 60)
_PLANNING_CONFIDENCE = 0.7
_FOLLOWED_GAMES = 1000
_CHECKING_ROWS = 100


class ChoicesExperiment:
    _context: RunContext
    _progress: Progress

    def __init__(self, against: Field, choices: EnergyChoices, games: int | None) -> None:
        self._against, self._choices, self._games = against, choices, games_a_row(against.base, games, _SECONDS_A_ROW)
        self._questions, self._searched = choices.questions(), 0
        self._cards = {f"{card.id} {card.name}": card for card in choices.spendable(against.own)}
        self._comparisons = sum(map(len, self._questions.values())) + len(self._cards)
        planning = (len(self._questions) + 1) * (_CANDIDATES + 1) + 2 * (len(_ORDER_LENGTHS) + 1) + 2
        self.total_games = self._games * (1 + self._comparisons + len(self._cards) + planning)

    def run(self, context: RunContext) -> EnergyFinding:
        against, self._context, self._searched = self._against, context, 0
        with context.progress.track("Trying the choices", self.total_games) as self._progress:
            baseline, groups = self._each_choice()
            plan = self._best_plan(groups)
        if plan.values:
            plan.check = stronger_check(
                against, self._games * _CHECKING_ROWS, context, partial(self._checked, plan.values)
            )
        turns = _energy_by_turn(against, self._choices, self._games, context)
        return EnergyFinding(against, self._choices, baseline, groups, turns, plan)

    def _checked(self, plan: Values, stronger: Field) -> list[Variant]:
        """The policy's own energy choices and then the plan, with the stronger player deciding all else."""
        own = self._against.base.players[0].weights[self._against.side]
        energy = {name: own[name] for name in self._choices.settings & own.keys()}
        players = (self._choices.forced_on(stronger.base.players[0], each) for each in (energy, {**energy, **plan}))
        return [stronger.variant(player=player) for player in players]

    def _trial(self, settings: Sequence[Values], first_game: int = 0) -> list[Pairs]:
        player = self._against.base.players[0]
        variants = [self._against.variant(player=player.with_weights(each)) for each in settings]
        return run_trial(variants, range(first_game, first_game + self._games), self._context, self._progress)

    def _each_choice(self) -> tuple[Comparison, dict[str, list[Comparison]]]:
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

    def _best_plan(self, groups: Mapping[str, Sequence[Comparison]]) -> EnergyPlan:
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
        return EnergyPlan(plan if gain and gain.low > 0 else {}, Comparison("the plan", pairs, 1))


def _energy_by_turn(against: Field, choices: EnergyChoices, games: int, context: RunContext) -> list[dict[str, float]]:
    turns: dict[int, list[tuple[int, int]]] = {}
    for part in against.variant()(range(min(games, max(1, int(_FOLLOWED_GAMES / against.base.effort))))):
        for events, _ in follow(part.match, part.games, GameRunner.story, context):
            for turn, entry in enumerate(choices.ledger(events, part.side), 1):
                turns.setdefault(turn, []).append(entry)
    means = {turn: np.mean(entries, axis=0).tolist() for turn, entries in turns.items()}
    return [
        {"turn": turn, "games": len(turns[turn]), "made": spent + idle, "spent": spent, "idle": idle}
        for turn, (spent, idle) in means.items()
    ]

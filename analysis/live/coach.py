"""Advice on a person's decisions. It knows only what their side sees, and deals the rest at random."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from analysis.execution.context import RunContext
from analysis.execution.pace import pace_of
from analysis.execution.playing import compiled_match
from analysis.files.policies import expert_of, read_player
from analysis.live.game import Decision, LiveGame
from analysis.stats.equilibrium import Numbers
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import HALVES, Estimate, corrected, mean_of
from simcore.players.learned.policy import chance_for
from simcore.runtime.game_runner import GameRunner
from simcore.runtime.stepping import with_a_person

_ROLLOUTS_FOR_A_CHANCE = 100
_SCREENING_SECONDS, _MEASURING_SECONDS = 4, 6
_FEWEST_ROLLOUTS, _MOST_ROLLOUTS = 4, 400
_MISTAKES_MEASURED = 5


@dataclass(frozen=True)
class Mistake:
    decision: int
    better: int
    """The action that the coach would have taken."""
    loss: Estimate
    """In score."""


class Coach:
    """It is the expert, or `default` in a game that has none."""

    def __init__(self, game: LiveGame, context: RunContext) -> None:
        rules = game.setup.game
        self._game, self._context, self._player = game, context, expert_of(rules) or read_player(rules, "default")
        self._setup = game.setup.with_players(self._player, self._player)
        self._match = replace(compiled_match(self._setup, context), how_to_replay=None)
        self._runner, self._told = GameRunner(self._match), GameRunner(with_a_person(self._match, game.side))
        self._rollouts = 0

    @property
    def name(self) -> str:
        return self._player.name

    def hint(self, decision: Decision) -> int:
        return GameRunner(self._match).choice(*decision.sight, decision.legal)

    def chance(self, decision: Decision) -> float:
        """The person's score, if the coach played both sides from here."""
        if self._player.has_learned:
            return chance_for(GameRunner(self._match), *decision.sight, decision.legal)
        return float(self._scores(decision, [self.hint(decision)], _ROLLOUTS_FOR_A_CHANCE).mean())

    def mistakes(self) -> list[Mistake]:
        """The choices that cost most, against the coach's own. Some rollouts pick them, and others measure them."""
        game = self._game
        hints = {place: self.hint(each) for place, each in enumerate(game.decisions[: len(game.choices)])}
        doubtful = [place for place, hint in hints.items() if hint != game.choices[place]]

        def losses(place: int, seconds: float, among: int) -> Numbers:
            rollouts = int(seconds * pace_of(self._setup) / self._setup.effort / among)
            choices, count = [hints[place], game.choices[place]], min(_MOST_ROLLOUTS, max(_FEWEST_ROLLOUTS, rollouts))
            better, own = self._scores(game.decisions[place], choices, count)
            return np.asarray(better - own)

        seeming = {place: losses(place, _SCREENING_SECONDS, len(doubtful)).mean() for place in doubtful}
        worst, mistakes = sorted(doubtful, key=seeming.__getitem__, reverse=True)[:_MISTAKES_MEASURED], []
        for place in worst:
            measured = losses(place, _MEASURING_SECONDS, len(worst))
            mistakes.append(
                Mistake(place, hints[place], mean_of(measured, len(measured), corrected(CONFIDENCE, len(worst))))
            )
        return sorted((each for each in mistakes if each.loss.value > 0), key=lambda each: -each.loss.value)

    def _scores(self, decision: Decision, choices: list[int], rollouts: int) -> Numbers:
        """By choice and rollout. The choices meet the same deals."""
        kernel, side, scores = self._setup.game.kernel(), self._game.side, np.zeros((len(choices), rollouts))
        dealt: Any = kernel.state.new()
        for rollout in range(rollouts):
            self._context.stop_if_cancelled()
            self._rollouts += 1
            kernel.redeal(*decision.sight, side, self._match.packed.tables, self._rollouts, dealt)
            for place, choice in enumerate(choices):
                after = self._told.go_on_from(dealt, self._rollouts, told=(side, choice))
                end = self._runner.go_on_from(after, self._rollouts)
                scores[place, rollout] = abs(side - HALVES[end.public.status.outcome])
        return scores

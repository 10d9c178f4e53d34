"""The chance of winning through one game, as a learned player judges it."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, follow
from analysis.files.policies import expert_of
from analysis.specs.setup import Setup
from analysis.stats.paired import HALVES
from simcore.contract.status import Outcome
from simcore.players.learned.policy import chance_for
from simcore.players.player import Player
from simcore.runtime.game_runner import GameRunner


def judge_of(setup: Setup) -> Player | None:
    """A learned player that is at the table, or else the expert."""
    return next((player for player in setup.players if player.has_learned), None) or expert_of(setup.game)


def chances_in(setup: Setup, judge: Player, index: int, context: RunContext) -> list[float | None]:
    """The first side's, as each turn ends. It is the mean of what the two sides make of their next decisions."""
    judge, kernel = replace(judge, simulations=0), setup.game.kernel()
    judges = compiled_match(setup.with_players(judge, judge), context, also=["legal_actions"])

    def judged(runner: GameRunner, number: int) -> list[float | None]:
        by_turn, actions, judging = defaultdict[int, dict[int, float]](dict), kernel.actions.new(), GameRunner(judges)
        for _, state in runner.steps(number):
            status = state.public.status
            turn, side = int(status.turn), int(status.to_move)
            if status.outcome == Outcome.PLAYING and side not in by_turn[turn]:
                kernel.legal_actions(state, judges.packed.tables, actions)
                if actions.count > 1:  # type: ignore[attr-defined]
                    by_turn[turn][side] = abs(side - chance_for(judging, state.public, state.private[side], actions))
        chances = [fmean(by_turn[each].values()) if by_turn[each] else None for each in range(1, turn + 1)]
        return [*chances, float(HALVES[status.outcome])]

    (chances,) = follow(compiled_match(setup, context), [index], judged, context)
    return chances

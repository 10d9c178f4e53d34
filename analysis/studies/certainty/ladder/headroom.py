"""Trains each side against the expert, to see how much better it could still be played."""

from analysis.execution.context import RunContext
from analysis.experiments.improvement import Improvement, measure
from analysis.experiments.training.courses import Course, Exam
from analysis.experiments.training.trainer import Syllabus, train
from analysis.specs.setup import Setup


def headroom(experts: Setup, side: int, budget: int, games: int, context: RunContext) -> tuple[int, Improvement]:
    """The games that it trained for, and what that gained in `games` fresh ones."""
    expert, course = experts.players[0], Course.of(experts, [experts.lineups])
    trainer = train(
        Syllabus(experts, [side], [expert], plays_itself=False, games=budget, seconds=None), [course], context
    )
    return trainer.games, measure(expert, trainer.player("trained"), [Exam(course, side, expert)], games, context)

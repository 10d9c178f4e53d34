from dataclasses import replace
from functools import partial
from typing import Any

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, follow
from analysis.specs.setup import Setup, prepare
from analysis.studies.games.replay.finding import ReplayFinding, Turn
from analysis.studies.games.replay.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.contract.events import Event, Narrator
from simcore.contract.status import Status
from simcore.errors import KernelError
from simcore.runtime.engine import Match
from simcore.runtime.game_runner import GameRunner


class Plan(StudyPlan[ReplayFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._setup, self._index = prepare(options), options.index
        self.workload = Workload(self._setup, 1, also=["margin"])

    def run(self, context: RunContext) -> ReplayFinding:
        setup, narrator = self._setup, self._setup.game.narrator(self._setup.lineups, self._setup.titles)
        match = replace(compiled_match(setup, context), how_to_replay=None)
        (story,) = follow(match, [self._index], partial(_turns, setup, match, narrator), context)
        later, (*_, error) = context.for_later(), story

        def chances() -> list[float | None]:
            from analysis.studies.games.replay.chances import chances_in, judge_of

            judge = None if error else judge_of(setup)
            return chances_in(setup, judge, self._index, later) if judge else []

        return ReplayFinding(setup, self._index, narrator, *story, chances)


def _turns(
    setup: Setup, match: Match, narrator: Narrator, runner: GameRunner, number: int
) -> tuple[list[Turn], Status, str | None]:
    turns, error = [Turn()], None
    state: Any = match.packed.opening

    def close(turn: Turn, position: Any) -> None:
        turn.drawing, turn.margin = narrator.draw(position), setup.game.kernel().margin(position, match.packed.tables)

    try:
        for events, state in runner.steps(number):  # noqa: B007
            for event in map(narrator.tell, events):
                if event.kind == Event.TURN:
                    close(turns[-1], runner.turn_end())
                    turns.append(Turn())
                turns[-1].events.append(event)
    except KernelError as failure:
        error = str(failure)
    close(turns[-1], state)
    return turns, state.public.status, error

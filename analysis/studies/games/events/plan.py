from typing import Any

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, follow
from analysis.findings.figures import event_row, winner_of
from analysis.specs.setup import prepare
from analysis.studies.games.events.finding import EventsFinding
from analysis.studies.games.events.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.contract.events import Event
from simcore.contract.status import Outcome
from simcore.runtime.game_runner import GameRunner

_USUAL_GAMES = 100


class Plan(StudyPlan[EventsFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._setup = prepare(options)
        self._numbers = range(options.games or _USUAL_GAMES) if options.index is None else options.index
        self.workload = Workload(self._setup, len(self._numbers))

    def run(self, context: RunContext) -> EventsFinding:
        setup, rows, told = self._setup, list[tuple[Any, ...]](), dict[Any, Event]()
        match, narrator = compiled_match(setup, context), setup.game.narrator(setup.lineups, setup.titles)

        def tell(runner: GameRunner, number: int) -> None:
            happenings, status = runner.story(number)
            turn, winner = 0, winner_of(setup, Outcome(status.outcome))
            for place, key in enumerate(happenings.tolist()):
                event = told[key] = told.get(key) or narrator.tell(happenings[place])
                turn += event.kind == Event.TURN
                rows.append((number, *event_row(setup, turn, event).values(), winner))

        with context.progress.track("Telling", len(self._numbers)) as shown:
            follow(match, self._numbers, tell, context, shown)
        return EventsFinding(setup, len(self._numbers), rows)

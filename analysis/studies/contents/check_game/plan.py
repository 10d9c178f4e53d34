from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.files.policies import read_players
from analysis.specs.setup import prepare_with_default_players
from analysis.studies.contents.check_game.finding import CheckGameFinding
from analysis.studies.contents.check_game.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.runtime.inspection import Inspection

_CALLED = ("legal_actions", "read_action", "margin", "redeal")


class Plan(StudyPlan[CheckGameFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup = prepare_with_default_players(options)
        given = read_players(setup.game, options.policy or ["random", "default", *setup.game.styles()])
        self._game, self._games = setup.game, options.games
        self._setups = [setup.with_players(each, each) for each in {player.name: player for player in given}.values()]
        self.workload = Workload(setup, options.games * len(self._setups), self._setups, _CALLED)

    def run(self, context: RunContext) -> CheckGameFinding:
        inspection = Inspection(self._game)
        with context.progress.track("Checking", self._games * len(self._setups)) as shown:
            for setup in self._setups:
                for _ in inspection.inspect(compiled_match(setup, context), self._games):
                    context.stop_if_cancelled()
                    shown.advance(1)
        inspection.conclude()
        return CheckGameFinding(inspection)

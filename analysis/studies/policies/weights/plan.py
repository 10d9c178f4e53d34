from analysis.execution.context import RunContext
from analysis.files.games import read_game
from analysis.files.policies import read_player, weighted
from analysis.studies.plan import StudyPlan
from analysis.studies.policies.weights.finding import WeightsFinding
from analysis.studies.policies.weights.options import Options


class Plan(StudyPlan[WeightsFinding]):
    suffixes = (".toml", *StudyPlan.suffixes)

    def __init__(self, options: Options, context: RunContext) -> None:
        self._game = read_game(options.game)
        self._player = weighted(self._game, read_player(self._game, options.policy))

    def run(self, context: RunContext) -> WeightsFinding:
        return WeightsFinding(self._game, self._player)

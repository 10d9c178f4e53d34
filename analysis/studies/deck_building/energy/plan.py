from analysis.execution.context import RunContext
from analysis.experiments.field import read_field
from analysis.findings.finding import checked_kind
from analysis.specs.setup import prepare_unseated
from analysis.studies.deck_building.energy.choices import ChoicesExperiment
from analysis.studies.deck_building.energy.finding import EnergyFinding
from analysis.studies.deck_building.energy.options import Options
from analysis.studies.deck_building.energy.position import PositionExperiment
from analysis.studies.deck_building.energy.position_finding import PositionFinding
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError, quoted, warn
from simcore.players.energy import HasEnergy


class Plan(StudyPlan[EnergyFinding | PositionFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup, files = prepare_unseated(options)
        if not isinstance(setup.game, HasEnergy):
            raise InputError(f"{setup.game.name} has no energy choices")
        choices, player = setup.game.energy_choices(), setup.players[0]
        if player.base != "default" or player.own or player.simulations:
            raise InputError(
                f"--policy {quoted(player.name)}: "
                "an energy choice can be forced only on default, a style, a .toml file or a learned player"
            )
        setup = setup.with_players(choices.forced_on(player, {}), setup.players[1])
        against = read_field(setup, files, options.shares)
        self._experiment: ChoicesExperiment | PositionExperiment
        if options.energy is None:
            self.choose_plot(options.plot, EnergyFinding.kinds)
            self.suffixes = (".toml", *StudyPlan.suffixes)
            self._experiment = ChoicesExperiment(against, choices, options.games)
        else:
            if options.plot and checked_kind(options.plot, PositionFinding.kinds):
                warn("--plot is not needed, because a position has only one kind of plot")
            self._experiment = PositionExperiment(against, choices, options.hand, options.energy, options.games)
        self.workload = Workload(against.setup(), self._experiment.total_games, with_all_lists=against.everyone())

    def run(self, context: RunContext) -> EnergyFinding | PositionFinding:
        return self._experiment.run(context)

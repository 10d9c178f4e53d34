from bdb import BdbQuit

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.files.policies import read_players
from analysis.specs.setup import prepare_with_default_players
from analysis.studies.contents.check_game.finding import CheckGameFinding
from analysis.studies.contents.check_game.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError
from simcore.kit.plain_play import PlainMatch, check_plain, with_its_line
from simcore.runtime.inspection import Inspection

_CALLED = ("legal_actions", "read_action", "margin", "redeal")


class Plan(StudyPlan[CheckGameFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup = prepare_with_default_players(options)
        usual = ["default"] if options.debug else ["random", "default", *setup.game.styles()]
        given = read_players(setup.game, options.policy or usual)
        self._game, self._games, self._options = setup.game, options.games, options
        self._setups = [setup.with_players(each, each) for each in {player.name: player for player in given}.values()]
        if options.debug:
            check_plain(setup.game, given)
        elif options.index:
            raise InputError("--index goes with --debug")
        else:
            self.workload = Workload(setup, options.games * len(self._setups), self._setups, _CALLED)

    def run(self, context: RunContext) -> CheckGameFinding:
        return self._debugged(context) if self._options.debug else self._inspected(context)

    def _debugged(self, context: RunContext) -> CheckGameFinding:
        """With no progress bar, which would get in a debugger's way."""
        inspection, first = Inspection(self._game), self._options.index
        for setup in self._setups:
            match = PlainMatch(setup.game, setup.lineups, setup.rules, setup.players, setup.titles)
            for number in range(first, first + self._games):
                context.stop_if_cancelled()
                try:
                    inspection.positions += match.play(setup.seed, number)[1]
                except BdbQuit:
                    raise KeyboardInterrupt from None
                except Exception as error:
                    inspection.note("plays", with_its_line(error), f"game {number} with {setup.policies[0]}")
                    break
        return CheckGameFinding(inspection, only_played=True)

    def _inspected(self, context: RunContext) -> CheckGameFinding:
        inspection = Inspection(self._game)
        with context.progress.track("Checking", self._games * len(self._setups)) as shown:
            for setup in self._setups:
                for _ in inspection.inspect(compiled_match(setup, context), self._games):
                    context.stop_if_cancelled()
                    shown.advance(1)
        inspection.conclude()
        return CheckGameFinding(inspection)

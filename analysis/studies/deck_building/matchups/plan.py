from dataclasses import replace

from analysis.execution.context import RunContext
from analysis.experiments.cross_play import CrossTable
from analysis.experiments.field import legal_shipped, unseated_lineups
from analysis.experiments.trials import games_a_row
from analysis.files.cards.tables import shipped_cards
from analysis.files.lists.opening import shipped_files
from analysis.specs.card_sets import warn_of_unlisted_changes
from analysis.specs.setup import prepare_unseated
from analysis.studies.deck_building.matchups.finding import MatchupsFinding
from analysis.studies.deck_building.matchups.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError

_SECONDS_A_CELL = 3
_SECONDS_IN_ALL = 100


class Plan(StudyPlan[MatchupsFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup, files = prepare_unseated(options)
        lineups = unseated_lineups(setup, files if options.lists else shipped_files(setup.game))
        self._own = lineups[0].source.name if len(lineups) == 1 else None
        table = CrossTable.of(setup, [*lineups, *(legal_shipped(setup) if self._own else ())])
        if not (cells := len(table.unplayed())):
            needed = "at least two different" if table.is_mirror else "for each side at least one of its"
            raise InputError(f"give {needed} {setup.game.list_word}s, or none for the shipped ones")
        if table.is_mirror and setup.players[0] is not setup.players[1]:
            raise InputError(f"--policy: give it once, since every {setup.game.list_word} plays from both seats")
        self._table, self._games = (
            table,
            games_a_row(setup, options.games, min(_SECONDS_A_CELL, _SECONDS_IN_ALL / cells)),
        )
        one_pair = setup.with_lineups(table.lists[0][0], table.lists[1][-1])
        everyone = replace(setup, lineups=(*table.lists[0], *table.lists[1]))
        warn_of_unlisted_changes(shipped_cards(setup.game), setup.cards.table, everyone.lineups)
        self.workload = Workload(one_pair, self._games * cells, with_all_lists=everyone)

    def run(self, context: RunContext) -> MatchupsFinding:
        with context.progress.track("Playing the pairs", self._games * len(self._table.unplayed())) as shown:
            shown.watch(self._table.so_far)
            self._table.play(self._table.cells(), range(self._games), context, shown)
        return MatchupsFinding(self._table, self._own)

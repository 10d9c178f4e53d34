from itertools import repeat
from pathlib import Path

from analysis.execution.context import RunContext
from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.games import read_game
from analysis.files.lists.opening import shipped_files
from analysis.specs.setup import read_lineups
from analysis.studies.contents.lists.finding import ListsFinding
from analysis.studies.contents.lists.options import Options
from analysis.studies.plan import StudyPlan


class Plan(StudyPlan[ListsFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        game = self._game = read_game(options.game)
        self._files = shipped_files(game)
        self._lineups = read_lineups(game, self._files, shipped_cards(game), read_rules(game, ()), repeat(None))

    def files_for(self, out: Path) -> list[Path]:
        """A folder is checked as it is written, since no game is lost by a fault there."""
        return [out] if out.suffix.lower() in self.suffixes else []

    def run(self, context: RunContext) -> ListsFinding:
        return ListsFinding(self._game, self._files, self._lineups)

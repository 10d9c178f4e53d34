from analysis.execution.context import RunContext
from analysis.files.cards.rows import read_card_rows
from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import apply_changes, read_rules
from analysis.files.games import read_game
from analysis.files.lists.opening import open_lists
from analysis.specs.card_sets import ids_in_lists, warn_of_unlisted_changes, with_tables
from analysis.specs.setup import read_lineups
from analysis.studies.contents.check.finding import CARD_TABLE, CheckFinding
from analysis.studies.contents.check.options import Options
from analysis.studies.plan import StudyPlan
from simcore.contract.cards import Lineup
from simcore.errors import Problems


class Plan(StudyPlan[CheckFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        game = read_game(options.game)
        rules, files = read_rules(game, options.rule), open_lists(game, options.lists)
        tables = [read_card_rows(game, source) for source in options.cards]
        listed, table, table_problems = ids_in_lists(game, files, options.rule), shipped_cards(game), Problems()
        with table_problems.at():
            table = with_tables(game, tables, listed)
        if not table_problems:
            table = apply_changes(game, table, options.set, listed)
            with table_problems.at():
                game.check_cards(table)
        self._problems, lineups = {CARD_TABLE: table_problems} if tables or options.set else {}, list[Lineup]()
        # A list can only be judged against a sound table.
        for file in [] if table_problems else files:
            with self._problems.setdefault(file.origin, Problems()).at():
                lineups += read_lineups(game, [file], table, rules, [None])
        if options.lists and len(lineups) == len(files):
            warn_of_unlisted_changes(shipped_cards(game), table, lineups)

    def run(self, context: RunContext) -> CheckFinding:
        return CheckFinding({subject: list(dict.fromkeys(found)) for subject, found in self._problems.items()})

from analysis.execution.context import RunContext
from analysis.files.cards.rows import read_card_rows
from analysis.files.cards.tables import lay_over, shipped_cards
from analysis.files.changes import apply_changes, read_rules
from analysis.files.games import read_game
from analysis.files.lists.opening import open_lists
from analysis.specs.setup import read_lineups
from analysis.studies.contents.check.finding import CARD_TABLE, CheckFinding
from analysis.studies.contents.check.options import Options
from analysis.studies.plan import StudyPlan
from simcore.errors import Problems


class Plan(StudyPlan[CheckFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        game = read_game(options.game)
        rules, files = read_rules(game, options.rule), open_lists(game, options.lists)
        rows = [] if options.cards is None else read_card_rows(game, options.cards)
        table, table_problems = shipped_cards(game), Problems()
        with table_problems.at():
            table = lay_over(game, table, rows)
        if not table_problems:
            table = apply_changes(game, table, options.set)
            with table_problems.at():
                game.check_cards(table)
        self._problems = {CARD_TABLE: table_problems} if rows or options.set else {}
        # A list can only be judged against a sound table.
        for file in [] if table_problems else files:
            with self._problems.setdefault(file.origin, Problems()).at():
                read_lineups(game, [file], table, rules, [None])

    def run(self, context: RunContext) -> CheckFinding:
        return CheckFinding({subject: list(dict.fromkeys(found)) for subject, found in self._problems.items()})

from analysis.execution.context import RunContext
from analysis.files.games import read_game
from analysis.specs.card_sets import load_cards
from analysis.studies.contents.cards.finding import CardsFinding
from analysis.studies.contents.cards.options import Options
from analysis.studies.plan import StudyPlan


class Plan(StudyPlan[CardsFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._game = read_game(options.game)
        self._table = load_cards(self._game, options).table

    def run(self, context: RunContext) -> CardsFinding:
        return CardsFinding(self._game, self._table)

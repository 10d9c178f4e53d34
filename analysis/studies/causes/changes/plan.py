from dataclasses import replace

from analysis.execution.context import RunContext
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.meta import Meta, solved
from analysis.experiments.whole_game.mixes import rebuilt
from analysis.experiments.whole_game.pool import read_pool, with_random_lists
from analysis.experiments.whole_game.search import BestListSearch
from analysis.specs.card_sets import load_cards
from analysis.specs.setup import Setup
from analysis.studies.causes.changes.finding import ChangesFinding
from analysis.studies.causes.changes.options import Options
from analysis.studies.causes.changes.shares import casual_change
from analysis.studies.causes.changes.versions import Versions
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import Problems

_CASUAL_SHARE = 0.3


class Plan(StudyPlan[ChangesFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        self._pool, self._tolerance, problems = read_pool(options), options.tolerance, Problems()
        new = self._pool.setup
        cards = load_cards(new.game, options.model_copy(update={"cards": options.since, "set": ()}))
        with problems.at("--since"):
            self._versions = Versions(with_random_lists(replace(new, cards=cards)), new)
        problems.raise_any()
        self.workload = Workload(new, self._pool.budget)

    def run(self, context: RunContext) -> ChangesFinding:
        versions, games = self._versions, int(self._pool.budget * _CASUAL_SHARE)
        with context.progress.track("Comparing the versions", games) as shown:
            casual = casual_change(versions, games, PairPlayer(context, shown))
        if not any(each.bears_on_play for each in versions.differences):
            return ChangesFinding(versions, casual, [])
        named = (("old", versions.old), ("new", versions.new))
        return ChangesFinding(versions, casual, [self._solved(name, setup, context) for name, setup in named])

    def _solved(self, name: str, setup: Setup, context: RunContext) -> Meta:
        pool, games = self._pool, int(self._pool.budget * (1 - _CASUAL_SHARE) / 2)
        known = [each for each in pool.given if all(setup.cards.table.with_id(card.id) for card in each.cards)]
        given = list(filter(None, (rebuilt(setup.editor(), each) for each in known)))
        with context.progress.track(f"Finding the best lists of the {name} version", games) as shown:
            search = BestListSearch(setup, given, PairPlayer(context, shown))
            return solved(search, games, pool.most_games, self._tolerance)

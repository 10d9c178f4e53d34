from itertools import product

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, play_matches
from analysis.experiments.card_uses import CardUses, counts_by_card
from analysis.files.policies import expert_of, read_player, read_players, searching
from analysis.specs.setup import prepare_with_default_players
from analysis.stats.tally import Tally
from analysis.studies.certainty.ladder.finding import Cell, LadderFinding
from analysis.studies.certainty.ladder.headroom import headroom
from analysis.studies.certainty.ladder.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.errors import InputError, warn
from simcore.players.player import Player

_SEARCH_GAMES = 200
_TRAINING_IN_ROWS = 3
_MINOR_CELL_DIVISOR = 4
"""A search plays this many times fewer games in a cell that no finding rests on."""


class Plan(StudyPlan[LadderFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        setup = prepare_with_default_players(options)
        self.choose_plot(options.plot, LadderFinding.kinds)
        default, random = setup.players[0], read_player(setup.game, "random")
        searches = [searching(default, depth) for depth in options.depths]
        styles = [read_player(setup.game, name) for name in setup.game.styles()]
        experts = [expert] if (expert := expert_of(setup.game)) else []
        players = _distinct([random, *styles, default, *searches, *experts], read_players(setup.game, options.policy))
        search_games = min(options.games, options.search_games or _SEARCH_GAMES)

        def games_for(first: Player, second: Player) -> int:
            if not first.simulations + second.simulations:
                return options.games
            matters = first is second or default.name in (first.name, second.name)
            return search_games if matters else -(-search_games // _MINOR_CELL_DIVISOR)

        self._setup, self._levels = setup, [each.name for each in (default, *searches, *experts)]
        self._pairs = [(setup.with_players(*pair), games_for(*pair)) for pair in product(players, repeat=2)]
        self._effort = sum(each.effort * games for each, games in self._pairs)
        self._games, self._experts = options.games, expert and setup.with_players(expert, expert)
        self._train_games = _TRAINING_IN_ROWS * options.games if options.train_games is None else options.train_games
        if options.train_games and not expert:
            warn(f"--train-games is not used, because {setup.game.name} has no expert")
        training = 2 * (self._train_games + 2 * self._games) * self._experts.effort if self._experts else 0
        self.workload = Workload(setup, self._effort + training, [setup.with_players(each, each) for each in players])

    def run(self, context: RunContext) -> LadderFinding:
        setup, pairs = self._setup, self._pairs
        cells = [Cell(Tally(), CardUses(setup) if counts_by_card(setup.game) else None) for _ in pairs]
        batches = [(compiled_match(each, context), range(games)) for each, games in pairs]
        with context.progress.track("Climbing the ladder", sum(games for _, games in pairs), self._effort) as shown:
            play_matches(batches, lambda number, rows: cells[number].add(rows), context, shown, with_metrics=True)
        by_policies = {each.policies: cell for (each, _), cell in zip(pairs, cells, strict=True)}
        gains = []
        if self._experts and self._train_games:
            gains = [headroom(self._experts, side, self._train_games, self._games, context) for side in range(2)]
        return LadderFinding(setup, by_policies, self._levels, gains)


def _distinct(standard: list[Player], own: list[Player]) -> list[Player]:
    players = {player.name: player for player in standard}
    for player in own:
        if players.setdefault(player.name, player).own != player.own:
            raise InputError(f"--policy: two policies are called {player.name}. Rename one")
    return list(players.values())

"""The search for better weights: CMA-ES (Hansen, 2016) on their logarithms, by play against a pool."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import play_matches, seated
from analysis.experiments.trials import FIRST_SEARCH_GAME, MatchGames
from analysis.specs.setup import Setup
from analysis.stats.paired import SCORE, outcomes_for
from simcore.contract.kernel import Packed
from simcore.contract.records import Setting
from simcore.players.player import Player
from simcore.runtime.engine import Match, Rows

_GENERATIONS = 40
_FIRST_STEP = 0.35
_WIDEST = math.log(6)
"""A weight stays within this factor of where it began."""
_GAMES_A_PAIRING = 100
"""With fewer, setting up a match would cost as much as playing it."""
_SMALLEST_BASE = 0.1
"""Of the untuned value, so that a weight at 0 can leave it."""


@dataclass(frozen=True)
class Pairing:
    """One opponent on one pair of lists, with a seat left for the weights."""

    setup: Setup
    packed: Packed
    side: int

    @property
    def opponent(self) -> Player:
        return self.setup.players[1 - self.side]

    def match(self, player: Player) -> Match:
        return seated(self.setup.with_players(*[player, self.opponent][:: -1 if self.side else 1]), self.packed)

    def match_games(self, player: Player, games: range) -> list[MatchGames]:
        return [MatchGames(self.match(player), self.side, games)]


def least_budget(weights: int) -> int:
    return _population(weights) * _GAMES_A_PAIRING


def _population(weights: int) -> int:
    """Twice the usual, since the scores are noisy."""
    return 2 * (4 + int(3 * math.log(max(2, weights))))


def _moved(setting: Setting, start: float, step: float) -> float:
    base = _SMALLEST_BASE * (abs(setting.default) or 1)
    value = math.copysign(max(0.0, (abs(start) + base) * math.exp(step) - base), start)
    return setting.clipped(float(f"{value:.3g}"))


def improve(start: Player, pairings: Sequence[Pairing], budget: int, context: RunContext) -> tuple[Player, int]:
    """The weights found, and the games played. Only the sides that the pairings leave a seat for are changed."""
    from cmaes import CMA

    setup, sides = pairings[0].setup, {pairing.side for pairing in pairings}
    settings = setup.game.kernel().settings.tuned()

    def player_at(steps: Sequence[float]) -> Player:
        def moved(weights: Mapping[str, float]) -> Mapping[str, float]:
            pairs = zip(settings.items(), steps, strict=False)
            return {
                **weights,
                **{name: _moved(each, weights.get(name, each.default), step) for (name, each), step in pairs},
            }

        first, second = (moved(each) if side in sides else each for side, each in enumerate(start.weights))
        return replace(start, name="tuned", weights=(first, second))

    population, dimensions = _population(len(settings)), max(2, len(settings))
    generations = min(_GENERATIONS, budget // least_budget(len(settings)))
    games = budget // (generations * population)
    pairings_a_round = min(len(pairings), games // _GAMES_A_PAIRING)
    each = games // pairings_a_round
    bounds = np.tile([-_WIDEST, _WIDEST], (dimensions, 1))
    optimizer = CMA(np.zeros(dimensions), _FIRST_STEP, bounds, seed=setup.seed % 2**32, population_size=population)
    order, means = cycle(random.Random(setup.seed).sample(list(pairings), len(pairings))), []
    played = generations * population * pairings_a_round * each
    with context.progress.track("Tuning", played) as progress:
        for generation in range(generations):
            candidates = [optimizer.ask() for _ in range(population)]
            first_game = FIRST_SEARCH_GAME + generation * games
            chosen = [
                (pairing, range(first_game + n * each, first_game + (n + 1) * each))
                for n, pairing in enumerate(islice(order, pairings_a_round))
            ]
            scores = _scores([player_at(steps) for steps in candidates], chosen, context, progress)
            optimizer.tell([(steps, -score) for steps, score in zip(candidates, scores, strict=True)])
            means.append(optimizer.mean.copy())
    # The mean wanders with the noise, so its last quarter is averaged.
    return player_at(np.mean(means[-max(1, generations // 4) :], axis=0)), played


def _scores(
    players: Sequence[Player], pairings: Sequence[tuple[Pairing, range]], context: RunContext, progress: Progress
) -> list[float]:
    """All play the same games."""
    scores = [0.0] * len(players)

    def take(number: int, rows: Rows) -> None:
        player, pairing = divmod(number, len(pairings))
        scores[player] += float(SCORE[outcomes_for(rows, pairings[pairing][0].side)].sum())

    play_matches(
        ((pairing.match(player), games) for player in players for pairing, games in pairings), take, context, progress
    )
    return scores

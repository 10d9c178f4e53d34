"""The versions of the game that a log is set against: a reading of the rules, and a level of play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.execution.playing import play_matches, seated
from analysis.experiments.meetings import Pair
from analysis.files.policies import read_player
from analysis.specs.setup import Setup
from analysis.stats.agreement import Agreement, Observation, agreement
from analysis.stats.tally import WINS
from simcore.errors import succeeds

NO_WINNER = 2
_FEWEST_ALIKE = 50


@dataclass(frozen=True)
class RealGame:
    pair: int
    result: int
    first: int | None
    turns: int | None


@dataclass(frozen=True)
class Model:
    setup: Setup
    rule: str = ""
    """How it differs from the rules in force, if it does."""
    means: str = ""

    @property
    def bots(self) -> str:
        return " and ".join(dict.fromkeys(self.setup.policies))


@dataclass(frozen=True)
class Fit:
    model: Model
    observations: Sequence[Observation]
    agreement: Agreement

    @property
    def win_rate(self) -> float | None:
        """The first side's, over the matches of the log."""
        return win_rate_of(self.observations)


def win_rate_of(observations: Sequence[Observation]) -> float | None:
    wins, losses = (sum(float(np.mean(each.results == side)) for each in observations) for side in range(2))
    return wins / (wins + losses) if wins + losses else None


def models_of(setup: Setup, pairs: Sequence[Pair], tries_other_bots: bool) -> list[Model]:
    """The one in force comes first. A reading that makes a logged list illegal is left out."""
    others = [read_player(setup.game, name) for name in ("default", "random")] if tries_other_bots else []
    levels = {each.policies: each for each in (*(setup.with_players(p, p) for p in others), setup)}
    readings = [each for each in _readings(setup) if all(_allows(each.setup, pair) for pair in pairs)]
    ordered = [setup, *(each for each in levels.values() if each is not setup)]
    return [replace(each, setup=each.setup.with_players(*level.players)) for level in ordered for each in readings]


def _readings(setup: Setup) -> Iterator[Model]:
    yield Model(setup)
    for option in setup.game.options:
        for value in option.plausible if not option.assumed else ():
            if value != setup.rules[option.name]:
                rule = f"{option.name}={value}"
                yield Model(setup.with_rule_changes([rule]), rule, option.readings.get(str(value), ""))


def _allows(setup: Setup, pair: Pair) -> bool:
    return not pair or succeeds(setup.with_lineups(*pair).with_cards, ())


def fit_of(
    model: Model,
    pairs: Sequence[Pair],
    log: Sequence[RealGame],
    games: Sequence[int],
    context: RunContext,
    shown: Progress,
) -> Fit:
    """`games` is by pair."""
    chunks: list[list[NDArray[Any]]] = [[] for _ in pairs]
    matches = (seated(model.setup.with_lineups(*pair) if pair else model.setup) for pair in pairs)
    batches = ((match, range(count)) for match, count in zip(matches, games, strict=True))
    play_matches(batches, lambda pair, rows: chunks[pair].append(rows["summary"]["status"].copy()), context, shown)
    statuses, alike = list(map(np.concatenate, chunks)), dict[tuple[int, int | None], tuple[Any, Any]]()
    for pair, first in {(game.pair, game.first) for game in log}:
        status = statuses[pair]
        if first is not None and np.count_nonzero(status["first"] == first) >= _FEWEST_ALIKE:
            status = status[status["first"] == first]
        results = np.select([status["outcome"] == each for each in WINS], [0, 1], NO_WINNER)
        alike[pair, first] = results, status["turn"]
    observations = [Observation(game.result, game.turns, *alike[game.pair, game.first]) for game in log]
    return Fit(model, observations, agreement(observations, model.setup.seed))

"""What piles cost: the game that `evenmatch new` writes, against the same game in fixed arrays."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from analysis.cli.new_game import write_new_game
from analysis.execution.playing import seated
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare
from benchmark.figure import Figure
from benchmark.fixed_arrays import FixedArrays
from benchmark.timing import ratio
from simcore.runtime.game_runner import GameRunner

_GAMES_COMPARED = 1000


def _runner(game: Any) -> GameRunner:
    return GameRunner(seated(prepare(MatchOptions.read(game=game))))


def _timed(runner: GameRunner, games: int) -> tuple[float, float]:
    started = time.perf_counter()
    runner.play(range(games))
    return games, time.perf_counter() - started


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        runners = [_runner(game) for game in (write_new_game(str(Path(folder, "skirmish")))["game"], FixedArrays)]
    with_piles, with_arrays = (each.play(range(_GAMES_COMPARED)).tolist() for each in runners)
    assert str(with_piles) == str(with_arrays), "the two versions play different games"
    name = "The game that `new` writes, games a second, to the same in fixed arrays"
    yield ratio(name, partial(_timed, runners[0]), partial(_timed, runners[1]), 0.5)

"""How well and how quickly the learned players play, on lists that they were never trained on."""

import math
import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import analysis
from analysis.execution.context import RunContext
from analysis.experiments.field import legal_shipped
from analysis.experiments.training.courses import Course, Exam, pairs_among
from analysis.experiments.training.lists import ListMaker
from analysis.experiments.trials import run_trial
from analysis.files.policies import read_player
from analysis.specs.options import MatchOptions
from analysis.specs.setup import Setup, prepare
from analysis.stats.paired import HALVES, mean_points
from benchmark.figure import Figure
from benchmark.timing import ours, ratio
from simcore.contract.game import Game

_TARGETS = {"bionicle": (75, 68, 60), "bakugan": (60, 60, 58)}
"""In percent: on random lists, on the shipped ones, and between searches."""
_PAIRS, _GAMES, _VERSION_GAMES, _SEARCH_GAMES = 2000, 10_000, 4000, 720
_NEW_EFFECTS = {"bionicle": Path(__file__).parents[2] / "docs/examples/abilities.csv"}
_SEED = 2027
_SLOWEST = 15
_HEADROOM_MINUTES, _PIG_MINUTES = 10, 2


def _score(name: str, course: Course, player: str, opponent: str, games: int, target: float) -> Figure:
    """Wins and half the rest, over both sides."""
    first, second = (read_player(course.setup.game, each) for each in (player, opponent))
    counts = np.zeros(len(HALVES), np.int64)
    for side in range(2):
        numbers = range(side * games // 2, (side + 1) * games // 2)
        (pairs,) = run_trial([partial(Exam(course, side, second).match_games, first)], numbers, RunContext())
        counts += pairs.variant
    score = mean_points(counts, HALVES)
    error = 1.96 * math.sqrt(score * (1 - score) / games)
    return Figure(name, 100 * score, "%", target, True, f"{games:,} games, ±{100 * error:.1f} points")


def _courses(setup: Setup) -> tuple[Course, Course]:
    """Of random lists, and of the shipped ones."""
    maker = ListMaker(setup, random.Random(_SEED))
    drawn = [(maker.at_random(0), maker.at_random(1)) for _ in range(_PAIRS)]
    return Course.of(setup, drawn), Course.of(setup, pairs_among(list(legal_shipped(setup))))


def _in_other_versions(game: Game) -> Iterator[Figure]:
    """Under each other reading of the rules, and with effects that it has never met."""
    rules = (f"{each.name}={reading}" for each in game.options for reading in each.readings if reading != each.default)
    versions: dict[str, dict[str, Any]] = {f"under `{rule}`": {"rule": rule} for rule in rules}
    if table := _NEW_EFFECTS.get(game.name):
        versions[f"with `{table.name}`"] = {"cards": table}
    for version, options in versions.items():
        setup = prepare(MatchOptions.read(game=game.name, seed=_SEED, **options))
        for lists, course in zip(("random", "shipped"), _courses(setup), strict=True):
            name = f"{game.title}, the same {version}, {lists} lists"
            yield _score(name, course, "expert", "default", _VERSION_GAMES, 50)


def figures() -> Iterator[Figure]:
    for game, (on_random, on_shipped, searching) in _TARGETS.items():
        setup = prepare(MatchOptions.read(game=game, seed=_SEED))
        (drawn, shipped), title = _courses(setup), setup.game.title
        yield _score(
            f"{title}, `expert` against `default`, random lists", drawn, "expert", "default", _GAMES, on_random
        )
        yield _score(f"{title}, the same on the shipped lists", shipped, "expert", "default", _GAMES, on_shipped)
        yield from _in_other_versions(setup.game)
        name = f"{title}, `search:100:expert` against `search:100`, shipped lists"
        yield _score(name, shipped, "search:100:expert", "search:100", _SEARCH_GAMES, searching)
        quick, slow = (partial(ours, game, each, "games", 1) for each in ("default", "expert"))
        speed = ratio(f"{title}, games a second, `default` to `expert`", quick, slow, _SLOWEST)
        yield Figure(speed.name, speed.value, speed.unit, _SLOWEST, False, speed.detail)


def training_figures() -> Iterator[Figure]:
    for game in _TARGETS:
        lists = [row["name"] for row in analysis.lists(game).to_dict()["lists"]]
        result = analysis.train(game, lists, against="expert", minutes=_HEADROOM_MINUTES, progress=False).to_dict()
        name = f"What {_HEADROOM_MINUTES} minutes of `train {game} --against expert` gain on the shipped lists"
        yield Figure(name, 100 * result["after"]["score_diff"], "points", 5, False, f"{result['games']:,} games")
    with tempfile.TemporaryDirectory() as folder:
        file = f"{folder}/pig.npz"
        analysis.train("pig", minutes=_PIG_MINUTES, games=10**5, progress=False, out=file)
        pig = Course.of(prepare(MatchOptions.read(game="pig", seed=_SEED)), [()])
        yield _score(f"{_PIG_MINUTES} minutes of `train pig`, against `optimal`", pig, file, "optimal", 10**6, 49)

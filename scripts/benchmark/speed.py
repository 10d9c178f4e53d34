"""Games and decisions a second, against OpenSpiel's C++ rollouts."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import pyspiel

import analysis
from benchmark.figure import Figure

_ROUNDS = 9
_SECONDS_A_TIMING = 0.5
_HEARTS_DECISIONS = 64
"""Twelve cards passed, and 52 played."""
_PASS_LEFT = 1

Timing = Callable[[int], tuple[float, float]]
"""For a number of games: the work done, and the seconds that it took."""


def _open_spiel(name: str, work_a_game: int, games: int) -> tuple[float, float]:
    """Its fastest route: one simulation of a search, whose evaluator plays all the games in C++."""
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    if name == "hearts":
        state.apply_action(_PASS_LEFT)
    # The search cannot start from a chance node. Leaving the deal out only flatters OpenSpiel.
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 2.0, 1, 1000, False, 1, False)
    started = time.perf_counter()
    bot.mcts_search(state)
    return games * work_a_game, time.perf_counter() - started


def _ours(game: str, policy: str, work: str, threads: int, games: int) -> tuple[float, float]:
    result = analysis.play(game, games=games, policy=policy, threads=threads, progress=False).to_dict()
    return result[work], result["play_seconds"]


def _best_rates(*timings: Timing) -> list[float]:
    """Timed in turns, keeping each one's best: a busy machine only ever slows a timing down."""
    sizes = []
    for timing in timings:
        games = 100
        while (seconds := timing(games)[1]) < _SECONDS_A_TIMING / 5:
            games *= 4
        sizes.append(max(1, round(games * _SECONDS_A_TIMING / seconds)))
    rounds = [[timing(games) for timing, games in zip(timings, sizes, strict=True)] for _ in range(_ROUNDS)]
    return [max(work / seconds for work, seconds in column) for column in zip(*rounds, strict=True)]


def _ratio(name: str, ours: Timing, theirs: Timing, target: float) -> Figure:
    our_rate, their_rate = _best_rates(ours, theirs)
    return Figure(name, our_rate / their_rate, "x", target, True, f"{our_rate:,.0f} against {their_rate:,.0f}")


def figures() -> Iterator[Figure]:
    pig, hearts = partial(_open_spiel, "pig", 1), partial(_open_spiel, "hearts", _HEARTS_DECISIONS)
    yield _ratio("Pig, `random`, games a second, to OpenSpiel's", partial(_ours, "pig", "random", "games", 1), pig, 5)
    for policy, target in (("random", 1), ("default", 0.5)):
        name = f"BionicleCards, `{policy}`, decisions a second, to hearts"
        yield _ratio(name, partial(_ours, "bionicle", policy, "decisions", 1), hearts, target)
    bakugan, hearts_games = partial(_ours, "bakugan", "default", "games", 1), partial(_open_spiel, "hearts", 1)
    yield _ratio("Bakugan, `default`, games a second, to hearts", bakugan, hearts_games, 0.5)
    two, one = (partial(_ours, "bionicle", "default", "games", threads) for threads in (2, 1))
    yield _ratio("BionicleCards, `default`, games a second, two threads to one", two, one, 1.5)

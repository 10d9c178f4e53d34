"""Games and decisions a second, against OpenSpiel's C++ rollouts."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import pyspiel

import analysis
from benchmark.figure import Figure
from benchmark.timing import ours, ratio

_HEARTS_DECISIONS = 64
"""Twelve cards passed, and 52 played."""
_PASS_LEFT = 1
_CHANGES = {"bionicle": "Tarakava.strike=8", "bakugan": "BB-301.power=500"}
_LONG_STUDIES: tuple[tuple[str, str, dict[str, Any], dict[str, Any]], ...] = (
    ("compositions", "bakugan", {"samples": 2, "games": 2}, {}),
    ("compositions", "bionicle", {"samples": 2, "games": 2}, {}),
    ("robustness", "bionicle", {"worlds": 4, "games": 10}, {"worlds": 2000, "games": 500}),
    ("optimize", "bakugan", {"budget": 20_000, "games": 100}, {"budget": 10_000_000}),
    *((study, game, {"budget": 5_000}, {"minutes": 1}) for study in ("meta", "ratings") for game in _CHANGES),
    *(
        ("changes", game, {"set": each, "budget": 5_000}, {"set": each, "minutes": 1})
        for game, each in _CHANGES.items()
    ),
    (
        "rebalance",
        "bionicle",
        {"best_lists": True, "budget": 5_000},
        {"best_lists": True, "set": _CHANGES["bionicle"], "minutes": 4},
    ),
)
"""Each with the options of a run that only compiles it, and of the run that is measured."""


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


def figures() -> Iterator[Figure]:
    pig, hearts = partial(_open_spiel, "pig", 1), partial(_open_spiel, "hearts", _HEARTS_DECISIONS)
    yield ratio("Pig, `random`, games a second, to OpenSpiel's", partial(ours, "pig", "random", "games", 1), pig, 12)
    for policy in ("random", "default"):
        name = f"BionicleCards, `{policy}`, decisions a second, to hearts"
        yield ratio(name, partial(ours, "bionicle", policy, "decisions", 1), hearts, 1)
    bakugan, hearts_games = partial(ours, "bakugan", "default", "games", 1), partial(_open_spiel, "hearts", 1)
    yield ratio("Bakugan, `default`, games a second, to hearts", bakugan, hearts_games, 1)
    two, one = (partial(ours, "bionicle", "default", "games", threads) for threads in (2, 1))
    yield ratio("BionicleCards, `default`, games a second, two threads to one", two, one, 1.5)
    for study, game, short, long in _LONG_STUDIES:
        run = partial(getattr(analysis, study), game, progress=False)
        run(**short)
        own, everyone = time.thread_time(), time.process_time()
        run(**long)
        own, everyone = time.thread_time() - own, time.process_time() - everyone
        flags = (f"--{name.replace('_', '-')} {value}".removesuffix(" True") for name, value in long.items())
        command = " ".join([study, game, *flags])
        detail = f"{own:.1f} of {everyone:.0f} s"
        yield Figure(f"Processor time on the main thread, `{command}`", 100 * own / everyone, "%", 5, False, detail)

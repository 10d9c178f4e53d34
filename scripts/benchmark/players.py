"""A user's Python policy against the built-in that it copies, and the search against OpenSpiel's."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import pyspiel

import analysis
from analysis.execution.playing import seated
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare
from benchmark.figure import Figure
from benchmark.timing import ours, ratio
from simcore.runtime.game_runner import GameRunner

_SIMULATIONS = 1000
_HOLD_AT = 20
_ENERGY = {row["name"]: row["value"] for row in analysis.weights("bakugan").to_dict()["weights"]}
_CAP, _FLOOR, _TOO_GOOD = (_ENERGY[name] for name in ("energy_cap", "energy_floor", "too_good"))


@analysis.policy
def _holding(view: Any, actions: Any) -> Any:
    return actions.hold if view.turn_total >= min(_HOLD_AT, view.target - view.score) else actions.roll


@analysis.policy
def _energizing(view: Any, actions: Any) -> Any:
    if not view.energizing:
        return actions.default
    best, least = actions.decline, 1e9
    for action in actions:
        worth = action.card.keep_worth if action.has_card and view.me.energy < _CAP else least
        if worth < least:
            best, least = action, worth
    return best if view.me.energy < _FLOOR or least <= _TOO_GOOD else actions.decline


@analysis.policy
def _wandering(view: Any, actions: Any) -> Any:
    return actions.random


def _our_search(searches: int) -> tuple[float, float]:
    setup = prepare(MatchOptions.read(game="pig", policy=f"search:{_SIMULATIONS}:random"))
    match = seated(setup)
    runner, (_, state) = GameRunner(match), next(GameRunner(match).steps(0))
    kernel = setup.game.kernel()
    actions = kernel.actions.new()
    kernel.legal_actions(state, match.packed.tables, actions)
    started = time.perf_counter()
    for _ in range(searches):
        runner.choice(state.public, state.private[0], actions)
    return runner.searchers[0].simulated, time.perf_counter() - started


def _their_search(searches: int) -> tuple[float, float]:
    game = pyspiel.load_game("pig")
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, _SIMULATIONS, 1000, False, 1, False)
    state, started = game.new_initial_state(), time.perf_counter()
    simulated = sum(bot.mcts_search(state).explore_count for _ in range(searches))
    return simulated, time.perf_counter() - started


def figures() -> Iterator[Figure]:
    for name, game, copy, original in (
        ("Pig, a Python copy of `hold:20`", "pig", _holding, "hold:20"),
        ("BionicleCards, a Python copy of `random`", "bionicle", _wandering, "random"),
        ("Bakugan, `default` with its energy choice in Python", "bakugan", _energizing, "default"),
    ):
        played = (analysis.play(game, games=1000, policy=each).to_dict()["sides"] for each in (copy, original))
        if next(played) != next(played):
            raise RuntimeError(f"{name}: the copy does not play the same games")
        timings = (partial(ours, game, each, "games", 1) for each in (copy, original))
        yield ratio(f"{name}, games a second, to the built-in", next(timings), next(timings), 0.7)
    yield ratio("Pig, `search`, simulations a second, to OpenSpiel's MCTS", _our_search, _their_search, 3)

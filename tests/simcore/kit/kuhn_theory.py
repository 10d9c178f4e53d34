"""Works out exactly what the best answer to a way of playing Kuhn poker gains."""

from itertools import permutations, product

from analysis.execution.playing import seated
from simcore.kit.layout import Actions
from simcore.runtime.game_runner import GameRunner
from tests.support import setup_of

VALUE = 1 / 2 - 1 / 72
HISTORIES = {"": 0, "c": 1, "b": 1, "cb": 0}
"""By the checks and bets so far: the side that decides."""


def odds_of_paying(game, policy, samples=200):
    """By history and rank: how often the policy bets or calls."""
    setup = setup_of(game, policy=policy)
    match, kernel, actions, odds = seated(setup), setup.game.kernel(), Actions.new(), {}
    runner = GameRunner(match)
    for number in range(60):
        state = next(runner.steps(number))[1]
        for history, side in HISTORIES.items():
            rank = int(state.private[side].piles[0].cards[0]) % 4
            if (history, rank) not in odds:
                state.public.status.to_move = side
                state.public.own["checks"], state.public.own["bets"] = history.count("c"), history.count("b")
                kernel.legal_actions(state, match.packed.tables, actions)
                odds[history, rank] = _odds(runner, state, side, actions, samples)
    return odds


def _odds(runner, state, side, actions, samples):
    """The network's own, averaged over what its guide suggests."""
    total, evaluator = 0, runner.evaluators[side]["evaluator"]
    for _ in range(samples):
        runner.choice(state.public, state.private[side], actions)
        total += evaluator["odds"][1] / evaluator["odds"][:2].sum()
    return total / samples


def chance_of_the_first(first, second):
    total = 0
    for own, other in permutations((1, 2, 3), 2):
        lead = 1 if own > other else -1
        after_a_bet = second["b", other] * 2 * lead + (1 - second["b", other])
        facing_a_bet = first["cb", own] * 2 * lead - (1 - first["cb", own])
        after_a_check = second["c", other] * facing_a_bet + (1 - second["c", other]) * lead
        total += first["", own] * after_a_bet + (1 - first["", own]) * after_a_check
    return 1 / 2 + total / 6 / 4


def gains_of_best_responses(odds):
    """For each side, over the game's value. Among the 64 pure ways to play a side is a best one."""
    pure = [
        [dict(zip(places, choices, strict=True)) for choices in product((0, 1), repeat=6)]
        for places in ([place for place in odds if HISTORIES[place[0]] == side] for side in range(2))
    ]
    first = max(chance_of_the_first(each, odds) for each in pure[0])
    second = min(chance_of_the_first(odds, each) for each in pure[1])
    return first - VALUE, VALUE - second

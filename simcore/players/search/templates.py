"""The search, written once against the contract.

These are templates. `simcore.players.search.policy` copies them for each game, with the names below bound to that game.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from simcore.compiler.addresses import ask_policy, clear_from, clear_record
from simcore.contract.status import Outcome
from simcore.errors import KernelError
from simcore.players.learned.evaluator import Task, evaluator_at
from simcore.players.search.root import (
    add_candidate,
    best_action,
    drop_hopeless,
    halve,
    is_decided,
    most_candidates,
    rounds_left,
)
from simcore.players.search.tree import FOLLOW_GUIDE, MOST_STEPS, back_up, descend
from simcore.runtime.policy_state import MEMORY_CELLS
from simcore.runtime.streams import POLICY_PURPOSE, below, derive, open_stream

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
PolicyState: TypeAlias = Any
Searcher: TypeAlias = Any

legal_actions: Callable[..., None]
read_action: Callable[..., None]
apply: Callable[..., None]
margin: Callable[..., float]
redeal: Callable[..., None]
key_of: Callable[..., int]
forget: Callable[..., None]
searcher_at: Callable[[int], Any]
IN_VIEW: int
"""The bytes of a private part that come before its memory."""

_EXPLORING_EVERY = 8
"""Deals. The others only exploit the tree, so that its experiments count against no action at the root."""
_KEYS = 2**30
_HOPELESS_GAP = 9.0
"""Between the score of a learned guide's favourite and that of an action which is not worth trying."""


def forget_all(tables: Tables, policy_state: PolicyState) -> None:
    clear_record(policy_state.workspace)


def reset_policy(policy_state: PolicyState, luck: int) -> None:
    for cell in range(MEMORY_CELLS):
        policy_state.memory[cell] = 0.0
    open_stream(policy_state.dice, luck, POLICY_PURPOSE, 0)


def score(searcher: Searcher, tables: Tables) -> tuple[float, float]:
    """What the simulation came to, for each side. A timeout scores for neither, so that stalling never pays."""
    outcome = searcher.state.public.status.outcome
    drawn = 0.5 * (outcome == Outcome.DRAW)
    first, second = drawn + (outcome == Outcome.FIRST_SIDE_WINS), drawn + (outcome == Outcome.SECOND_SIDE_WINS)
    share = 1.0 if outcome == Outcome.PLAYING else searcher.margin_share
    if not share:
        return first, second
    chance = 1 / (1 + math.exp(-searcher.steepness * margin(searcher.state, tables)))
    return first + share * (chance - first), second + share * (1 - chance - second)


def judged_score(searcher: Searcher, tables: Tables, side: int) -> tuple[float, float]:
    """The same, as a learned guide judges it for the side that is to decide."""
    evaluator, state = evaluator_at(searcher.evaluator), searcher.state
    evaluator.task = Task.JUDGE
    ask_policy(
        searcher.guide, state.public, state.private[side], searcher.actions, tables, searcher.policy_states[side]
    )
    evaluator.task = Task.CHOOSE
    by_margin = 1 / (1 + math.exp(-searcher.steepness * evaluator.margin))
    own = evaluator.chance + searcher.margin_share * (by_margin - evaluator.chance)
    return (1 - own, own) if side else (own, 1 - own)


def simulate(
    searcher: Searcher, public: Public, private: Private, tables: Tables, luck: int, choice: int, exploring: bool
) -> float:
    """Redeals, takes one action, goes down the tree, and lets the guide play on. Returns the searching side's score."""
    state, actions, tree, own = searcher.state, searcher.actions, searcher.tree, public.status.to_move
    status, turn, in_tree, is_judged = state.public.status, -1, True, False
    clear_record(state.private[1 - own])
    redeal(public, private, own, tables, luck, state)
    for side in range(2):
        forget(tables, searcher.policy_states[side])
        reset_policy(searcher.policy_states[side], luck)
    legal_actions(state, tables, actions)
    while True:
        if not 0 <= choice < actions.count:
            raise KernelError("an action chosen in a search is not among the legal ones")
        read_action(actions, choice, searcher.action)
        # In the tree, even a decision at which the guide would pass is a node.
        searcher.log.predictable_sides = 0 if in_tree else searcher.predictable_sides
        apply(state, tables, searcher.action, searcher.log)
        is_far_enough = status.turn - public.status.turn >= searcher.turns
        if status.outcome != Outcome.PLAYING or (is_far_enough and not searcher.evaluator) or searcher.stop:
            break
        legal_actions(state, tables, actions)
        side, choice = status.to_move, FOLLOW_GUIDE if actions.count > 1 else 0
        if is_far_enough and side == own and choice == FOLLOW_GUIDE:
            is_judged = True
            break
        if choice == FOLLOW_GUIDE and in_tree and tree.depth < MOST_STEPS:
            key = key_of(searcher.hashing, state.public, state.private[side], tables)
            choice, was_known = descend(tree, key, side, actions.count, exploring)
            in_tree = was_known or (side != own and tree.depth < 2)
        if choice == FOLLOW_GUIDE:
            if status.turn != turn:
                # Like the game's dice, so that two actions meet the same random choices after they first differ.
                turn = status.turn
                for each in range(2):
                    open_stream(searcher.policy_states[each].dice, luck, POLICY_PURPOSE + each, turn)
            choice = ask_policy(
                searcher.guide, state.public, state.private[side], actions, tables, searcher.policy_states[side]
            )
    first, second = judged_score(searcher, tables, own) if is_judged else score(searcher, tables)
    back_up(tree, first, second)
    searcher.simulated += 1
    return second if own else first


def pick_favourites(searcher: Searcher, room: int) -> None:
    """The actions that the learned guide has just scored highest."""
    evaluator, root, least = evaluator_at(searcher.evaluator), searcher.root, -math.inf
    for _ in range(min(room, evaluator.scored)):
        best = 0
        for index in range(1, evaluator.scored):
            best = index if evaluator.scores[index] > evaluator.scores[best] else best
        least = max(least, evaluator.scores[best] - _HOPELESS_GAP)
        if evaluator.scores[best] > least and root.count < room:
            add_candidate(root, best)
        evaluator.scores[best] = -math.inf


def pick_candidates(
    searcher: Searcher, public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState
) -> None:
    """The guide's choice. Then, if there is no room for all, what it would choose with other weights."""
    root, room = searcher.root, min(most_candidates(searcher.simulations), actions.count)
    root.count = root.deals = 0
    add_candidate(root, ask_policy(searcher.guide, public, private, actions, tables, policy_state))
    if searcher.evaluator:
        pick_favourites(searcher, room)
        return
    for index in range(len(searcher.perturbed_guides) if room < actions.count else 0):
        if root.count < room:
            clear_record(searcher.perturbed_guides[index].workspace)
            reset_policy(searcher.perturbed_guides[index], below(policy_state.dice, _KEYS))
            add_candidate(
                root, ask_policy(searcher.guide, public, private, actions, tables, searcher.perturbed_guides[index])
            )
    while root.count < room:
        add_candidate(root, below(policy_state.dice, actions.count))


def search(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    searcher = searcher_at(policy_state.searcher)
    root, luck, deal = searcher.root, derive(below(policy_state.dice, _KEYS), below(policy_state.dice, _KEYS)), 0
    searcher.evaluator, searcher.private = policy_state.evaluator, private
    if not searcher.evaluator:
        # Such a search plays the same games in every version.
        clear_from(searcher.private, IN_VIEW)
    for side in range(2):
        clear_record(searcher.policy_states[side].workspace)
        searcher.policy_states[side].evaluator = policy_state.evaluator
    searcher.tree.node_count = 0
    open_stream(searcher.tree.dice, luck, POLICY_PURPOSE, 0)
    pick_candidates(searcher, public, private, actions, tables, policy_state)
    left = searcher.simulations
    round_ends = left - left // rounds_left(root)
    while 1 < root.count <= left and not searcher.stop:
        exploring_left = (deal + left // 2) // _EXPLORING_EVERY - deal // _EXPLORING_EVERY
        if is_decided(root, left // 2 - exploring_left):
            break
        deal, left, guide_value = deal + 1, left - root.count, 0.0
        exploring = deal % _EXPLORING_EVERY == 0
        for index in range(root.count):
            candidate = root.candidates[index]
            value = simulate(
                searcher, public, searcher.private, tables, derive(luck, deal), candidate.action, exploring
            )
            guide_value = guide_value if index else value
            lead = 0.0 if exploring else value - guide_value
            candidate.lead, candidate.squares = candidate.lead + lead, candidate.squares + lead * lead
        root.deals += not exploring
        drop_hopeless(root, searcher.simulations)
        if left < round_ends:
            halve(root)
            round_ends = left - left // rounds_left(root)
    return best_action(root, searcher.least_gain)

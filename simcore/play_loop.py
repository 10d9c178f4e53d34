"""The compiled loop that plays games, and the `random` policy, written once against the contract.

These are templates. `simcore.engine` copies them for each game, with the names below bound to that game.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from simcore.addresses import ask_policy
from simcore.errors import KernelError
from simcore.mind import MEMORY_CELLS
from simcore.status import Outcome
from simcore.streams import POLICY_PURPOSE, below, derive, open_stream

AT_RANDOM = 0
"""In place of the address of `random`, which costs less than a call."""

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
Mind: TypeAlias = Any
Desk: TypeAlias = Any
Row: TypeAlias = Any

setup: Callable[..., None]
legal_actions: Callable[..., None]
read_action: Callable[..., None]
apply: Callable[..., None]
measure: Callable[..., None]
margin: Callable[..., float]


def play_games(desk: Desk, tables: Tables, rows: list[Row]) -> None:
    """Plays the games from `desk.first_game` on, one for each row.

    With the log on it returns after every step, and the next call takes the game up again.
    """
    state, actions, log = desk.state, desk.actions, desk.log
    status = state.public.status
    while desk.finished < len(rows):
        row = rows[desk.finished]
        if not desk.under_way:
            desk.luck = derive(desk.seed, desk.first_game + desk.finished)
            desk.state = desk.opening
            for side in range(2):
                desk.minds[side].workspace = desk.blank_workspace
                for cell in range(MEMORY_CELLS):
                    desk.minds[side].memory[cell] = 0.0
                open_stream(desk.minds[side].dice, desk.luck, POLICY_PURPOSE + side, 0)
            row.summary.decisions = 0
            desk.under_way = True
            setup(state, tables, desk.luck, log)
            if log.on:
                return

        while status.outcome == Outcome.PLAYING:
            if desk.stop:
                return
            legal_actions(state, tables, actions)
            choice = 0
            if actions.count > 1:
                side = status.to_move
                policy, mind = desk.policies[side], desk.minds[side]
                if policy == AT_RANDOM:
                    choice = below(mind.dice, actions.count)
                else:
                    choice = ask_policy(policy, state.public, state.private[side], actions, tables, mind)
                row.summary.decisions += 1
            if not 0 <= choice < actions.count:
                raise KernelError("the action chosen is not among the legal ones")
            read_action(actions, choice, desk.action)
            apply(state, tables, desk.action, log)
            if log.on:
                return

        row.summary.status, row.summary.margin = status, margin(state, tables)
        for side in range(2):
            measure(state, tables, side, row.metrics[side])
        desk.under_way = False
        desk.finished += 1


def choose_at_random(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    return below(mind.dice, actions.count)

"""The compiled loop that plays games, and the `random` policy, written once against the contract.

These are templates. `simcore.runtime.engine` copies them for each game, with the names below bound to that game.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from simcore.compiler.addresses import ask_policy, call_at, clear_record, copy_record
from simcore.contract.status import Outcome
from simcore.errors import KernelError
from simcore.runtime.policy_state import MEMORY_CELLS
from simcore.runtime.streams import POLICY_PURPOSE, below, derive, open_stream

AT_RANDOM = 0
"""In place of the address of `random`, which costs less than a call."""

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
PolicyState: TypeAlias = Any
LoopState: TypeAlias = Any
Row: TypeAlias = Any
CompiledCard: TypeAlias = Any
Part: TypeAlias = Any
Draft: TypeAlias = Any
GamesInLanes: TypeAlias = Any

setup: Callable[..., None]
legal_actions: Callable[..., None]
read_action: Callable[..., None]
apply: Callable[..., None]
measure: Callable[..., None]
margin: Callable[..., float]
play_out: Callable[..., None]


def play_games(loop_state: LoopState, tables: Tables, rows: list[Row]) -> None:
    """Plays the games from `loop_state.first_game` on, one for each row.

    With the log on it returns after every step, and the next call takes the game up again.
    """
    state, actions, log = loop_state.state, loop_state.actions, loop_state.log
    status = state.public.status
    while loop_state.finished < len(rows):
        row = rows[loop_state.finished]
        if not loop_state.under_way:
            loop_state.luck = derive(loop_state.seed, loop_state.first_game + loop_state.finished)
            loop_state.state = loop_state.opening
            for side in range(2):
                loop_state.policy_states[side].games += 1
                clear_record(loop_state.policy_states[side].workspace)
                for cell in range(MEMORY_CELLS):
                    loop_state.policy_states[side].memory[cell] = 0.0
                open_stream(loop_state.policy_states[side].dice, loop_state.luck, POLICY_PURPOSE + side, 0)
            row.summary.decisions = log.unasked_decisions = 0
            loop_state.under_way = True
            setup(state, tables, loop_state.luck, log)
            if log.on:
                return

        while status.outcome == Outcome.PLAYING:
            if loop_state.stop:
                return
            legal_actions(state, tables, actions)
            choice = 0
            if actions.count > 1:
                side = status.to_move
                policy, policy_state = loop_state.policies[side], loop_state.policy_states[side]
                if policy == AT_RANDOM:
                    choice = below(policy_state.dice, actions.count)
                else:
                    choice = ask_policy(policy, state.public, state.private[side], actions, tables, policy_state)
                row.summary.decisions += 1
            if not 0 <= choice < actions.count:
                raise KernelError("the action chosen is not among the legal ones")
            read_action(actions, choice, loop_state.action)
            apply(state, tables, loop_state.action, log)
            if log.on:
                return

        row.summary.decisions += log.unasked_decisions
        row.summary.status, row.summary.margin = status, margin(state, tables)
        for side in range(2):
            measure(state, tables, side, row.metrics[side])
        loop_state.under_way = False
        loop_state.finished += 1


def play_series(
    loop_state: LoopState,
    tables: Tables,
    cards: list[CompiledCard],
    parts: list[Part],
    drafts: list[Draft],
    ends: list[int],
    shifts: list[int],
    assemble_at: int,
    play_games_at: int,
    rows: list[Row],
) -> None:
    """As `play_games`, but it assembles each match of a `Series` in turn, over `tables`."""
    first = loop_state.first_game
    for index in range(len(drafts)):
        end = min(len(rows), ends[index] - first)
        if loop_state.finished < end and not loop_state.stop:
            loop_state.first_game = first + shifts[index]
            call_at(assemble_at, cards, parts, drafts[index], tables, loop_state.opening)
            call_at(play_games_at, loop_state, tables, rows[:end])


def play_in_lanes(loop_state: LoopState, tables: Tables, games: GamesInLanes, rows: list[Row]) -> None:
    """As `play_games` with the log off and two `random` policies, for a game that has `Lanes`."""
    while loop_state.finished < len(rows) and not loop_state.stop:
        for lane in range(len(games.states)):
            luck = derive(loop_state.seed, loop_state.first_game + loop_state.finished + lane)
            copy_record(loop_state.opening, games.states[lane])
            for side in range(2):
                open_stream(games.policy_dice[lane, side], luck, POLICY_PURPOSE + side, 0)
            setup(games.states[lane], tables, luck, loop_state.log)
        play_out(games, tables)
        for lane in range(min(len(games.states), len(rows) - loop_state.finished)):
            state, row = games.states[lane], rows[loop_state.finished]
            row.summary.status, row.summary.margin = state.public.status, margin(state, tables)
            row.summary.decisions = games.decisions[lane]
            for side in range(2):
                measure(state, tables, side, row.metrics[side])
            loop_state.finished += 1


def choose_at_random(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState
) -> int:
    return below(policy_state.dice, actions.count)


def choose_as_told(
    public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState
) -> int:
    """For a person's side. `GameRunner.tell` leaves the choice in the policy's memory."""
    return int(policy_state.memory[0])

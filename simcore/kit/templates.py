"""The contract's functions, around a user's methods. `simcore.kit.kernel` binds the names below."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.addresses import copy_record
from simcore.contract.status import Outcome
from simcore.errors import KernelError
from simcore.kit.endings import Ending, end
from simcore.kit.layout import CHOICE, Action, Actions
from simcore.kit.named_actions import NAME
from simcore.kit.piles import NO_CARD
from simcore.kit.views import note
from simcore.runtime.streams import open_stream

State: TypeAlias = Any
Public: TypeAlias = Any
Private: TypeAlias = Any
Tables: TypeAlias = Any
Metrics: TypeAlias = Any
Log: TypeAlias = Any
Part: TypeAlias = Any
Draft: TypeAlias = Any

method: Callable[..., Any]
open_game: Callable[..., Any]
open_action: Callable[..., Any]
deal_piles: Callable[..., None]
put_in_list: Callable[..., None]
tells_choices: bool
OWN_EVENTS: NDArray[np.int64]
"""By an action's name: the kind of the user's event that has that name too."""

_MOST_ACTIONS_A_SIDE = 100_000
_REDEAL = 1


def setup(state: State, tables: Tables, luck: int, log: Log) -> None:
    state.hidden.luck = luck
    open_stream(state.hidden.dice, luck, 0, 0)
    method(open_game(state, tables, log))


def legal_actions(state: State, tables: Tables, actions: Actions) -> None:
    actions.count = 0
    method(open_game(state, tables, actions))
    if not actions.count:
        raise KernelError("legal_actions offered nothing, and the game is not over")
    barred, kept = tables.barred[state.public.status.to_move], 0
    for index in range(actions.count if barred.count else 0):
        is_allowed = True
        for place in range(barred.count):
            is_allowed &= actions.values[index] & barred.masks[place] != barred.values[place]
        if is_allowed:
            actions.values[kept] = actions.values[index]
            kept += 1
    # A side with nothing else to do is let off.
    actions.count = kept or actions.count


def read_action(actions: Actions, index: int, action: Action) -> None:
    action.value = actions.values[index]


def apply(state: State, tables: Tables, action: Action, log: Log) -> None:
    status = state.public.status
    metrics = state.public.metrics[status.to_move]
    metrics.actions += 1
    choice = log.count
    if tells_choices:
        note(log, CHOICE, status.to_move, action.value, NO_CARD, NO_CARD)
    method(open_game(state, tables, log), open_action(state, tables, log, action.value))
    # An action that the game has told in its own words is not told twice.
    for index in range(choice + 1, log.count if tells_choices else 0):
        if log.events[index].kind == OWN_EVENTS[action.value & NAME]:
            log.count -= 1
            for place in range(choice, log.count):
                log.events[place] = log.events[place + 1]
            break
    if metrics.actions >= _MOST_ACTIONS_A_SIDE:
        end(status, Outcome.TIMEOUT.value, Ending.ENDLESS)


def margin(state: State, tables: Tables) -> float:
    lead: float = method(open_game(state, tables))
    return lead


def redeal(public: Public, private: Private, side: int, tables: Tables, luck: int, state: State) -> None:
    state.hidden, state.private[1 - side] = tables.opening.hidden, tables.opening.private[1 - side]
    state.public, state.private[side], state.hidden.luck = public, private, luck
    open_stream(state.hidden.dice, luck, _REDEAL, 0)
    deal_piles(state, side)
    method(open_game(state, tables), side)


def measure(state: State, tables: Tables, side: int, metrics: Metrics) -> None:
    copy_record(state.public.metrics[side], metrics)


def assemble(blanks: list[Tables], parts: list[Part], draft: Draft, tables: Tables, opening: State) -> None:
    copy_record(blanks[draft.blank], tables)
    copy_record(tables.opening, opening)
    for side in range(2):
        tables.sizes[side] = draft.sizes[side]
        for place in range(draft.sizes[side]):
            put_in_list(tables, side, place, parts[draft.starts[side] + place])


def put_entry(tables: Tables, side: int, place: int, part: Part) -> None:
    tables.lists[side, place] = part.entry


def put_card(tables: Tables, side: int, place: int, part: Part) -> None:
    copy_record(part, tables.cards[side, place])

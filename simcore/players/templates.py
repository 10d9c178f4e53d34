"""What the play loop calls in place of a user's policy. `simcore.players.user_policy` binds the names below."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
PolicyState: TypeAlias = Any

decide: Callable[..., Any]
open_view: Callable[..., Any]
open_actions: Callable[..., Any]


def choose(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    view = open_view(public, private, actions, tables, policy_state)
    index: int = decide(view, open_actions(public, private, actions, tables, policy_state)).index
    return index

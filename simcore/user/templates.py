"""What the play loop calls in place of a user's policy. `simcore.user.policies` binds the names below."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
Mind: TypeAlias = Any

decide: Callable[..., Any]
open_view: Callable[..., Any]
open_actions: Callable[..., Any]


def choose(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    view = open_view(public, private, actions, tables, mind)
    index: int = decide(view, open_actions(public, private, actions, tables, mind)).index
    return index

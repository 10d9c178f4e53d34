"""Compiles a user's class into the contract."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from simcore.compiler.jit import for_any_types, specialise
from simcore.compiler.user_code.compiling import UserCompiler, is_none, is_number
from simcore.compiler.user_code.view_types import Scope
from simcore.contract.cards import CardTable
from simcore.contract.kernel import Kernel
from simcore.contract.views import Field, View
from simcore.kit import templates
from simcore.kit.assembly import assembly_for
from simcore.kit.declared import methods_of
from simcore.kit.layout import CHOICE, Action, Actions, Layout, Nothing
from simcore.kit.named_actions import NAME, wordings_of
from simcore.kit.piles import deal_unseen
from simcore.kit.views import GameViews

_NAME = "own_game"
METHODS = ("setup", "apply", "legal_actions", "margin", "redeal")
STAND_INS: dict[str, Callable[..., Any]] = {"margin": lambda self: 0.0, "redeal": lambda self, side: None}
_NEWER_NAMES = ("card", "all_cards")
"""A game from before `self` had these may have methods of its own by these names."""


@for_any_types
def _as_a_number(_state: Any, _tables: Any, _log: Any, value: int) -> int:
    return value


@for_any_types
def _without_piles(_state: Any, _side: int) -> None:
    return


def template_names(declared: Any, layout: Layout) -> dict[str, Any]:
    """All but the user's method and the openers of its views."""
    events, own_events = list(declared.events), np.full(NAME + 1, CHOICE, np.int64)
    for number, name in enumerate(wordings_of(declared) if layout.names_actions else ()):
        own_events[number] = events.index(name) if name in events else CHOICE
    return {
        "State": layout.state,
        "Public": layout.state.fields["public"],
        "Private": layout.private,
        "Tables": layout.tables,
        "Metrics": layout.metrics,
        "Log": layout.log,
        "tells_choices": layout.names_actions or not declared.events,
        "OWN_EVENTS": own_events,
        "deal_piles": deal_unseen if layout.piles.fields else _without_piles,
        "open_action": _as_a_number,
    }


def helpers_of(declared: Any) -> dict[str, Any]:
    return {name: method for name, method in methods_of(declared).items() if name not in METHODS}


def taken_names(declared: Any, views: list[View]) -> Iterator[str]:
    return (name for name in helpers_of(declared) if name not in _NEWER_NAMES and any(name in v.fields for v in views))


def compile_game(declared: Any, layout: Layout, game_views: GameViews) -> tuple[Kernel, list[str]]:
    """With all the problems that were found. If there are any, only the kernel's records are of use."""
    records = {"state": layout.state, "tables": layout.tables, "actions": Actions, "log": layout.log}
    compiler, methods, names = UserCompiler(), STAND_INS | methods_of(declared), template_names(declared, layout)
    functions, views = dict[str, Any](), game_views.by_method()
    scopes = {view: Scope({part: records[part] for part in parts}, CardTable([])) for view, parts in views.values()}
    taken = list(taken_names(declared, list(scopes)))
    for name, helper in helpers_of(declared).items():
        if name in taken:
            compiler.note(helper, "self has this name already. Choose another")
        for view in scopes if name not in taken else ():
            view.fields[name] = Field("", compiler.dispatcher(helper), is_called=True)
    for name, (view, _) in views.items():
        scope, action = scopes[view], game_views.action if name == "apply" else None
        more = [scope.type_of(action) if action else int] if name in ("apply", "redeal") else []
        result = compiler.compile(methods[name], [scope.type_of(view), *more])
        if result is not None and name == "margin" and not is_number(result):
            compiler.note(methods[name], "it must return a number from -1 to 1")
        if result is not None and name == "legal_actions" and not is_none(result):
            compiler.note(methods[name], "call self.offer() for each action, and return nothing")
        own = {"method": compiler.dispatcher(methods[name]), "open_game": scope.opener(view)}
        own |= {"open_action": scope.opener(action, subject=True)} if action else {}
        functions[name] = specialise(getattr(templates, name), _NAME, names | own, cached=False)
    for template in (templates.read_action, templates.measure):
        functions[template.__name__] = specialise(template, _NAME, names, inline=True, cached=False)
    kernel = Kernel(
        name=_NAME,
        action=Action,
        metrics=layout.metrics,
        settings=layout.settings,
        workspace=Nothing,
        policy_state=layout.policy_state,
        assembly=assembly_for(layout, _NAME),
        **records,
        **functions,
    )
    return kernel, compiler.problems

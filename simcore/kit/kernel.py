"""Compiles a user's class into the contract."""

from typing import Any

from simcore.compiler.jit import specialise
from simcore.compiler.user_code.compiling import UserCompiler, error_in, is_none, is_number
from simcore.compiler.user_code.view_types import Scope
from simcore.contract.cards import CardTable
from simcore.contract.kernel import Kernel
from simcore.contract.views import Field
from simcore.kit import templates
from simcore.kit.declared import methods_of
from simcore.kit.layout import Action, Actions, Layout, Nothing
from simcore.kit.views import views_for

_NAME = "own_game"
_STAND_INS = {"margin": lambda self: 0.0, "redeal": lambda self, side: None}
_ARGUMENTS = {"apply": [int], "redeal": [int]}


def compile_game(declared: Any, layout: Layout) -> Kernel:
    public = layout.state.fields["public"]
    records = {"state": layout.state, "tables": layout.tables, "actions": Actions, "log": layout.log}
    names = {
        "State": layout.state,
        "Public": public,
        "Private": layout.private,
        "Tables": layout.tables,
        "Metrics": layout.metrics,
        "Log": layout.log,
        "tells_choices": not declared.events,
    }
    compiler, methods = UserCompiler(), _STAND_INS | methods_of(declared)
    functions, scopes = dict[str, Any](), dict[int, Scope]()
    views = views_for(list(declared.events))
    for name, (view, parts) in views.items():
        for helper in methods.keys() - views.keys():
            if any(helper in each.fields and not each.fields[helper].is_own for each, _ in views.values()):
                raise error_in(methods[helper], "self has this name already. Choose another")
            view.fields[helper] = Field("", compiler.dispatcher(methods[helper]), is_called=True)
        scope = scopes.setdefault(id(view), Scope({part: records[part] for part in parts}, CardTable([])))
        result = compiler.compile(methods[name], [scope.type_of(view), *_ARGUMENTS.get(name, [])])
        if name == "margin" and not is_number(result):
            raise error_in(methods[name], "it must return a number from -1 to 1")
        if name == "legal_actions" and not is_none(result):
            raise error_in(methods[name], "call self.offer(number) for each action, and return nothing")
        own = {"method": compiler.dispatcher(methods[name]), "open_game": scope.opener(view)}
        functions[name] = specialise(getattr(templates, name), _NAME, names | own, cached=False)
    for template in (templates.read_action, templates.measure):
        functions[template.__name__] = specialise(template, _NAME, names, inline=True, cached=False)
    return Kernel(
        name=_NAME,
        action=Action,
        metrics=layout.metrics,
        settings=layout.settings,
        workspace=Nothing,
        policy_state=layout.policy_state,
        **records,
        **functions,
    )

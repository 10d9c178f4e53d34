"""Turns a class of options into the arguments and flags of a command."""

from collections.abc import Callable, Collection
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from analysis.specs.option_kinds import Form, OfferedIn, Option
from analysis.specs.options import BaseOptions, flag_of
from simcore.errors import warn

_JSON = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
_UNUSED = Annotated[str | None, typer.Option(hidden=True)]
_TYPES: dict[Form, Any] = {
    # Any flag with a value is parsed as one that may repeat, so that a repeat is seen.
    Form.TEXT: list[str] | None,
    Form.TEXTS: list[str] | None,
    Form.ASSIGNMENTS: list[str] | None,
    Form.FRACTION: list[float] | None,
    Form.SWITCH: bool | None,
}


def with_flags(
    action: Callable[[Any, bool], None], options: type[BaseOptions], unused: Collection[str] = ()
) -> Callable[..., None]:
    """A function for Typer, which hands `action` the checked options and whether --json was given."""
    offered = options.offered(OfferedIn.COMMAND)
    unused = [name for name in unused if name not in offered]

    def callback(as_json: bool, **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        for name in unused:
            if given.pop(name, None) is not None:
                warn(f"{flag_of(name)} is not used by this command, so it changes nothing")
        for name, value in given.items():
            if isinstance(value, list) and not offered[name].form.takes_several:
                given[name] = value[-1]
                if len(set(value)) > 1:
                    warn(f"{flag_of(name)} is given {len(value)} times, and only the last one, {value[-1]}, counts")
        action(options.read(**given), as_json)

    parameters = [
        *(_parameter(options, *each) for each in offered.items()),
        Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=_JSON),
        *(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_UNUSED) for name in unused),
    ]
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(callback)["__signature__"] = Signature(parameters)
    return callback


def _parameter(options: type[BaseOptions], name: str, option: Option) -> Parameter:
    """Its default is None, so that an option that is left out takes the study's own default."""
    field = options.model_fields[name]
    if option.is_argument:
        described = typer.Argument(metavar=option.metavar, help=option.about, show_default=False)
    else:
        usual = option.usual or (str(field.default) if field.default else False)
        described = typer.Option(flag_of(name), metavar=option.metavar or None, help=option.about, show_default=usual)
    kind = str | None if option.is_argument and not option.form.takes_several else _TYPES[option.form]
    default = Parameter.empty if field.is_required() else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, described])

"""A study's form, and the options and the command that a filled-in one gives. All follow from its options."""

from collections.abc import Iterator, Mapping
from typing import Any

from analysis.files.assignments import as_strings
from analysis.specs.commands import for_a_shell
from analysis.specs.option_kinds import Form, OfferedIn, Option, listed
from analysis.specs.options import flag_of
from analysis.studies.registry import STUDIES, Study
from analysis.web.workspace import LOG, Workspace
from simcore.contract.values import Chance
from simcore.errors import InputError, Problems, unknown

_LEFT_TO_THE_APP = ("out", "plot", "check", "threads")

FormValues = Mapping[str, bool | str | list[str]]


def study_named(name: str) -> Study:
    if name not in STUDIES:
        raise unknown("study", name, STUDIES)
    return STUDIES[name]


def _fields(study: Study) -> dict[str, Option]:
    offered = study.options.offered(OfferedIn.STUDY_FILE)
    return {name: option for name, option in offered.items() if name not in _LEFT_TO_THE_APP}


def form_of(study: Study) -> dict[str, Any]:
    fields = [
        {
            "name": name,
            "label": name.strip("_").replace("_", " ").capitalize(),
            "about": option.about,
            "form": option.form.name.lower(),
            "takes": option.metavar,
            "usual": option.usual or ("" if field.is_required() else str(field.default or "")),
        }
        for name, option in _fields(study).items()
        for field in [study.options.model_fields[name]]
    ]
    return {"name": study.name, "group": study.group, "question": study.question, "fields": fields}


def options_for(study: Study, workspace: Workspace, values: FormValues) -> dict[str, Any]:
    """Where the form is silent, the study is about the workspace's cards, lists and rules."""
    fields, problems, match, given = _fields(study), Problems(), workspace.match_options(), dict[str, Any]()
    for name, value in values.items():
        with problems.at(flag_of(name)):
            if name not in fields:
                raise unknown("option", name, fields)
            given[name] = _read(value, fields[name].form)
    problems.raise_any()
    usual = {"cards": match["cards"], "lists": match["lists"], "log": LOG}
    options = {name: value for name, value in usual.items() if name in fields and value} | given
    if "rule" in fields and (rules := [*match["rule"], *as_strings(given.get("rule"))]):
        options["rule"] = rules
    return {name: value for name, value in options.items() if value not in ("", [], False)}


def _read(value: bool | str | list[str], form: Form) -> Any:
    if isinstance(value, bool) != (form == Form.SWITCH) or (isinstance(value, list) and not form.takes_several):
        raise InputError("that is the wrong kind of value")
    return Chance().read(value) if form == Form.FRACTION and isinstance(value, str) and value else value


def command_of(study: Study, workspace: Workspace, options: Mapping[str, Any]) -> str:
    """To be run in the workspace's folder."""
    fields = _fields(study)

    def words(name: str) -> Iterator[str]:
        if fields[name].form == Form.SWITCH:
            yield flag_of(name)
            return
        for value in listed(options[name]):
            yield from [str(value)] if fields[name].is_argument else [flag_of(name), str(value)]

    given = (word for name in fields if name in options for word in words(name))
    return " ".join(map(for_a_shell, ["evenmatch", study.command, workspace.game.name, *given]))

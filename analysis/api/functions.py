"""Makes the public function of a study from its options."""

import inspect
import textwrap
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from analysis.findings.finding import Finding
from analysis.specs.option_kinds import OfferedIn, Option
from analysis.specs.options import StudyOptions
from analysis.studies.registry import Study
from analysis.studies.running import run_study

_HELP_WIDTH = 116


def function_for(study: Study) -> Callable[..., Finding]:
    offered = study.options.offered(OfferedIn.PYTHON)
    signature = Signature([_parameter(study.options, *each) for each in offered.items()])

    def function(*arguments: Any, **keywords: Any) -> Finding:
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise TypeError(f"{study.name}() {error}") from None
        return run_study(study, study.options.read(**given))

    lines = (
        textwrap.fill(f"{name}: {each.about}", _HELP_WIDTH, subsequent_indent="    ") for name, each in offered.items()
    )
    function.__doc__ = "\n".join([str(inspect.getdoc(study.options)), "", *lines])
    # With these, pickle finds it by its public name, as multiprocessing needs.
    function.__module__, function.__name__, function.__qualname__ = "analysis", study.name, study.name
    vars(function)["__signature__"] = signature
    return function


def _parameter(options: type[StudyOptions], name: str, option: Option) -> Parameter:
    field = options.model_fields[name]
    return Parameter(
        name,
        Parameter.POSITIONAL_OR_KEYWORD if option.is_argument else Parameter.KEYWORD_ONLY,
        default=Parameter.empty if field.is_required() else field.default,
        annotation=f"{option.accepts} | None" if field.default is None else option.accepts,
    )

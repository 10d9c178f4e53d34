"""Takes a study from its options to its finding. Commands, functions, batches and the report all go through here."""

from pathlib import Path
from typing import Any

from analysis.execution.context import RunContext
from analysis.files.output import check_writable
from analysis.files.reading import located, noting_inputs
from analysis.findings.finding import IMAGE_SUFFIXES, Finding
from analysis.specs.options import StudyOptions
from analysis.studies.plan import StudyPlan
from analysis.studies.registry import Study
from simcore.errors import InputError


def run_study(study: Study, options: StudyOptions, context: RunContext | None = None) -> Finding:
    """Every fault of the input, and of `out`, is raised before the first game."""
    context = context or RunContext.for_options(options)
    with context.applied():
        with noting_inputs() as inputs:
            plan = study.plan(options, context)
        out = options.out and located(options.out)
        for path in plan.files_for(out) if out else ():
            check_writable(path, (located(each.path) for each in inputs))
        if plan.plot and not is_an_image(out):
            raise InputError("--plot chooses what --out draws, so give --out a .png or an .svg")
        compile_plan(plan, context)
        with context.connected(options) as connected:
            return run_plan(plan, connected, out)


def is_an_image(out: Path | None) -> bool:
    return out is not None and out.suffix.lower() in IMAGE_SUFFIXES


def compile_plan(plan: StudyPlan[Any], context: RunContext) -> None:
    """The last of the checks: a policy may be unknown to its game, and a user's code may not compile."""
    if workload := plan.workload:
        from analysis.execution.playing import compiled_match

        for setup in (workload.setup, *workload.other_players):
            compiled_match(setup, context, workload.also)


def run_plan(plan: StudyPlan[Finding], context: RunContext, out: Path | None) -> Finding:
    if out and out.suffix.lower() in plan.row_suffixes:
        plan.rows_file, out = out, None
    plan.out = out
    finding = plan.run(context)
    if out:
        try:
            finding.write(out, plan.plot)
        except InputError as error:
            raise error.with_result(finding) from None
    return finding

from dataclasses import replace

from analysis.execution.context import RunContext
from analysis.reports.parts import VERDICT, ReportPart, ReportSize
from analysis.reports.typical_game import typical_game
from analysis.specs.commands import command_for
from analysis.specs.options import MOST_GAMES, TOLERANCE
from analysis.specs.setup import prepare
from analysis.studies.fairness.report.finding import Answer, ReportFinding
from analysis.studies.fairness.report.options import Options
from analysis.studies.plan import StudyPlan, Workload
from analysis.studies.registry import STUDIES, Study
from analysis.studies.running import run_study
from simcore.errors import InputError, OutageError

_SHARED = ("game", "lists", "seed", "policy", "rule", "cards", "set")
"""The options that every study of the report takes from it."""


class Plan(StudyPlan[ReportFinding]):
    suffixes = (".html", ".htm", *StudyPlan.suffixes)

    def __init__(self, options: Options, context: RunContext) -> None:
        self._options, self._setup = options, prepare(options)
        self._unusual = {
            name: value
            for name in ("minutes", "games", "tolerance")
            if (value := getattr(options, name)) != Options.model_fields[name].default
        }
        tolerance = {} if options.tolerance == TOLERANCE else {"tolerance": options.tolerance}
        size = ReportSize(self._setup, options.minutes, options.games or MOST_GAMES, tolerance, bool(options.policy))
        self._parts = [(study, part) for study in STUDIES.values() for part in study.report_parts(size)]
        self._parts.sort(key=lambda each: each[1].section != VERDICT)
        self.workload = Workload(self._setup, sum(part.games for _, part in self._parts if part.is_affordable))

    def run(self, context: RunContext) -> ReportFinding:
        answers = []
        for number, (study, part) in enumerate(self._parts, 1):
            if part.is_affordable:
                context.progress.announce(f"Report, part {number} of {len(self._parts)}: {study.command}")
            answers.append(self._answer(study, part, context.without_warnings()))
        index, replay = typical_game(self._setup, answers[0].part.options["games"], context)
        return ReportFinding(self._setup, self._unusual, answers, index, replay)

    def _answer(self, study: Study, part: ReportPart, context: RunContext) -> Answer:
        setup, shared = self._setup, {name: getattr(self._options, name) for name in _SHARED}
        if part.side:
            shared |= {"lists": (shared["lists"] or setup.game.default_lists)[::-1], "policy": shared["policy"][::-1]}
            setup = replace(setup, list_arguments=setup.list_arguments[::-1]).with_players(*setup.players[::-1])
        # These commands would otherwise play the expert.
        named = (
            {"policy": "default"}
            if self._options.policy and not part.rows and set(setup.policies) == {"default"}
            else {}
        )
        command = command_for(study.command, setup, {**named, **(part.options if part.is_affordable else {})})
        if not part.is_affordable:
            return Answer(study.name, part, command, "it needs more --games or --minutes")
        try:
            finding = run_study(study, study.options.read(**shared, **part.options), context)
        except InputError as refusal:
            if part.section == VERDICT or isinstance(refusal, OutageError):
                raise
            return Answer(study.name, part, command, "; ".join(refusal.problems))
        return Answer(study.name, part, command, finding)

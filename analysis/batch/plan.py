"""Checks every study of a batch before any is played, and notes what each rests on."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from analysis.batch.folder import RECORD, RunFolder, folder_name
from analysis.batch.stored import ANSWER, COSTLY_PLOTS, GAMES, VIEW
from analysis.batch.study_files import BatchStudy, read_studies
from analysis.execution.context import RunContext
from analysis.execution.identity import Identities, build, digest
from analysis.execution.pace import pace_of
from analysis.execution.playing import seated
from analysis.files.reading import Input, noting_inputs
from analysis.files.weights import all_values
from analysis.findings.finding import Finding
from analysis.specs.options import StudyOptions
from analysis.specs.setup import Setup
from analysis.studies.plan import StudyPlan, Workload
from analysis.studies.registry import STUDIES
from analysis.studies.running import compile_plan, is_an_image
from simcore.errors import InputError, KernelError, Problems, quoted, warn
from simcore.runtime.engine import Match
from simcore.runtime.game_runner import GameRunner

_PROBE_SECONDS = 0.1
_SECONDS_A_STUDY = 0.05


@dataclass(frozen=True)
class PlannedStudy:
    study: BatchStudy
    entry: dict[str, Any]
    """Its part of the manifest."""
    core_seconds: float


@dataclass
class BatchPlan:
    studies: list[PlannedStudy] = field(default_factory=list)
    inputs: dict[str, bytes] = field(default_factory=dict)
    """By their places in the folder: the user's files."""
    tables: list[dict[str, str]] = field(default_factory=list)
    """The files that the studies were made from, such as tables of variants."""
    pools: dict[str, dict[str, Any]] = field(default_factory=lambda: {"cards": {}, "lists": {}, "policies": {}})
    """What many studies share is in the manifest once, under a key."""
    identities: Identities = field(default_factory=Identities)

    def copied(self, inputs: Iterable[Input], folder: RunFolder) -> list[dict[str, str]]:
        contents = {each.path: each.content for each in inputs}
        copies = {path: folder.input_path(path.name, content) for path, content in contents.items()}
        self.inputs |= {copies[path]: content for path, content in contents.items()}
        return [{"path": path.as_posix(), "copy": copy} for path, copy in copies.items()]

    def pooled(self, pool: str, name: str, thing: Any) -> str:
        key = f"{name}@{digest(thing)[:8]}"
        self.pools[pool].setdefault(key, thing)
        return key


def plan_study(study: BatchStudy, context: RunContext) -> tuple[StudyOptions, StudyPlan[Finding]]:
    """With `out` as the name of a file in the study's own folder."""
    kind = STUDIES[study.command]
    product = study.options.get("out", kind.options.usual_out)
    options = kind.options.read(game=study.game, **{**study.options, "out": product})
    plan = kind.plan(options, context.with_threads_of(options))
    if product is not None:
        _check_product(product, plan)
    if plan.plot not in (None, *COSTLY_PLOTS) and not is_an_image(options.out):
        warn("plot is not used, because out names no .png or .svg")
    compile_plan(plan, context)
    return options, plan


def _check_product(name: str, plan: StudyPlan[Finding]) -> None:
    if not name or {*name} & {*"/\\:"} or name.startswith("."):
        raise InputError(f"out: {quoted(name)} must be a file's name alone. It is written in the study's own folder")
    if name.lower() in (RECORD, ANSWER, VIEW) or name.lower().endswith(".parquet"):
        raise InputError(f"out: {quoted(name)} is not needed. The study's folder has its result as JSON and Parquet")
    if Path(name).suffix.lower() in plan.row_suffixes:
        raise InputError(
            f"out: the games' rows are written to {GAMES}. Beside it there can be a .png, .svg, .txt or .json"
        )
    plan.files_for(Path(name))


def plan_batch(text: str, origin: str, folder: RunFolder, context: RunContext, estimates: bool) -> BatchPlan:
    """A fault or a warning that several studies share is given once."""
    problems, batch, paces = Problems(), BatchPlan(), _Paces()
    faults: dict[tuple[str, str], list[str]] = {}
    warnings: dict[str, str] = {}

    def note_warning(study: BatchStudy, message: str) -> None:
        warnings.setdefault(message, study.name)

    with context.applied(), noting_inputs() as tables:
        studies = read_studies(text, origin, problems)
    batch.tables = batch.copied(tables, folder)
    for study in studies:
        checking = replace(context, warn=partial(note_warning, study))
        try:
            with checking.applied(), noting_inputs() as inputs:
                workload = plan_study(study, checking)[1].workload
        except InputError as error:
            for problem in error.problems:
                faults.setdefault((study.family, problem), []).append(study.name)
        else:
            playing = workload.games * paces.seconds_a_game(workload.setup) if workload and estimates else 0
            entry = _entry(study, workload, list(inputs), batch, folder)
            batch.studies.append(PlannedStudy(study, entry, _SECONDS_A_STUDY + playing))
    for message, name in warnings.items():
        context.warn(f"study {quoted(name)}: {message}")
    for (_, problem), (first, *others) in faults.items():
        more = f" and {len(others):,} more" if others else ""
        problems.append(f"{origin}, study {quoted(first)}{more}: {problem}")
    problems.raise_any()
    return batch


def _entry(
    study: BatchStudy, workload: Workload | None, inputs: Sequence[Input], plan: BatchPlan, folder: RunFolder
) -> dict[str, Any]:
    files = plan.copied(inputs, folder)
    code = [plan.identities.code_digest(each.code).digest for each in inputs if each.code]
    options = {name: value for name, value in sorted(study.options.items()) if name != "threads"}
    return {
        "name": study.name,
        "folder": f"studies/{folder_name(study.name)}",
        "command": study.command,
        "game": study.game,
        "options": options,
        "point": dict(study.point),
        "fingerprint": digest(build(), study.command, study.game, files, code, options),
        "inputs": files,
        **(_basis(workload.with_all_lists or workload.setup, plan) if workload else {}),
    }


def _basis(setup: Setup, plan: BatchPlan) -> dict[str, Any]:
    editor = setup.editor()
    lists = ({"name": each.source.name, "text": editor.text(each)} for each in setup.lineups)
    policies = (
        {"name": each.name, "simulations": each.simulations, "weights": all_values(setup.game, each.weights[side])}
        for side, each in enumerate(setup.players)
    )
    return {
        "seed": setup.seed,
        "rules": dict(setup.rules),
        "rules_version": setup.game.rules_version,
        "lists": [plan.pooled("lists", each["name"], each) for each in lists],
        "policies": [plan.pooled("policies", str(each["name"]), each) for each in policies],
        "cards": [plan.pooled("cards", card.id, dict(card.values)) for card in setup.cards_in_play()],
    }


class _Paces:
    """Times each game and pair of policies once, for a moment."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, ...], float] = {}

    def seconds_a_game(self, setup: Setup) -> float:
        if (key := (setup.game.name, *setup.policies)) not in self._known:
            self._known[key] = _timed(seated(setup)) or setup.effort / pace_of(setup)
        return self._known[key]


def _timed(match: Match) -> float | None:
    """Not a search, of which one game could take minutes."""
    if match.searches:
        return None
    runner, games = GameRunner(match), 1
    while True:
        started = time.perf_counter()
        try:
            runner.play(range(games))
        except KernelError:
            return None
        if (seconds := time.perf_counter() - started) >= _PROBE_SECONDS / 2:
            return seconds / games
        games *= 2

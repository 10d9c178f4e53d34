"""Checks every study of a batch before any is played, and notes what each rests on."""

import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import analysis
from analysis.files.games import read_game
from analysis.files.read_once import Input, noting_inputs
from analysis.files.study_files import Study, read_studies
from analysis.files.weights import all_values
from analysis.store.folder import RECORD, RunFolder, folder_name
from analysis.store.identity import build, digest
from analysis.studies.match_charts import match_plots
from analysis.studies.result import checked_kind
from analysis.studies.running import Checked, Host, hosting
from analysis.studies.setup import Setup
from analysis.studies.stored_result import ANSWER, GAMES, VIEW
from simcore.errors import InputError, InputWarning, KernelError, Problems, quoted
from simcore.runtime.engine import Match
from simcore.runtime.game_runner import GameRunner

_NOT_STUDIES = ("run", "load", "policy")
_PROBE_SECONDS = 0.1
_SECONDS_A_STUDY = 0.05


@dataclass(frozen=True)
class Planned:
    study: Study
    entry: dict[str, Any]
    """Its part of the manifest."""
    core_seconds: float


@dataclass
class Plan:
    studies: list[Planned] = field(default_factory=list)
    inputs: dict[str, bytes] = field(default_factory=dict)
    """By their places in the folder: the user's files."""
    tables: list[dict[str, str]] = field(default_factory=list)
    """The files that the studies were made from, such as tables of variants."""
    pools: dict[str, dict[str, Any]] = field(default_factory=lambda: {"cards": {}, "lists": {}, "policies": {}})
    """What many studies share is in the manifest once, under a key."""

    def copied(self, inputs: Iterable[Input], folder: RunFolder) -> list[dict[str, str]]:
        contents = {each.path: each.content for each in inputs}
        copies = {path: folder.input_path(path.name, content) for path, content in contents.items()}
        self.inputs |= {copies[path]: content for path, content in contents.items()}
        return [{"path": path.as_posix(), "copy": copy} for path, copy in copies.items()]

    def pooled(self, pool: str, name: str, thing: Any) -> str:
        key = f"{name}@{digest(thing)[:8]}"
        self.pools[pool].setdefault(key, thing)
        return key


def commands() -> dict[str, Callable[..., Any]]:
    return {name: getattr(analysis, name) for name in analysis.__all__ if name.islower() and name not in _NOT_STUDIES}


def call(study: Study, folder: Path, shared: Mapping[str, Any]) -> Any:
    """Runs the study, with whatever it writes going into `folder`."""
    function = getattr(analysis, study.command)
    options = {name: value for name, value in shared.items() if name in function.__kwdefaults__} | dict(study.options)
    options.pop("check", None)
    product = options.pop("out", "report.html" if study.command == "report" else None)
    if product is not None:
        _check_product(product, study)
    if study.command == "verdict" and product is None:
        options.pop("plot", None)
    if study.command != "play":
        return function(study.game, **options, out=product and folder / product)
    plot = options.pop("plot", None)
    result = function(study.game, **options, out=folder / GAMES)
    return result.written_to(product and folder / product, plot)


def _check_product(name: str, study: Study) -> None:
    if not name or {*name} & {*"/\\:"} or name.startswith("."):
        raise InputError(f"out: {quoted(name)} must be a file's name alone. It is written in the study's own folder")
    if name.lower() in (RECORD, ANSWER, VIEW) or name.lower().endswith(".parquet"):
        raise InputError(f"out: {quoted(name)} is not needed. The study's folder has its result as JSON and Parquet")
    if study.command == "play" and Path(name).suffix.lower() not in (".png", ".svg", ".txt", ".json"):
        raise InputError(f"out: play writes its rows to {GAMES}, and can add a .png, .svg, .txt or .json")


def plan_batch(text: str, origin: str, folder: RunFolder, shared: Mapping[str, Any], estimates: bool) -> Plan:
    problems, plan, paces = Problems(), Plan(), _Paces()
    faults: dict[tuple[str, str], list[str]] = {}
    remarks: dict[str, str] = {}
    with noting_inputs() as tables:
        studies = read_studies(text, origin, commands(), problems)
    plan.tables = plan.copied(tables, folder)
    for study in studies:
        try:
            with warnings.catch_warnings(record=True) as caught, noting_inputs() as inputs:
                warnings.simplefilter("always", InputWarning)
                checked = _checked(study, shared)
        except InputError as error:
            for problem in error.problems:
                faults.setdefault((study.family, problem), []).append(study.name)
        else:
            seconds = _SECONDS_A_STUDY + (checked.games * paces.seconds_a_game(checked) if checked and estimates else 0)
            plan.studies.append(Planned(study, _entry(study, checked, list(inputs), plan, folder), seconds))
        remarks |= {
            str(each.message): study.name
            for each in caught
            if each.category is InputWarning and str(each.message) not in remarks
        }
    for remark, name in remarks.items():
        warnings.warn(f"study {quoted(name)}: {remark}", InputWarning, stacklevel=3)
    for (_, problem), (first, *others) in faults.items():
        problems.append(f"{origin}, study {quoted(first)}{f' and {len(others):,} more' * bool(others)}: {problem}")
    problems.raise_any()
    return plan


def _checked(study: Study, shared: Mapping[str, Any]) -> Checked | None:
    """None for a study that plays no game, and so has run to its end."""
    with tempfile.TemporaryDirectory() as scratch, hosting(Host(only_checks=True)):
        try:
            if study.command in ("play", "verdict"):
                checked_kind(study.options.get("plot"), match_plots(read_game(study.game)))
            call(study, Path(scratch), shared)
        except Checked as checked:
            return checked.with_traceback(None)
        except InputError as error:
            raise InputError(*(each.replace(str(Path(scratch, "x"))[:-1], "") for each in error.problems)) from None
    return None


def _entry(
    study: Study, checked: Checked | None, inputs: Sequence[Input], plan: Plan, folder: RunFolder
) -> dict[str, Any]:
    files = plan.copied(inputs, folder)
    options = {name: value for name, value in sorted(study.options.items()) if name != "threads"}
    return {
        "name": study.name,
        "folder": f"studies/{folder_name(study.name)}",
        "command": study.command,
        "game": study.game,
        "options": options,
        "point": dict(study.point),
        "fingerprint": digest(build(), study.command, study.game, files, [each.code for each in inputs], options),
        "inputs": files,
        **(_basis(checked.setup, plan) if checked else {}),
    }


def _basis(setup: Setup, plan: Plan) -> dict[str, Any]:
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

    def seconds_a_game(self, checked: Checked) -> float:
        setup = checked.setup
        if (key := (setup.game.name, *setup.policies)) not in self._known:
            self._known[key] = _timed(checked.match) or setup.effort / setup.game.pace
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

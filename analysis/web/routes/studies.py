"""Running studies, following them, and reading their results."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from analysis.studies.registry import STUDIES
from analysis.web.forms import command_of, form_of, options_for, study_named
from analysis.web.results import Results, run_and_keep
from analysis.web.state import OfTheGame, State

router = APIRouter()
_STUDY = "study"
_NOTHING_RUNS = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


def attachment(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Security-Policy": _NOTHING_RUNS}
    return Response(content, media_type="application/octet-stream", headers=headers)


@router.get("/studies")
def forms() -> list[dict[str, Any]]:
    return list(map(form_of, STUDIES.values()))


@router.post("/games/{game}/studies/{name}")
def start(
    workspace: OfTheGame,
    state: State,
    name: str,
    values: Annotated[dict[str, bool | str | list[str]], Body()],
    reuse: bool = False,
) -> dict[str, Any]:
    """With `reuse`, a result of the same command on the same files will do."""
    study = study_named(name)
    options = options_for(study, workspace, values)
    study.options.read(game=workspace.game, **options)
    command = command_of(study, workspace, options)
    with state.lock:
        if reuse and (
            kept := next((e for e in Results(workspace).all() if e["command"] == command and e["is_current"]), None)
        ):
            return {"result": kept["number"]}
        alike = [job for job in state.jobs.running(workspace, _STUDY) if reuse and job.title == command]
        for job in alike:
            # It may have read the cards before their latest edit.
            job.cancelled.set()
        job = state.jobs.start(
            workspace,
            _STUDY,
            command,
            lambda job, context: run_and_keep(workspace, study, options, job.warnings, context),
        )
    return {"job": job.number}


@router.get("/jobs/{number}")
def job(state: State, number: int) -> dict[str, Any]:
    return state.jobs.get(number).to_dict()


@router.post("/jobs/{number}/cancel")
def cancel(state: State, number: int) -> None:
    state.jobs.get(number).cancelled.set()


@router.get("/games/{game}/results")
def results(workspace: OfTheGame, state: State) -> dict[str, Any]:
    return {
        "running": [each.to_dict() for each in state.jobs.running(workspace, _STUDY)],
        "kept": Results(workspace).all(),
    }


@router.get("/games/{game}/results/{number}")
def result(workspace: OfTheGame, number: int) -> dict[str, Any]:
    return Results(workspace).shown(number) | {"folder": str(workspace.path)}


@router.get("/games/{game}/results/{number}/plots/{kind}")
def plot(workspace: OfTheGame, number: int, kind: str) -> Response:
    headers = {"Content-Security-Policy": _NOTHING_RUNS}
    return Response(Results(workspace).picture(number, kind), media_type="image/svg+xml", headers=headers)


@router.get("/games/{game}/results/{number}/files/{name}")
def download(workspace: OfTheGame, number: int, name: str) -> Response:
    return attachment(name, Results(workspace).download(number, name))

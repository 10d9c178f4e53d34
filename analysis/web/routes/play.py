"""Playing against a bot."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Body

from analysis.execution.context import RunContext
from analysis.web.jobs import Job
from analysis.web.sittings import Sitting
from analysis.web.state import AppState, OfTheGame, State
from analysis.web.workspace import ConflictError, Workspace

router = APIRouter(prefix="/games/{game}/play")
Whole = Annotated[int, Body(embed=True)]
_PLAY = "play"


@contextmanager
def _sitting(workspace: Workspace, state: AppState) -> Iterator[Sitting]:
    if (sitting := state.sittings.get(workspace)) is None:
        raise ConflictError("no game is under way. Reload the page")
    with sitting.lock:
        yield sitting


@router.post("/resume")
def resume(workspace: OfTheGame, state: State) -> dict[str, int]:
    """It may have to compile the game first, so it is work to follow."""

    def work(_job: Job, context: RunContext) -> Any:
        if workspace not in state.sittings:
            state.sittings.setdefault(workspace, Sitting.latest(workspace, context))
        if state.sittings[workspace] is None:
            return None
        with _sitting(workspace, state) as sitting:
            return sitting.to_dict()

    return {"job": state.jobs.start(workspace, _PLAY, "", work).number}


@router.post("")
def begin(workspace: OfTheGame, state: State, side: Whole, opponent: Annotated[str, Body()]) -> dict[str, int]:
    def work(_job: Job, context: RunContext) -> Any:
        sitting = state.sittings[workspace] = Sitting.begin(workspace, side, opponent, context)
        return sitting.to_dict()

    return {"job": state.jobs.start(workspace, _PLAY, "", work).number}


@router.post("/move")
def move(workspace: OfTheGame, state: State, number: Whole, step: Whole, index: Whole) -> dict[str, Any]:
    with _sitting(workspace, state) as sitting:
        sitting.play(number, step, index)
        return sitting.to_dict()


@router.get("/hint")
def hint(workspace: OfTheGame, state: State) -> dict[str, Any]:
    with _sitting(workspace, state) as sitting:
        return sitting.hint()


@router.post("/review")
def review(workspace: OfTheGame, state: State) -> dict[str, int]:
    with _sitting(workspace, state) as sitting:
        return {"job": state.jobs.start(workspace, _PLAY, "", lambda _job, context: sitting.review(context)).number}


@router.post("/log")
def log(workspace: OfTheGame, state: State) -> dict[str, Any]:
    with _sitting(workspace, state) as sitting:
        sitting.log()
        return sitting.to_dict()

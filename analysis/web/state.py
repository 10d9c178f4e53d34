"""What the routes share while the app runs."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from analysis.web.jobs import Jobs
from analysis.web.sittings import Sitting
from analysis.web.workspace import Workspace
from simcore.errors import unknown


@dataclass
class AppState:
    workspaces: Mapping[str, Workspace]
    """By the name of the game's folder."""
    jobs: Jobs = field(default_factory=Jobs)
    sittings: dict[Workspace, Sitting | None] = field(default_factory=dict)
    """Each game's latest, once it has been looked for."""
    lock: threading.Lock = field(default_factory=threading.Lock)


def _state(request: Request) -> AppState:
    state: AppState = request.app.state.shared
    return state


State = Annotated[AppState, Depends(_state)]


def _workspace(game: str, state: State) -> Workspace:
    if game not in state.workspaces:
        raise unknown("game", game, state.workspaces)
    return state.workspaces[game]


async def _content(request: Request) -> bytes:
    return await request.body()


OfTheGame = Annotated[Workspace, Depends(_workspace)]
Upload = Annotated[bytes, Depends(_content)]

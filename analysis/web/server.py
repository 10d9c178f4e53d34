"""Puts the app together, and serves it."""

import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from analysis.display.wording import printable
from analysis.files.games import read_game
from analysis.files.output import check_folder
from analysis.files.python_files import split_reference
from analysis.web.card_table import UploadError
from analysis.web.guard import HOST, Guard, refusal
from analysis.web.options import AppOptions
from analysis.web.routes import cards, lists, overview, play, playtests, studies
from analysis.web.state import AppState
from analysis.web.workspace import ConflictError, Workspace
from simcore.errors import InputError, KernelError, fold
from simcore.registry import GAMES

_TOKEN_BYTES = 24


def workspaces_in(folder: Path, sources: Sequence[str]) -> dict[str, Workspace]:
    """The games that were named come first."""
    workspaces = dict[str, Workspace]()
    for source in dict.fromkeys([*sources, *GAMES]):
        # The commands that the app gives are run in its folder.
        reference = split_reference(source)
        game = read_game(f"{reference[0].absolute()}:{reference[1]}".removesuffix(":") if reference else source)
        key = fold(game.label)
        if key in workspaces and (game.file or workspaces[key].game.file):
            raise InputError(f"two games are called {key}, and each needs a folder of that name. Rename your class")
        workspaces.setdefault(key, Workspace(game, folder.absolute() / key))
    return workspaces


def app_for(state: AppState, token: str, port: int) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.shared = state
    app.middleware("http")(Guard(token, port))
    for kind in (InputError, KernelError, RequestValidationError):
        app.add_exception_handler(kind, _as_a_refusal)
    for routes in (overview, cards, lists, studies, play, playtests):
        app.include_router(routes.router, prefix=f"/{token}/api")
    app.mount(f"/{token}", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


def _as_a_refusal(_request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return refusal(422, *(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors()))
    problems = (printable(str(each)) for each in error.args)
    return refusal(
        409 if isinstance(error, ConflictError) else 422,
        *problems,
        rows=error.rows if isinstance(error, UploadError) else [],
    )


@contextmanager
def listening(options: AppOptions) -> Iterator[tuple[uvicorn.Server, socket.socket, str]]:
    """The server, the socket to run it on, and its address. A request waits until it runs."""
    check_folder(options.folder)
    state, token = AppState(workspaces_in(options.folder, options.games)), secrets.token_urlsafe(_TOKEN_BYTES)
    try:
        listener = socket.create_server((HOST, options.port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"--port {options.port}: cannot be listened on: {cause}. Give another, or none") from None
    with listener:
        port = listener.getsockname()[1]
        app = app_for(state, token, port)
        config = uvicorn.Config(app, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=1)
        try:
            yield uvicorn.Server(config), listener, f"http://{HOST}:{port}/{token}/"
        finally:
            state.jobs.cancel_all()


def serve(options: AppOptions, announce: Callable[[str], None]) -> None:
    """Until the process is stopped. `announce` gets the address."""
    with listening(options) as (server, listener, address):
        announce(address)
        if not options.no_browser:
            # A browser that runs in the terminal would hold this thread.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])

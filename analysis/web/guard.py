"""Lets in only the browser that was given the app's address."""

from collections.abc import Awaitable, Callable
from secrets import compare_digest

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from analysis.files.text import LARGEST_TABLE

HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # The token is in the address. With no-referrer, a browser would send its Origin as null.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refusal(status: int, *problems: str, **more: object) -> JSONResponse:
    return JSONResponse({"problems": problems, **more}, status)


class Guard:
    """The token is the first part of every path. A cookie would also go to any other program's port."""

    def __init__(self, token: str, port: int) -> None:
        self._token, self._hosts = token.encode(), {f"{name}:{port}" for name in (HOST, "localhost")}

    async def __call__(self, request: Request, respond: Callable[[Request], Awaitable[Response]]) -> Response:
        response = self._refusal(request) or await respond(request)
        response.headers.update({name: value for name, value in _HEADERS.items() if name not in response.headers})
        return response

    def _refusal(self, request: Request) -> Response | None:
        headers, host = request.headers, request.headers.get("host")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(403, "The app answers only its own pages.")
        if not compare_digest(
            request.scope["path"].removeprefix("/").partition("/")[0].encode(errors="replace"), self._token
        ):
            return refusal(403, "Open the address that 'evenmatch app' printed. It is new at each start.")
        if "transfer-encoding" in headers:
            return refusal(411, "A request must say how long it is.")
        if int(headers.get("content-length", 0)) > LARGEST_TABLE:
            return refusal(413, f"The file is larger than {LARGEST_TABLE // 2**20} MB.")
        return None

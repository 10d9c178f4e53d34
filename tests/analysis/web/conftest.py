import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from analysis.web.options import AppOptions
from analysis.web.server import listening


@dataclass
class App:
    address: str
    folder: Path

    def call(self, method, path, **more):
        return httpx.request(method, f"{self.address}api/{path}", trust_env=False, timeout=300, **more)


@pytest.fixture
def start_app(tmp_path):
    @contextmanager
    def start(*games):
        with listening(AppOptions.read(games=games, folder=tmp_path / "work")) as (server, listener, address):
            thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
            thread.start()
            try:
                yield App(address, tmp_path / "work")
            finally:
                server.should_exit = True
                thread.join()

    return start


@pytest.fixture
def app(start_app, monkeypatch):
    # An estimate goes on narrowing in the background, long after a test has read it.
    monkeypatch.setattr("analysis.experiments.narrowing._LAST_SECONDS", 0.2)
    with start_app() as started:
        yield started


@pytest.fixture
def open_page(browser):
    """A page that fails its test if a script fails, or if it asks any other server for anything."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.set_default_timeout(60_000)

    def opened(app, place):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda each: each.url.startswith((app.address, "data:")) or faults.append(each.url))
        page.goto(f"{app.address}#/{place}")
        return page

    yield opened
    context.close()
    assert not faults

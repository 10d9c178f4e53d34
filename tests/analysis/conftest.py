import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from simcore.kit.game import KitGame

_INSTALLED = filter(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
CHROMIUM = os.environ.get("EVENMATCH_CHROMIUM") or shutil.which(next(_INSTALLED, ""))
_compiled_once = cache(KitGame)


@pytest.fixture(scope="module", autouse=True)
def planted_games_compile_once():
    """evenmatch compiles a user's class for each study, in case it has changed. These never change."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("simcore.kit.game.KitGame", _compiled_once)
        yield


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("there is no chromium on the PATH, and EVENMATCH_CHROMIUM names none")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])

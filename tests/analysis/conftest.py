from functools import cache

import pytest

from simcore.kit.game import KitGame

_compiled_once = cache(KitGame)


@pytest.fixture(scope="module", autouse=True)
def planted_games_compile_once():
    """evenmatch compiles a user's class for each study, in case it has changed. These never change."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("simcore.kit.game.KitGame", _compiled_once)
        yield

"""What is done to start quickly."""

import ast
import time

import pytest

from simcore.compiler import sources
from simcore.compiler.cache import entry_path
from simcore.compiler.cache_files import read_entry
from simcore.compiler.second_process import compiling_aside
from simcore.games.pig.policies import hold_at_total


def test_the_quick_search_for_imports_misses_none():
    for module, text in sources._SOURCES_AT_START.items():
        every = set(sources._imported_names(ast.walk(ast.parse(text)), module)) & sources._PATHS.keys()
        assert every <= set(sources._imports(module)), module


@pytest.mark.slow
def test_a_second_process_fills_the_cache_with_what_this_one_would_look_for(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENMATCH_CACHE", str(tmp_path))
    path, deadline = (
        entry_path(hold_at_total.function, hold_at_total.signatures[0], hold_at_total.modules),
        time.monotonic() + 120,
    )
    with compiling_aside([hold_at_total]):
        while not path.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
    assert read_entry(path)

"""Compiles all that the tests need of some games, in one process: python -m tests.compile_games GAME...

A process that compiles any entry point must first translate all the rules beneath it. Tests in several processes
would each do that again.
"""

import gc
import sys

from simcore.registry import find_game
from tests.support import match_of

CONTRACT = ("setup", "apply", "legal_actions", "read_action", "margin", "redeal", "measure")

if __name__ == "__main__":
    gc.disable()
    for name in sys.argv[1:]:
        kernel = find_game(name).kernel()
        match = match_of(name, policy=["default", "search:2:expert"])
        match.entry_points(match.engine.play_series, *(getattr(kernel, each) for each in CONTRACT))

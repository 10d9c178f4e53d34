"""A program for the tests of the cache. It plays some matches, and prints how they went and what it compiled.

Its argument is a JSON list, with the keywords of `match_of` for each match.
"""

import hashlib
import json
import sys

from numba.core import event

import simcore
from simcore.registry import GAMES
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of


def hog():
    """A copy of Pig that a test has made."""
    from simcore.games.hog.game import Pig

    return Pig()


def played(keywords):
    rows = GameRunner(match_of(**keywords)).play(range(500))
    status = rows["summary"]["status"]
    digest = hashlib.sha256(repr(rows.tolist()).encode()).hexdigest()
    return {
        "digest": digest,
        "outcomes": sorted({*status["outcome"].tolist()}),
        "ends": sorted({*status["end"].tolist()}),
    }


if __name__ == "__main__":
    GAMES["hog"] = hog
    with event.install_recorder("numba:compile") as recorder:
        matches = [played(keywords) for keywords in json.loads(sys.argv[1])]
    compiled = [each.data["dispatcher"].py_func.__name__ for _, each in recorder.buffer if each.is_start]
    print(json.dumps({"matches": matches, "compiled": compiled, "package": simcore.__path__[0]}))

"""Counts how often the kernels take each branch, and writes simcore/compiler/branch-shares.json. It takes 2 minutes.

Run it in the project's environment, after a large change to a game's rules or policy.
"""

import json
import os
import random
import tempfile
from collections import defaultdict
from typing import Any

import numpy as np
from llvmlite import ir

from analysis.experiments.training.broad import broad_courses
from analysis.files.policies import read_player
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare
from simcore.compiler import branches
from simcore.runtime.game_runner import GameRunner

_GAMES = ("bakugan", "bionicle")
_COURSES = 60
_GAMES_A_COURSE = {"default": 1000, "random": 150, "expert": 30, "search:40": 1}
_FEWEST = 200
"""A branch that is met less often gets no share."""
_LEFT_OUT = "simcore.players.learned."
"""Training takes other branches than playing does."""
_WORD = ir.IntType(64)

_counts: dict[branches.Branch, Any] = defaultdict(lambda: np.zeros(2, np.int64))
"""How often it was passed by, and how often taken."""


def _emit_with_counter(builder: Any, branch: branches.Branch, holds: Any, then: Any, otherwise: Any) -> None:
    pair = builder.inttoptr(_WORD(_counts[branch].ctypes.data), _WORD.as_pointer())
    counter = builder.gep(pair, [builder.zext(holds, _WORD)])
    builder.store(builder.add(builder.load(counter), _WORD(1)), counter)
    builder.cbranch(holds, then, otherwise)


def _play(game: str) -> None:
    """Random lists under every reading of the rules. The benchmark's lists are not among them."""
    dice = random.Random(1)
    for course in broad_courses(prepare(MatchOptions.read(game=game)), _COURSES, dice, None):
        setup = course.setup
        for name, games in _GAMES_A_COURSE.items():
            player = read_player(setup.game, name)
            first, second = (player.policy(setup.game, setup.rules, setup.cards.table, side) for side in range(2))
            GameRunner(course.match((first, second), range(games), dice)).play(range(games))


def main() -> None:
    branches.emit = _emit_with_counter
    # This code holds addresses of this process, so it must stay out of the real cache.
    with tempfile.TemporaryDirectory() as cache:
        os.environ["EVENMATCH_CACHE"] = cache
        for game in _GAMES:
            _play(game)
    shares: dict[str, dict[str, int]] = defaultdict(dict)
    for branch, (passed, taken) in sorted(_counts.items()):
        if passed + taken >= _FEWEST and not branch.function.startswith(_LEFT_OUT):
            shares[branch.function][branch.place] = round(branches.WHOLE * taken / (passed + taken))
    lines = (f"{json.dumps(function)}: {json.dumps(places)}" for function, places in shares.items())
    branches.SHARES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()

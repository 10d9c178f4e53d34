"""How many games a second a game plays on one core. The usual sizes of studies follow from it."""

import time
from itertools import count

from analysis.execution.identity import Identities, digest
from analysis.execution.playing import seated
from analysis.files.policies import read_player
from analysis.specs.setup import Setup
from simcore.compiler.cache_files import KEY_LENGTH, cache_folder, read_entry, write_entry
from simcore.runtime.game_runner import GameRunner

_STEPS = tuple(first * 10**power for power in range(6) for first in (1, 2, 5))[:-2]
"""Up to 100,000. Any faster, a study would spend its time on setting the games up."""
_SECONDS = 0.05
_GROWTH = 4
_known: dict[str, int] = {}


def pace_of(setup: Setup) -> int:
    """A user's game is timed once for each version of its code and rules, so that a seed gives the same again."""
    if setup.game.pace:
        return setup.game.pace
    key = digest(Identities().of_game(setup.game), sorted(setup.rules.items()))
    if key not in _known:
        folder = cache_folder()
        path = folder and folder / f"own_game-{key[:KEY_LENGTH]}.pace"
        kept = path and read_entry(path)
        pace = int(kept) if kept else _timed(setup)
        _known[key] = max([1, *(step for step in _STEPS if step <= pace)])
        if path and not kept:
            write_entry(path, str(_known[key]).encode())
    return _known[key]


def _timed(setup: Setup) -> float:
    default = read_player(setup.game, "default")
    runner = GameRunner(seated((setup if setup.lineups else setup.with_lists(())).with_players(default, default)))
    for games in (_GROWTH**power for power in count()):
        # Not by the clock on the wall, which other programs would add to.
        started = time.thread_time()
        runner.play(range(games))
        if (seconds := time.thread_time() - started) > _SECONDS or games > _STEPS[-1] * _SECONDS:
            break
    return float(games) / max(seconds, 1e-9)

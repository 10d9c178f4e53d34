"""Prints the seconds that one more random match takes to draw, check, pack and seat. It runs in the release too."""

import random
import sys
import time
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import Any

_MATCHES, _ROUNDS = 200, 5


def _setup(game: str, is_release: bool) -> Any:
    if is_release:
        return import_module("analysis.studies.setup").prepare(game, None, 1, None, None, None, None)
    options = import_module("analysis.specs.options").MatchOptions.read(game=game)
    return import_module("analysis.specs.setup").prepare(options)


def _seat_one_by_one(setup: Any, pairs: list[list[Any]]) -> None:
    for pair in pairs:
        import_module("analysis.studies.running").seated(setup.with_lineups(*pair))


def _seat_in_bulk(setup: Any, pairs: list[list[Any]]) -> None:
    """A study leaves the assembling to the threads that play. Here it is done at once, so that it is counted."""
    assembly, drafts = import_module("simcore.runtime.assembly"), setup.game.drafts(pairs, setup.rules)
    import_module("analysis.execution.playing").seated(setup, series=assembly.Series(drafts, None))
    for index in range(len(pairs)):
        assembly.assembled(setup.game.kernel(), replace(drafts, matches=drafts.matches[index:]))


def main(game: str) -> None:
    is_release = find_spec("analysis.specs") is None
    setup, timings = _setup(game, is_release), []
    editor = setup.game.workshop(setup.cards.table, setup.rules) if is_release else setup.editor()
    sides = [(like, next(iter(editor.dimensions(like).values()))) for like in setup.lineups]
    for round_number in range(_ROUNDS):
        dice, started = random.Random(round_number), time.perf_counter()
        pairs = [
            [editor.build(kind.sample(dice.choice(kind.mixes), dice), like) for like, kind in sides]
            for _ in range(_MATCHES)
        ]
        (_seat_one_by_one if is_release else _seat_in_bulk)(setup, pairs)
        timings.append((time.perf_counter() - started) / _MATCHES)
    print(min(timings))


if __name__ == "__main__":
    main(sys.argv[1])

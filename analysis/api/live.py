"""The public function for playing one game by hand."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from analysis.execution.context import RunContext
from analysis.files.assignments import Assignments
from analysis.files.policies import PolicySource
from analysis.live.game import LiveGame
from analysis.live.seating import start_game
from analysis.specs.option_kinds import Number
from analysis.specs.options import MatchOptions
from simcore.registry import GameSource


def live_game(
    game: GameSource,
    lists: str | Path | Iterable[str | Path] | None = None,
    *,
    side: int | str = 0,
    opponent: PolicySource | None = None,
    seed: Number = 1,
    rule: Assignments = None,
    cards: Any = None,
    set: Assignments = None,
    progress: bool = True,
) -> LiveGame:
    """One game, in which you play `side`: 0, 1 or a side's name. The `opponent` is the expert, or else default.

    The result has `view` (what you may see), `actions` (each with its `text`), `play(index)`, `over` and `winner`.
    """
    options = MatchOptions.read(
        game=game, lists=lists, policy=opponent, seed=seed, rule=rule, cards=cards, set=set, progress=progress
    )
    return start_game(options, side, RunContext.for_options(options))

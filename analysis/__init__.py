"""Ask whether a tabletop game is fair. The names in `__all__` are the whole supported interface.

>>> import analysis
>>> analysis.verdict("bionicle", rule="victory=leaders")  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.studies.cards import cards
    from analysis.studies.check import check
    from analysis.studies.check_game import check_game
    from analysis.studies.compare import compare
    from analysis.studies.compositions import compositions
    from analysis.studies.energy import energy
    from analysis.studies.events import events
    from analysis.studies.impact import impact
    from analysis.studies.ladder import ladder
    from analysis.studies.lists import lists
    from analysis.studies.load import load
    from analysis.studies.matchups import matchups
    from analysis.studies.optimize import optimize
    from analysis.studies.play import play
    from analysis.studies.rebalance import rebalance
    from analysis.studies.replay import replay
    from analysis.studies.report import report
    from analysis.studies.robustness import robustness
    from analysis.studies.run import run
    from analysis.studies.sweep import sweep
    from analysis.studies.tune import tune
    from analysis.studies.verdict import verdict
    from analysis.studies.weights import weights
    from simcore.contract.declarations import Game, policy
    from simcore.errors import InputError, InputWarning, KernelError

__all__ = [
    "Game",
    "InputError",
    "InputWarning",
    "KernelError",
    "cards",
    "check",
    "check_game",
    "compare",
    "compositions",
    "energy",
    "events",
    "impact",
    "ladder",
    "lists",
    "load",
    "matchups",
    "optimize",
    "play",
    "policy",
    "rebalance",
    "replay",
    "report",
    "robustness",
    "run",
    "sweep",
    "tune",
    "verdict",
    "weights",
]


def __getattr__(name: str) -> Any:
    """Imports a study on first use, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'analysis' has no attribute {name!r}")
    if name in ("Game", "policy"):
        return getattr(import_module("simcore.contract.declarations"), name)
    return getattr(import_module(f"analysis.studies.{name}" if name.islower() else "simcore.errors"), name)


def __dir__() -> list[str]:
    return __all__

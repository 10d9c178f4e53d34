"""Tries what a search picked with stronger players, since it may only exploit the heuristic's habits."""

from dataclasses import replace

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.experiments.field import Field
from analysis.experiments.trials import Comparison, run_trial
from analysis.files.policies import SIMULATIONS, searching
from analysis.specs.setup import Setup
from simcore.contract.cards import Lineup
from simcore.players.player import Player

SIMULATIONS_TO_CHECK = 30
_DEEPER = 4
_SHARE_OF_BUDGET = 0.2
_FEWEST_GAMES = 100
"""With fewer, the check could show nothing."""


def with_search(setup: Setup) -> Setup:
    """A player that searches already gets several times the simulations."""
    return setup.with_players(*map(_stronger, setup.players))


def _stronger(player: Player) -> Player:
    if not player.simulations:
        return searching(player, SIMULATIONS_TO_CHECK)
    simulations = min(SIMULATIONS.high, player.simulations * _DEEPER)
    return replace(
        player, name=player.name.replace(str(player.simulations), str(simulations), 1), simulations=simulations
    )


def with_stronger_players(setup: Setup, budget: int) -> tuple[Setup, int] | None:
    """The set-up with a search on both sides, and the games that a share of the budget buys."""
    stronger = with_search(setup)
    games = int(budget * _SHARE_OF_BUDGET / stronger.effort)
    return (stronger, games) if games >= _FEWEST_GAMES and setup.effort == 1 else None


def stronger_check(
    against: Field, lineup: Lineup | None, budget: int, context: RunContext, player: Player | None = None
) -> tuple[str, Comparison] | None:
    """The search's name, and the new list or weights against the old."""
    if (stronger := with_stronger_players(against.base, budget)) is None:
        return None
    against, games = replace(against, base=stronger[0]), stronger[1] // 2
    compiled_match(against.setup(), context)
    variants = [against.variant(), against.variant(lineup, player and searching(player, SIMULATIONS_TO_CHECK))]
    with context.progress.track("Checking with a search", 2 * games, 2 * games * against.base.effort) as shown:
        _, pairs = run_trial(variants, range(games), context, shown)
    return f"search:{SIMULATIONS_TO_CHECK}", Comparison("after", pairs, 1)

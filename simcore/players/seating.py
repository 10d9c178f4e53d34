"""Puts two players at a game, and so makes a match."""

from collections.abc import Callable
from dataclasses import dataclass

from simcore.contract.cards import CardTable
from simcore.contract.game import Game
from simcore.contract.kernel import Packed, Policy
from simcore.contract.rules import Rules
from simcore.errors import Problems, quoted
from simcore.players.player import Player
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Match, engine_for


@dataclass(frozen=True)
class Seating:
    """Who plays what, before anything is compiled. Another process can make the same match from it."""

    game: Game
    players: tuple[Player, Player]
    rules: Rules
    cards: CardTable

    def policies(self) -> tuple[Policy, Policy]:
        problems, policies = Problems(), []
        for side, player in enumerate(self.players):
            with problems.at("" if player.own else f"--policy {quoted(player.name)}"):
                policies.append(player.policy(self.game, self.rules, self.cards, side))
        problems.raise_any()
        first, second = policies
        return first, second

    def match(
        self, packed: Packed, seed: int, how_to_replay: Callable[[int], str] | None = None, series: Series | None = None
    ) -> Match:
        """Compiles whatever is not compiled yet, on this thread."""
        engine = engine_for(self.game.kernel())
        match = _SeatedMatch(engine, packed, self.policies(), seed, how_to_replay, series, seating=self)
        match.entry_points()
        return match


@dataclass(frozen=True, kw_only=True)
class _SeatedMatch(Match):
    seating: Seating


def seating_of(match: Match) -> Seating:
    """Of a match that a `Seating` made."""
    assert isinstance(match, _SeatedMatch)
    return match.seating

"""Digests that say when two runs would play the same games, or reach the same result."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import simcore
from simcore.compiler.user_code.digest import CodeDigest
from simcore.contract.game import Game
from simcore.players.player import Player, naming_of
from simcore.registry import source_of

if TYPE_CHECKING:
    from simcore.runtime.engine import Match

_SHIPPED = (".py", ".csv", ".txt", ".toml", ".html", ".css", ".js", ".npz")
_DIGITS = 24


def digest(*parts: Any) -> str:
    """Of bytes, and of what JSON can hold."""
    total = hashlib.sha256()
    for part in parts:
        content = part if isinstance(part, bytes | memoryview) else json.dumps(part).encode()
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()[:_DIGITS]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGITS]


@cache
def _package_digest(folder: Path) -> str:
    files = sorted((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*") if path.suffix in _SHIPPED)
    return digest(*(part for name, path in files for part in (name, path.read_bytes().replace(b"\r\n", b"\n"))))


def rules_build() -> str:
    """Of the code and the data that play games. A version number would miss an edit in a clone."""
    return _package_digest(Path(simcore.__file__).parent)


def build() -> str:
    """Of all of evenmatch."""
    return digest(rules_build(), _package_digest(Path(__file__).parents[1]))


class Identities:
    """For one study, during which no user's code changes."""

    def __init__(self) -> None:
        self.code_digest = cache(CodeDigest)

    def of_player(self, player: Player) -> list[Any]:
        return [
            player.base,
            player.simulations,
            [sorted(weights.items()) for weights in player.weights],
            player.own and self.code_digest(player.own).digest,
            player.knowledge and (player.knowledge.digest, player.left_to_base),
        ]

    def of_game(self, game: Game) -> str:
        return source if isinstance(source := source_of(game), str) else self.code_digest(source).digest

    def of_match(self, match: "Match") -> str:
        """All that fixes its games but their numbers. The packed records hold the cards, the lists and the rules."""
        from simcore.contract.records import bytes_of
        from simcore.players.seating import seating_of

        seating = seating_of(match)
        players = [
            [*self.of_player(player), player.names_cards and naming_of(seating.game, seating.cards)]
            for player in seating.players
        ]
        game = self.of_game(seating.game)
        packed = (bytes_of(record).data for record in (match.packed.tables, match.packed.opening))
        series = match.series
        arrays = (*vars(series.drafts).values(), series.ends, series.shifts) if series else ()
        in_series = (each.tobytes() for each in arrays if each is not None)
        return digest(rules_build(), game, players, match.seed, *packed, *in_series)

"""What does a policy weigh?"""

from pathlib import Path
from typing import Any

from analysis.display import charts
from analysis.display.document import Document, Drawing, Lead, Paragraph
from analysis.display.wording import counted, joined
from analysis.files.games import read_game
from analysis.files.policies import PolicySource, read_player
from analysis.files.weights import all_values, weights_text
from analysis.studies.result import Result
from simcore.contract.game import Game
from simcore.errors import InputError, quoted, unknown
from simcore.players.player import Player, names_of
from simcore.registry import GameSource


def weights(game: GameSource, *, policy: PolicySource = "default", out: str | Path | None = None) -> "WeightsResult":
    """The weights of `default`, a style or a file. With a .toml as `out`, writes a file that `policy` reads."""
    found = read_game(game)
    player = weighted(found, read_player(found, policy))
    return WeightsResult(found, player).written_to(WeightsResult.destination(out, filter(None, [player.file])))


def weighted(game: Game, player: Player) -> Player:
    """Refuses a player that weights do not describe."""
    if not game.kernel().settings.settable():
        raise InputError(f"{game.name} has no weights")
    is_known = player.base.partition(":")[0] in (name.partition(":")[0] for name in names_of(game))
    if not is_known:
        raise unknown("policy", player.name, names_of(game))
    if player.base != "default" or player.own or player.simulations:
        raise InputError(f"--policy {quoted(player.name)}: is not a set of weights. Give default, or a .toml file")
    return player


class WeightsResult(Result):
    kinds = ("weights",)
    suffixes = (".toml", *Result.suffixes)

    def __init__(self, game: Game, player: Player) -> None:
        self._game, self._player = game, player

    def to_dict(self) -> dict[str, Any]:
        game = self._game
        return {"game": game.name, "policy": self._player.name, "styles": game.styles(), "weights": self._rows()}

    def document(self) -> Document:
        game = self._game
        hint = "To edit them, add '--out mine.toml', and then play with '--policy mine.toml'. "
        hint += f"The policies of {game.title} are {joined(names_of(game))}."
        return [Lead(self._finding()), Drawing(weights_text(game, self._player.weights, []).strip()), Paragraph(hint)]

    def _rows(self) -> list[dict[str, Any]]:
        settable = self._game.kernel().settings.settable()
        return [
            {"side": side, "name": name, "value": value, "about": settable[name].about}
            for side, each in zip(self._game.side_names or [None], self._player.weights, strict=False)
            for name, value in all_values(self._game, each).items()
        ]

    def _finding(self) -> str:
        size = len(self._game.kernel().settings.settable())
        return f"{self._game.title}'s {self._player.name} has {counted(size, 'weight')}."

    def _text(self, suffix: str) -> str:
        if suffix != ".toml":
            return super()._text(suffix)
        heading = [
            f"The weights of {self._player.name}. Edit any, and play with --policy and this file's name.",
            "A line that is left out takes the default's value.",
        ]
        return weights_text(self._game, self._player.weights, heading)

    def _chart(self, kind: str) -> charts.Chart:
        rows, sides = [row for row in self._rows() if isinstance(row["value"], int | float)], self._game.side_names
        series = [
            charts.Series(name or "", side if sides else None, [row["value"] for row in rows if row["side"] == name])
            for side, name in enumerate(sides or [None])
        ]
        return charts.Dots(self._finding(), "Weight", list(dict.fromkeys(row["name"] for row in rows)), series)

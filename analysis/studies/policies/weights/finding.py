"""A policy's weights in words, figures and a plot."""

from typing import Any

from analysis.display import charts
from analysis.display.document import Document, Drawing, Lead, Paragraph
from analysis.display.wording import counted, joined
from analysis.files.weights import all_values, weights_text
from analysis.findings.finding import Finding
from simcore.contract.game import Game
from simcore.players.player import Player, names_of


class WeightsFinding(Finding):
    kinds = ("weights",)
    editable_suffixes = (".toml",)

    def __init__(self, game: Game, player: Player) -> None:
        self._game, self._player = game, player

    def to_dict(self) -> dict[str, Any]:
        game = self._game
        return {"game": game.name, "policy": self._player.name, "styles": game.styles(), "weights": self._rows()}

    def document(self) -> Document:
        game = self._game
        hint = "To edit them, add '--out mine.toml', and then play with '--policy mine.toml'. "
        hint += f"The policies of {game.title} are {joined(names_of(game))}."
        return [Lead(self.sentence()), Drawing(weights_text(game, self._player.weights, []).strip()), Paragraph(hint)]

    def _rows(self) -> list[dict[str, Any]]:
        settable = self._game.kernel().settings.settable()
        return [
            {"side": side, "name": name, "value": value, "about": settable[name].about}
            for side, each in zip(self._game.side_names or [None], self._player.weights, strict=False)
            for name, value in all_values(self._game, each).items()
        ]

    def sentence(self) -> str:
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
        return charts.Dots(self.sentence(), "Weight", list(dict.fromkeys(row["name"] for row in rows)), series)

"""The games of one match in words, figures and a plot."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.display import charts
from analysis.display.document import Document, Lead, Table
from analysis.display.wording import counted, percent
from analysis.execution.context import RunContext
from analysis.experiments.card_uses import CardUses
from analysis.findings.basis import basis_table
from analysis.findings.figures import Figures
from analysis.findings.finding import Finding, Headline
from analysis.findings.match_charts import match_chart, match_plots
from analysis.specs.options import TOLERANCE
from analysis.studies.games.play.counting import card_uses_of, play_games
from simcore.runtime.engine import Rows

if TYPE_CHECKING:
    import pandas as pd


class PlayFinding(Finding):
    def __init__(self, figures: Figures, context: RunContext, rows: list[Rows], card_uses: CardUses | None) -> None:
        self._figures, self._context, self._chunks, self._card_uses = figures, context, rows, card_uses

    @property
    def plots(self) -> tuple[str, ...]:
        return match_plots(self._figures.setup.game)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a game."""
        from analysis.files.game_rows import game_table

        setup = self._figures.setup
        chunks, self._chunks = self._chunks, []
        if not chunks:
            play_games(setup, self._context, self._figures.tally.games, [chunks.append])
        rows = np.concatenate(chunks, dtype=chunks[0].dtype)
        frame: pd.DataFrame = game_table(rows, 0, setup.sides, setup.game.ends).to_pandas()
        return frame

    @property
    def summary(self) -> "pd.DataFrame":
        """A row a side: its wins, win rate and interval, and its mean metrics."""
        import pandas as pd

        return pd.json_normalize(self.to_dict()["sides"]).rename(columns=lambda name: name.replace("means.", "mean_"))

    @cached_property
    def cards(self) -> "pd.DataFrame":
        """A row for each side and card: the games in which a copy was drawn, playable, played or energized."""
        import pandas as pd

        card_uses = self._card_uses
        if card_uses is None:
            card_uses = card_uses_of(self._figures.setup)
            play_games(self._figures.setup, self._context, self._figures.tally.games, [card_uses.add])
        return pd.DataFrame(card_uses.rows())

    def frames(self) -> dict[str, "pd.DataFrame"]:
        """A batch streams the rows of the games to a file of their own."""
        return {"frame": self.summary} | ({"cards": self.cards} if self._card_uses else {})

    def to_dict(self) -> dict[str, Any]:
        return self._figures.to_dict() | ({"cards": self._card_uses.rows()} if self._card_uses else {})

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._figures.row(""))

    def document(self) -> Document:
        figures = self._figures
        by_card = self._card_tables(self._card_uses) if self._card_uses else []
        return [Lead(self.sentence()), *figures.blocks(), figures.metrics_table(), *by_card, basis_table(figures.setup)]

    def _card_tables(self, card_uses: CardUses) -> list[Table]:
        headers, games, tables = ("id", "name", "copies", *card_uses.uses), self._figures.tally.games, []
        for side in self._figures.setup.sides:
            rows = [
                [row["id"], row["name"], str(row["copies"]), *(percent(row[use] / games) for use in card_uses.uses)]
                for row in card_uses.rows()
                if row["side"] == side
            ]
            title = f"{side}: the share of games in which a copy was..."
            tables.append(Table(title, headers, rows, numeric=range(2, len(headers))))
        return tables

    def sentence(self) -> str:
        figures, tally = self._figures, self._figures.tally
        if not tally.decided():
            return f"No side won any of {counted(tally.games, 'game')}."
        leader = int(tally.wins(1) > tally.wins(0))
        return f"{figures.setup.titles[leader]} wins {figures.leader_words(leader)}{figures.draw_words()}."

    def _chart(self, kind: str) -> charts.Chart:
        figures = self._figures
        if kind != "win-rates":
            return match_chart(kind, figures, self._context)
        marks = [
            charts.rate_mark(title, figures.win_share(side), side) for side, title in enumerate(figures.setup.titles)
        ]
        return charts.Rates(self.sentence(), "Share of decided games won", marks, TOLERANCE)

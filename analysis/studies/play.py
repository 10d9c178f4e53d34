"""What happens in N games?"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.display import charts
from analysis.display.document import Document, Lead
from analysis.display.progress import Progress
from analysis.display.wording import counted
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.intervals import CONFIDENCE, wilson
from analysis.stats.tally import Tally
from analysis.studies.basis import basis_table
from analysis.studies.card_uses import CardUses
from analysis.studies.figures import Figures
from analysis.studies.match_charts import match_chart, match_plots
from analysis.studies.result import Result, check_plot
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, prepare, whole_option
from analysis.studies.trials import TOLERANCE
from simcore.registry import GameSource
from simcore.runtime.engine import Match, Rows

if TYPE_CHECKING:
    import pandas as pd

_ROW_SUFFIXES = (".parquet", ".csv")


def play(
    game: GameSource,
    lists: ListSources = None,
    *,
    games: Number = 100_000,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    plot: str | None = None,
    by_card: bool = False,
    keep_rows: bool = False,
    progress: bool = True,
) -> "PlayResult":
    """Plays a fixed number of games. The options are those of the command line.

    Only totals are kept, so memory does not grow with `games`. The result's `frame` has a row a game:
    asking for it plays the same games again, unless `keep_rows` kept them. `out` streams them to a file.
    `by_card` also counts what became of each card, for the result's `cards`.
    """
    setup = prepare(game, lists, seed, policy, rule, cards, set)
    count, machine = whole_option("games", games, 1, MOST_GAMES), Machine.checked(threads, progress, scheduler)
    path = PlayResult.destination(out, setup.files)
    check_plot(plot, match_plots(setup.game), path)
    match = machine.match(setup)
    kept: list[Rows] = []
    takers: list[Callable[[Rows], None]] = [kept.append] if keep_rows else []
    card_uses = CardUses(setup, match.engine.row.dtype) if by_card else None
    takers += [card_uses.add] if card_uses else []
    with machine.playing(setup, count), ExitStack() as stack:
        if path and path.suffix.lower() in _ROW_SUFFIXES:
            from analysis.files.game_rows import streaming_rows

            takers.append(
                stack.enter_context(streaming_rows(path, setup.sides, setup.game.ends, match.engine.row.dtype))
            )
            path = None
        tally = _play(machine, match, count, takers)
    return PlayResult(Figures(setup, tally, wilson, CONFIDENCE), machine, kept, card_uses).written_to(path, plot)


def _play(machine: Machine, match: Match, games: int, takers: Sequence[Callable[[Rows], None]]) -> Tally:
    tally = Tally()
    with (
        Progress("Playing", machine.progress) as progress,
        closing(machine.tallied([(match, range(games))], tally)) as chunks,
    ):
        for rows in chunks:
            for take in takers:
                take(rows)
            progress.update(tally.games, games)
    return tally


class PlayResult(Result):
    suffixes = (*_ROW_SUFFIXES, ".json", ".txt", ".png", ".svg")

    def __init__(self, figures: Figures, machine: Machine, rows: list[Rows], card_uses: CardUses | None) -> None:
        self._figures, self._machine, self._chunks, self._card_uses = figures, machine, rows, card_uses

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
            _play(self._machine, self._machine.match(setup), self._figures.tally.games, [chunks.append])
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
            match = self._machine.match(self._figures.setup)
            card_uses = CardUses(self._figures.setup, match.engine.row.dtype)
            _play(self._machine, match, self._figures.tally.games, [card_uses.add])
        return pd.DataFrame(card_uses.rows())

    def frames(self) -> dict[str, "pd.DataFrame"]:
        """A batch streams the rows of the games to a file of their own."""
        return {"frame": self.summary} | ({"cards": self.cards} if self._card_uses else {})

    def to_dict(self) -> dict[str, Any]:
        return self._figures.to_dict() | ({"cards": self._card_uses.rows()} if self._card_uses else {})

    def document(self) -> Document:
        figures = self._figures
        by_card = self._card_uses.tables(figures.tally.games) if self._card_uses else []
        return [Lead(self._finding()), *figures.blocks(), figures.metrics_table(), *by_card, basis_table(figures.setup)]

    def _finding(self) -> str:
        figures, tally = self._figures, self._figures.tally
        if not tally.decided():
            return f"No side won any of {counted(tally.games, 'game')}."
        leader = int(tally.wins(1) > tally.wins(0))
        return f"{figures.setup.titles[leader]} wins {figures.leader_words(leader)}{figures.draw_words()}."

    def _chart(self, kind: str) -> charts.Chart:
        figures = self._figures
        if kind != "win-rates":
            return match_chart(kind, figures, self._machine)
        marks = [
            charts.rate_mark(title, figures.win_share(side), side) for side, title in enumerate(figures.setup.titles)
        ]
        return charts.Rates(self._finding(), "Share of decided games won", marks, TOLERANCE)

"""The plots of one match's games: how long they last, and where their pieces die."""

from collections.abc import Mapping, Sequence

import numpy as np

from analysis.display.charts import Chart, Deaths, Series, Stacks
from analysis.display.wording import counted, percent
from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, follow
from analysis.findings.figures import Figures
from analysis.specs.setup import Setup
from analysis.stats.tally import WINS, quantile_of
from simcore.contract.game import Game
from simcore.contract.status import Outcome
from simcore.runtime.game_runner import GameRunner

_MOST_BARS = 50
_TAIL = 0.995
"""The longest games would squeeze the rest into a corner, so those beyond this share are put in the last bar."""
_MOST_FOLLOWED = 2000
_FEWEST_FOLLOWED = 20


def match_plots(game: Game, is_one_match: bool = True) -> tuple[str, ...]:
    return ("win-rates", "lengths", "deaths") if game.board and is_one_match else ("win-rates", "lengths")


def match_chart(kind: str, figures: Figures, context: RunContext) -> Chart:
    if kind == "lengths":
        return lengths_chart(figures.setup.titles, figures.tally.lengths)
    return _deaths_chart(figures.setup, figures.tally.games, context)


def length_words(games: Mapping[int, int]) -> str:
    low, middle, high = (quantile_of(games, share) for share in (0.1, 0.5, 0.9))
    if low == high:
        return f"At least eight games in ten last exactly {counted(middle, 'turn')}."
    return f"A typical game lasts {counted(middle, 'turn')}, and eight in ten last from {low:,} to {high:,}."


def lengths_chart(titles: Sequence[str], games: Mapping[tuple[int, Outcome], int]) -> Stacks:
    """`games` is by length and outcome."""
    by_length: dict[int, int] = {}
    for (turns, _), count in games.items():
        by_length[turns] = by_length.get(turns, 0) + count
    start, last = min(by_length), quantile_of(by_length, _TAIL)
    width, total = -(-(last - start + 1) // _MOST_BARS), sum(by_length.values())
    bars = np.zeros((len(WINS) + 1, (last - start) // width + 1), np.int64)
    for (turns, outcome), count in games.items():
        bars[WINS.index(outcome) if outcome in WINS else -1, (min(turns, last) - start) // width] += count
    names = [*((f"{title} wins", side) for side, title in enumerate(titles)), ("Draws and timeouts", None)]
    series = [Series(*name, (100 * bar / total).tolist()) for name, bar in zip(names, bars, strict=True) if bar.any()]
    across = f"Length, in turns ({width:,} to a bar)" if width > 1 else "Length, in turns"
    if max(by_length) >= start + width * bars.shape[1]:
        across += ". The last bar holds all longer games"
    return Stacks(length_words(by_length), across, f"% of {counted(total, 'game')}", start, width, series)


def _deaths_chart(setup: Setup, played: int, context: RunContext) -> Deaths:
    """From the first games of a match on a board, which it plays again with their logs on."""
    board, narrator = setup.game.board, setup.game.narrator(setup.lineups, setup.titles)
    assert board
    games = min(played, max(_FEWEST_FOLLOWED, int(_MOST_FOLLOWED / setup.effort)))
    deaths = np.zeros((2, len(board.rows) * len(board.columns)), np.int64)

    def deaths_in(runner: GameRunner, game: int) -> list[tuple[int, int]]:
        return narrator.deaths(runner.story(game)[0])

    with context.progress.track("Following games", games) as shown:
        stories = follow(compiled_match(setup, context), range(games), deaths_in, context, shown)
    for side, cell in (death for story in stories for death in story):
        deaths[side, cell] += 1
    title = f"Nothing dies in {counted(games, 'game')}."
    if total := int(deaths.sum()):
        by_cell = deaths.sum(axis=0)
        row, column = divmod(int(by_cell.argmax()), len(board.columns))
        halves = np.bincount(np.repeat(board.halves, len(board.columns)), by_cell)
        title = (
            f"{percent(halves.max() / total, 0)} of {counted(total, 'death')} in {counted(games, 'game')} are in "
            f"{setup.titles[halves.argmax()]}'s half. The deadliest cell is {setup.titles[board.halves[row]]}'s "
            f"{board.columns[column]}{board.rows[row]}, with {percent(by_cell.max() / total, 0)}."
        )
    series = [Series(name, side, (100 * deaths[side] / games).tolist()) for side, name in enumerate(setup.titles)]
    return Deaths(title, board.columns, board.rows, board.halves, series)

"""Does the verdict hold as the players get better?"""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from analysis.display.progress import Progress
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import SIMULATIONS, Policies, read_player, read_players, searching
from analysis.stats.tally import Tally
from analysis.studies.card_uses import CardUses, counts_by_card
from analysis.studies.ladder_result import Cell, LadderResult
from analysis.studies.result import check_plot
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, prepare, whole_option
from simcore.errors import InputError
from simcore.players.player import Player
from simcore.registry import GameSource
from simcore.runtime.engine import Rows

_SEARCH_GAMES = 200
_SIDE_SHOW = 4
"""A search plays this many times fewer games in a cell that no finding rests on."""


def ladder(
    game: GameSource,
    lists: ListSources = None,
    *,
    depths: str | Iterable[Number] = (30, 200),
    games: Number = 10_000,
    search_games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    plot: str | None = None,
    progress: bool = True,
) -> LadderResult:
    """Plays random, the styles, default, a search at each of `depths`, and any `policy` of yours, all against all.

    A cell has `games` games, or with a search in it at most `search_games`. The result's `frame` has a row a cell.
    """
    setup = prepare(game, lists, seed, None, rule, cards, set)
    count, machine = whole_option("games", games, 1, MOST_GAMES), Machine.checked(threads, progress, scheduler)
    slow_count = min(
        count, whole_option("search-games", _SEARCH_GAMES if search_games is None else search_games, 1, MOST_GAMES)
    )
    default, random = setup.players[0], read_player(setup.game, "random")
    searches = [searching(default, depth) for depth in _depths(depths)]
    styles = [read_player(setup.game, name) for name in setup.game.styles()]
    rungs = _distinct([random, *styles, default, *searches], read_players(setup.game, policy))
    path = LadderResult.destination(out, [*setup.files, *(each.file for each in rungs if each.file)])
    check_plot(plot, LadderResult.kinds, path)

    def games_for(first: Player, second: Player) -> int:
        if not first.simulations + second.simulations:
            return count
        matters = first is second or default.name in (first.name, second.name)
        return slow_count if matters else -(-slow_count // _SIDE_SHOW)

    pairs = list(product(rungs, repeat=2))
    batches = [(machine.match(setup.with_players(*pair)), range(games_for(*pair))) for pair in pairs]
    row = batches[0][0].engine.row.dtype
    cells = {
        (first.name, second.name): Cell(Tally(), CardUses(setup, row) if counts_by_card(row) else None)
        for first, second in pairs
    }

    def take(number: int, rows: Rows) -> None:
        cells[pairs[number][0].name, pairs[number][1].name].add(rows)

    totals = sum(len(games) for _, games in batches), sum(match.effort * len(games) for match, games in batches)
    with machine.playing(setup, totals[1]), Progress("Climbing the ladder", machine.progress, *totals) as shown:
        machine.play(batches, take, shown, with_metrics=True)
    return LadderResult(setup, cells, [default.name, *(each.name for each in searches)]).written_to(path, plot)


def _depths(depths: str | Iterable[Number]) -> list[int]:
    given = depths.split(",") if isinstance(depths, str) else depths if isinstance(depths, Iterable) else [depths]
    numbers = sorted({whole_option("depths", each, SIMULATIONS.low, SIMULATIONS.high) for each in given})
    if not numbers:
        raise InputError("--depths: give the simulations of each search, as in 30,200")
    return numbers


def _distinct(standard: list[Player], own: list[Player]) -> list[Player]:
    rungs = {player.name: player for player in standard}
    for player in own:
        if rungs.setdefault(player.name, player).own != player.own:
            raise InputError(f"--policy: two policies are called {player.name}. Rename one")
    return list(rungs.values())

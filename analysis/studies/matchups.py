"""Which of these lists beats which?"""

from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.progress import Progress
from analysis.display.wording import joined, percent
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources, shipped_files
from analysis.files.policies import Policies
from analysis.stats.balance import STALLING_SHARE
from analysis.stats.equilibrium import standings
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.paired import HALVES
from analysis.studies.basis import basis_dict, basis_table
from analysis.studies.cross_play import CrossTable
from analysis.studies.field import unseated_lineups
from analysis.studies.figures import outcome_row
from analysis.studies.result import Result
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, Number, prepare_unseated
from analysis.studies.trials import games_a_row, stalling_warning
from simcore.errors import InputError
from simcore.registry import GameSource

_SECONDS_A_CELL = 3
_SECONDS_IN_ALL = 100
_UNSURE = 0.5
"""The range of a list's share."""


def matchups(
    game: GameSource,
    lists: ListSources = None,
    *,
    games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "MatchupsResult":
    """Plays any number of lists, or else the shipped ones, all against all, and solves the table.

    The result's `frame` has a row for each pair. `games` is for each pair.
    """
    setup, files = prepare_unseated(game, lists, seed, policy, rule, cards, set)
    table = CrossTable.of(setup, unseated_lineups(setup, files if lists else shipped_files(setup.game)))
    if not table.unplayed():
        needed = "at least two different" if table.is_mirror else "for each side at least one of its"
        raise InputError(f"give {needed} {setup.game.list_word}s, or none for the shipped ones")
    if table.is_mirror and setup.players[0] is not setup.players[1]:
        raise InputError(f"--policy: give it once, since every {setup.game.list_word} plays from both seats")
    cells, machine = len(table.unplayed()), Machine.checked(threads, progress, scheduler)
    count = games_a_row(setup, games, min(_SECONDS_A_CELL, _SECONDS_IN_ALL / cells))
    path = MatchupsResult.destination(out, setup.files)
    one_pair = setup.with_lineups(table.lists[0][0], table.lists[1][-1])
    everyone = replace(setup, lineups=(*table.lists[0], *table.lists[1]))
    with (
        machine.playing(one_pair, count * cells, everyone),
        Progress("Playing the pairs", progress, count * cells) as shown,
    ):
        table.play(range(count), machine, shown)
    return MatchupsResult(table).written_to(path)


class MatchupsResult(Result):
    kinds = ("pairs",)

    def __init__(self, table: CrossTable) -> None:
        self._table, self._game = table, table.setup.game
        self._names = tuple([each.source.name for each in lists] for lists in table.lists)
        self._sides = range(1 if table.is_mirror else 2)
        self._setup = replace(table.setup, lineups=tuple(each for side in self._sides for each in table.lists[side]))
        self._scores, errors = table.scores()
        self._standings = standings(self._scores, errors, table.is_mirror, table.setup.seed)

    def to_dict(self) -> dict[str, Any]:
        standing = self._equilibrium()
        return {
            **basis_dict(self._setup),
            "finding": self._finding(),
            "rows": self._rows(),
            "equilibrium": standing,
            "value": self._value(),
            "never_play": [row["name"] for row in standing if row["never_play"]],
        }

    def _score(self, row: int, column: int) -> Share | None:
        counts = self._table.counts(row, column)
        return None if counts is None else wilson(float(counts @ HALVES), int(counts.sum()), CONFIDENCE)

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for (row, first), (column, second) in product(*map(enumerate, self._names)):
            if score := self._score(row, column):
                result = outcome_row(f"{first} against {second}", self._table.counts(row, column), CONFIDENCE)
                rows.append(
                    result
                    | {
                        "first": first,
                        "second": second,
                        "score": score.rate,
                        "score_low": score.low,
                        "score_high": score.high,
                    }
                )
        return rows

    def _equilibrium(self) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "side": None if self._table.is_mirror else self._setup.sides[side],
                "share": float(self._standings[side].shares[place]),
                "share_low": float(self._standings[side].low[place]),
                "share_high": float(self._standings[side].high[place]),
                "score": float(self._standings[side].scores[place]),
                "never_play": bool(self._standings[side].is_surely_behind[place]),
            }
            for side in self._sides
            for place, name in enumerate(self._names[side])
        ]

    def _value(self) -> float:
        return float(self._standings[0].shares @ self._scores @ self._standings[1].shares)

    def _mix_words(self, side: int) -> str:
        mix = sorted(
            (
                (share, name)
                for share, name in zip(self._standings[side].shares, self._names[side], strict=True)
                if share
            ),
            reverse=True,
        )
        return (
            mix[0][1]
            if len(mix) == 1
            else "a mix of " + joined([f"{name} ({percent(share, 0)})" for share, name in mix])
        )

    def _finding(self) -> str:
        is_unsure = any((each.high - each.low).max() > _UNSURE for each in self._standings)
        return self._sentence() + " Other choices may do as well: these games cannot settle the mix." * bool(is_unsure)

    def _sentence(self) -> str:
        if self._table.is_mirror:
            return f"Play {self._mix_words(0)}: none of these {self._game.list_word}s beats that."
        first, second = self._setup.titles
        return (
            f"{first} should play {self._mix_words(0)}, and {second} {self._mix_words(1)}. "
            f"{first} then scores {percent(self._value())}."
        )

    def document(self) -> Document:
        standing = self._equilibrium()
        pairs = self._rows()
        stalling = [row["name"] for row in pairs if row["timeouts"] > STALLING_SHARE * row["games"]]
        behind = joined([row["name"] for row in standing if row["never_play"]])
        advice = (
            f"Against opponents who choose well, no one should play {behind}."
            if behind
            else f"No {self._game.list_word} is clearly not worth playing."
        )
        rows = [
            (
                row["name"],
                *filter(None, [row["side"]]),
                percent(row["share"], 0),
                f"{percent(row['share_low'], 0)} to {percent(row['share_high'], 0)}",
                percent(row["score"]),
            )
            for row in sorted(standing, key=lambda row: (row["side"] != standing[0]["side"], -row["score"]))
        ]
        headers = (
            self._game.list_word.capitalize(),
            *["Side"] * (not self._table.is_mirror),
            "Share",
            "Could be",
            "Score against the mix",
        )
        blocks: list[Block] = [
            Lead(self._finding()),
            *stalling_warning(stalling),
            Paragraph(advice),
            self._cross_table(),
        ]
        blocks.append(Table("The equilibrium", headers, rows, range(len(headers) - 3, len(headers))))
        games = f"{self._rows()[0]['games']:,} for each pair" + ", half from each seat" * self._table.is_mirror
        for name in ("draws", "timeouts"):
            games += (
                f". {name.capitalize()}: "
                f"{percent(sum(row[name] for row in pairs) / sum(row['games'] for row in pairs))}"
            )
        return [*blocks, basis_table(self._setup, ("Games", games), lists=joined([row["name"] for row in standing]))]

    def _cross_table(self) -> Table:
        def words(score: Share | None) -> str:
            return f"{percent(score.rate)} ±{100 * score.error:.1f}" if score else ""

        rows = [
            (name, *(words(self._score(row, column)) for column in range(len(self._names[1]))))
            for row, name in enumerate(self._names[0])
        ]
        title = "The score of each row against each column. Draws and timeouts count half"
        return Table(title, ("", *self._names[1]), rows, range(1, len(self._names[1]) + 1))

    def _chart(self, kind: str) -> charts.Chart:
        word = self._game.list_word.capitalize()
        down, across = (
            (word, "Opponent") if self._table.is_mirror else (f"{word} of {title}" for title in self._setup.titles)
        )
        cells = [[charts.Mark("", 0, value=score) for score in row] for row in self._scores.tolist()]
        key = "the row's score: its wins, and half its draws and timeouts"
        return charts.Grid(self._finding(), across, down, key, self._names[1], self._names[0], cells)

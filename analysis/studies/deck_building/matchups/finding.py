"""The table of lists against lists, and its equilibrium, in words, figures and a plot."""

from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import counted, joined, percent
from analysis.experiments.cross_play import CrossTable
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.comparisons import stalling_warning
from analysis.findings.finding import Finding
from analysis.stats.balance import surely_stalls
from analysis.stats.equilibrium import standings
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.paired import HALVES
from analysis.stats.rows import outcome_row

_UNSURE = 0.5
"""The range of a list's share."""


class MatchupsFinding(Finding):
    kinds = ("pairs",)

    def __init__(self, table: CrossTable, own: str | None) -> None:
        """`own` names the one list that was given to meet the shipped ones."""
        self._own = own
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
            "finding": self.sentence(),
            "rows": self._rows(),
            "equilibrium": standing,
            "value": self._value(),
            **({"field_score": fmean(self._own_scores().values())} if self._own else {}),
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

    def sentence(self) -> str:
        is_unsure = any((each.high - each.low).max() > _UNSURE for each in self._standings)
        doubt = " Other choices may do as well: these games cannot settle the mix." if is_unsure else ""
        return self._own_words() + self._main_sentence() + doubt

    def _own_scores(self) -> dict[str, float]:
        """By opponent."""
        side = int(self._own not in self._names[0])
        scores = (1 - self._scores.T if side else self._scores)[self._names[side].index(str(self._own))]
        pairs = zip(self._names[1 - side], scores.tolist(), strict=True)
        return {name: score for name, score in pairs if name != self._own}

    def _own_words(self) -> str:
        if self._own is None:
            return ""
        scores = self._own_scores()
        best, worst = (
            f"{name} ({percent(scores[name])})"
            for name in (max(scores, key=scores.__getitem__), min(scores, key=scores.__getitem__))
        )
        return (
            f"{self._own} scores {percent(fmean(scores.values()))} against a field of "
            f"{counted(len(scores), self._game.list_word)}. It does best against {best}, and worst against {worst}. "
        )

    def _main_sentence(self) -> str:
        if self._table.is_mirror:
            return f"The best choice is {self._mix_words(0)}: no {self._game.list_word} here beats it."
        first, second = self._setup.titles
        return (
            f"{first} should play {self._mix_words(0)}, and {second} {self._mix_words(1)}. "
            f"{first} then scores {percent(self._value())}."
        )

    def document(self) -> Document:
        standing = self._equilibrium()
        pairs = self._rows()
        stalling = [row["name"] for row in pairs if surely_stalls(row["timeouts"], row["games"])]
        behind = joined([row["name"] for row in standing if row["never_play"]], "or")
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
            *([] if self._table.is_mirror else ["Side"]),
            "Share",
            "Range of the share",
            "Score against the mix",
        )
        blocks: list[Block] = [
            Lead(self.sentence()),
            *stalling_warning(stalling),
            Paragraph(advice),
            self._cross_table(),
        ]
        blocks.append(
            Table(
                "How often to bring each, against opponents who also choose well",
                headers,
                rows,
                range(len(headers) - 3, len(headers)),
            )
        )
        games = f"{self._rows()[0]['games']:,} for each pair"
        if self._table.is_mirror:
            games += ", half from each seat"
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
        return charts.Grid(self.sentence(), across, down, key, self._names[1], self._names[0], cells)

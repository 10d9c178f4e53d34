"""What a ladder shows: who is favoured at each level, skill against luck, and the cards that go unplayed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import change_words, counted, interval_of, joined, percent, rate_of
from analysis.experiments.card_uses import CardUses
from analysis.experiments.improvement import Improvement
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.figures import MANY_DRAWS, Figures
from analysis.findings.finding import Finding
from analysis.specs.options import TOLERANCE
from analysis.specs.setup import Setup
from analysis.stats.balance import surely_stalls
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.paired import corrected, mean_points
from analysis.stats.rows import difference_dict
from analysis.stats.tally import Tally
from simcore.runtime.engine import Rows

if TYPE_CHECKING:
    import pandas as pd

_LOPSIDED = 0.35
"""From an even rate."""
_ROUGH = 0.015
"""From this error on, a cell of the table shows it."""


@dataclass(frozen=True)
class Cell:
    tally: Tally
    uses: CardUses | None

    def add(self, rows: Rows) -> None:
        self.tally.add(rows)
        if self.uses:
            self.uses.add(rows)

    @property
    def stalls(self) -> bool:
        return surely_stalls(self.tally.timeouts, self.tally.games) or not self.tally.decided()


class LadderFinding(Finding):
    kinds = ("levels", "pairs")

    def __init__(
        self,
        setup: Setup,
        cells: Mapping[tuple[str, str], Cell],
        levels: Sequence[str],
        headroom: Sequence[tuple[int, Improvement]],
    ) -> None:
        """`levels` are the default and then the stronger players. `headroom` is by side, if there is any."""
        self._headroom = headroom
        self._setup, self._cells, self._levels, self._default = setup, cells, levels, levels[0]
        self._policies = list(dict.fromkeys(first for first, _ in cells))

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a cell, with the first side's win rate."""
        import pandas as pd

        return pd.DataFrame(self._rows()).astype(dict.fromkeys(("win_rate", "low", "high"), float))

    def to_dict(self) -> dict[str, Any]:
        sides = self._setup.sides
        favoured = {name: None if (side := self._favoured(name)) is None else sides[side] for name in self._policies}
        return {
            **basis_dict(self._setup),
            "policies": self._policies,
            "finding": self.sentence(),
            "rows": self._rows(),
            "favoured": favoured,
            "favoured_changes": len({favoured[name] for name in self._levels} - {None}) > 1,
            "skill": [
                {"name": name, "games": share.trials, "score": share.rate, "low": share.low, "high": share.high}
                for name, share in self._skills().items()
            ],
            "never_played": self._never_played(),
            "headroom": self._headroom_rows(),
        }

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self.sentence()), Paragraph(self._luck_words()), *self._headroom_words()]
        blocks += [self._cross_table(), self._mirror_table(), self._skill_table(), *self._card_blocks()]
        return [*blocks, basis_table(self._setup, policies=joined(self._policies))]

    def _share(self, first: str, second: str, side: int = 0, confidence: float = CONFIDENCE) -> Share | None:
        return Figures(self._setup, self._cells[first, second].tally, wilson, confidence).win_share(side)

    def _rows(self) -> list[dict[str, Any]]:
        return [
            Figures(self._setup, cell.tally, wilson, CONFIDENCE).row(f"{first} against {second}")
            | {"first_policy": first, "second_policy": second}
            for (first, second), cell in self._cells.items()
        ]

    def _level_share(self, name: str, side: int = 0) -> Share | None:
        return self._share(name, name, side, corrected(CONFIDENCE, len(self._levels)))

    def _favoured(self, name: str) -> int | None:
        share = self._level_share(name)
        if share is None or self._cells[name, name].stalls or share.low <= 0.5 <= share.high:
            return None
        return int(share.high < 0.5)

    def _skills(self) -> dict[str, Share]:
        """Each one's score against the default, from both seats alike. What nobody wins counts half."""
        skills = {}
        for name in (name for name in self._policies if name != self._default):
            seats = (self._cells[name, self._default].tally, self._cells[self._default, name].tally)
            score = sum(tally.wins(side) + (tally.games - tally.decided()) / 2 for side, tally in enumerate(seats))
            share = wilson(score, sum(tally.games for tally in seats), CONFIDENCE)
            assert share is not None
            skills[name] = share
        return skills

    def _never_played(self) -> list[dict[str, Any]]:
        """By the default, on its side, against anyone."""
        playable, played = Counter[tuple[str, str, str]](), dict[tuple[str, str, str], list[str]]()
        for policies, cell in self._cells.items():
            for row in cell.uses.rows() if cell.uses else ():
                card, policy = (row["side"], row["id"], row["name"]), policies[self._setup.sides.index(row["side"])]
                playable[card] += row["playable"] if policy == self._default else 0
                played.setdefault(card, []).extend([policy] if row["played"] else [])
        return [
            {
                "side": side,
                "id": card_id,
                "name": name,
                "playable": games,
                "played_by": list(dict.fromkeys(played[card])),
            }
            for card, games in playable.items()
            for side, card_id, name in [card]
            if games and self._default not in played[card]
        ]

    def sentence(self) -> str:
        titles, levels = self._setup.titles, {name: self._favoured(name) for name in self._levels}
        sides = [side for side in dict.fromkeys(levels.values()) if side is not None]

        def rates(side: int, names: Sequence[str]) -> str:
            return joined(
                [f"{rate_of(self._level_share(name, side))} under {name}{self._draw_words(name)}" for name in names]
            )

        def where(side: int | None) -> list[str]:
            return [name for name in levels if levels[name] == side]

        if len(sides) > 1:
            return (
                "The favoured side changes with skill: "
                + "; ".join(f"{titles[side]} wins {rates(side, where(side))}" for side in sides)
                + "."
            )
        if not sides:
            return f"No side is clearly favoured at any level of skill: {titles[0]} wins {rates(0, self._levels)}."
        (side,) = sides
        if not where(None):
            return f"{titles[side]} stays favoured as the players get better: it wins {rates(side, self._levels)}."
        unclear = joined([f"{name} ({self._unclear_words(name, side)})" for name in where(None)])
        return f"{titles[side]} wins {rates(side, where(side))}, but no side is clearly favoured under {unclear}."

    def _draw_words(self, name: str) -> str:
        tally = self._cells[name, name].tally
        drawn = tally.draws / tally.games
        return f" (where {percent(drawn, 0)} are drawn)" if drawn > MANY_DRAWS else ""

    def _unclear_words(self, name: str, side: int) -> str:
        cell = self._cells[name, name]
        return (
            "it stalls"
            if cell.stalls
            else f"{interval_of(self._level_share(name, side))} in {counted(cell.tally.games, 'game')}"
        )

    def _luck_words(self) -> str:
        skills = self._skills()
        best = max(self._levels[1:], key=lambda name: skills[name].low)
        words = ""
        if "random" in skills:
            words += f"A bot that plays at random scores {rate_of(skills['random'])} against {self._default}. "
        more = (
            f"So there is better play than {self._default}'s"
            if skills[best].low > 0.5
            else "It is weaker"
            if skills[best].high < 0.5
            else "That shows no clear gain from better play"
        )
        score = f"{rate_of(skills[best])} against {self._default} ({interval_of(skills[best])})"
        words += f"The bot {best} scores {score}. {more}."
        share = self._share(self._default, self._default)
        if share and abs(share.rate - 0.5) > _LOPSIDED:
            words += " So lopsided a match pulls these scores toward 50%: the side counts for more than the player."
        return words

    def _headroom_rows(self) -> list[dict[str, Any]]:
        return [
            {"side": side, "training_games": trained, "games": int(found.overall.counts.sum())}
            | {"before": mean_points(found.overall.baseline), "after": mean_points(found.overall.variant)}
            | difference_dict("gain", found.gain)
            for side, (trained, found) in zip(self._setup.sides, self._headroom, strict=False)
        ]

    def _headroom_words(self) -> list[Block]:
        if not self._headroom:
            return []
        gains = [
            f"{title}'s score by {change_words(found.gain)}"
            for title, (_, found) in zip(self._setup.titles, self._headroom, strict=True)
        ]
        is_clear = any(found.gain.low > 0 for _, found in self._headroom)
        meaning = (
            "So the verdict between experts could still move at least that far as play improves."
            if is_clear
            else "So a short training finds no better play than the expert's for either side, though a longer one may."
        )
        trained = counted(self._headroom[0][0], "game")
        return [Paragraph(f"Training against the expert for {trained} changes {', and '.join(gains)}. {meaning}")]

    def _cross_table(self) -> Table:
        def words(first: str, second: str) -> str:
            share = self._share(first, second)
            is_rough = share and share.error >= _ROUGH
            rate = rate_of(share)
            if share and is_rough:
                rate = f"{percent(share.rate, 0)} ({percent(share.low, 0)} to {percent(share.high, 0)})"
            return f"{rate} stalls" if self._cells[first, second].stalls else rate

        titles, stalls = self._setup.titles, any(cell.stalls for cell in self._cells.values())
        title = f"The win rate of {titles[0]}, by its policy (rows) and that of {titles[1]} (columns)"
        title += ". A rough figure has its interval in brackets"
        if stalls:
            title += ". A pair stalls if over 10% of its games time out, or none is decided"
        rows = [(first, *(words(first, second) for second in self._policies)) for first in self._policies]
        return Table(title, ("", *self._policies), rows, range(1, len(self._policies) + 1))

    def _mirror_table(self) -> Table:
        rows = []
        for name in self._policies:
            share, cell, side = self._level_share(name), self._cells[name, name], self._favoured(name)
            favoured = "stalls" if cell.stalls else "not clear" if side is None else self._setup.titles[side]
            counts = (f"{count:,}" for count in (cell.tally.games, cell.tally.draws, cell.tally.timeouts))
            rows.append((name, favoured, rate_of(share), interval_of(share), *counts))
        headers = ("Bot", "Favoured", f"{self._setup.titles[0]} wins", "Interval", "Games", "Draws", "Timeouts")
        title = "With the same bot on both sides. The win rate is of the decided games"
        return Table(title, headers, rows, range(2, len(headers)))

    def _skill_table(self) -> Table:
        skills = sorted(self._skills().items(), key=lambda each: each[1].rate)
        rows = [(name, rate_of(share), interval_of(share), f"{share.trials:,}") for name, share in skills]
        title = f"Score against the {self._default} bot, taking each side in turn. Draws and timeouts count half"
        return Table(title, ("Bot", "Score", "Interval", "Games"), rows, (1, 2, 3))

    def _default_games(self, side: str) -> int:
        seat = self._setup.sides.index(side)
        return sum(cell.tally.games for policies, cell in self._cells.items() if policies[seat] == self._default)

    def _card_blocks(self) -> list[Block]:
        if not self._cells[self._default, self._default].uses:
            return []
        rows = [
            (
                row["side"],
                row["id"],
                row["name"],
                percent(row["playable"] / self._default_games(row["side"]), 0),
                joined(sorted(row["played_by"], key=self._policies.index)) or "none",
            )
            for row in self._never_played()
        ]
        if not rows:
            return [Paragraph(f"Every card that was ever playable was played by {self._default}.")]
        title = (
            f"Cards that {self._default} could have played or used, and never did. That does not show them to be weak"
        )
        return [
            Table(
                title,
                ("Side", "Id", "Name", f"Games in which {self._default} could have used it", "Bots that used it"),
                rows,
                (3,),
            )
        ]

    def _chart(self, kind: str) -> charts.Chart:
        first, second = self._setup.titles
        if kind == "levels":
            marks = [
                charts.rate_mark(name, self._level_share(name), 0, self._cells[name, name].stalls)
                for name in self._policies
            ]
            return charts.Rates(
                self.sentence(), f"Win rate of {first}, when both sides play that way", marks, TOLERANCE
            )
        cells = [
            [
                charts.rate_mark("", self._share(row, column), 0, self._cells[row, column].stalls)
                for column in self._policies
            ]
            for row in self._policies
        ]
        labels = (f"Policy of {second}", f"Policy of {first}", f"the win rate of {first}")
        return charts.Grid(self.sentence(), *labels, self._policies, self._policies, cells)

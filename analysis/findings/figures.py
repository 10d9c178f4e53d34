"""The figures of one match, as JSON and as tables. `play` and `verdict` both report them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from analysis.display.document import Block, Note, Paragraph, Table
from analysis.display.wording import counted, interval_of, percent, rate_of, round_percent
from analysis.findings.basis import basis_dict
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance, Ruling
from analysis.stats.intervals import Estimator, Share
from analysis.stats.rows import share_dict
from analysis.stats.tally import WINS, Tally
from simcore.contract.events import Event
from simcore.contract.status import NOBODY, Outcome

MANY_DRAWS = 0.10
MARKS_KEY = "The marks are = for fair, ? for maybe fair, and ! for a game that stalls"
_MARKS = {Balance.BALANCED: "=", Balance.UNDECIDED: "?", Balance.STALLS: "!"}
_BALANCE_WORDS = {
    Balance.BALANCED: "the game is balanced",
    Balance.STALLS: "the game stalls",
    Balance.UNDECIDED: "it is too close to call",
}


def draw_words(draws: int, games: int) -> str:
    """A closing clause, where a rate of decided games would mislead without it."""
    return f"; {percent(draws / games)} of all games are drawn" if draws > MANY_DRAWS * games else ""


def ruling_dict(setup: Setup, ruling: Ruling) -> dict[str, Any]:
    return {
        "verdict": ruling.balance.value,
        "favoured": None if ruling.favoured is None else setup.sides[ruling.favoured],
    }


def ruling_words(setup: Setup, ruling: Ruling) -> str:
    if ruling.favoured is None:
        return _BALANCE_WORDS[ruling.balance]
    return f"{setup.titles[ruling.favoured]} is overpowered"


def ruling_cell(setup: Setup, ruling: Ruling) -> str:
    return ("" if ruling.favoured is None else f"{setup.titles[ruling.favoured]} ") + ruling.balance.value


def marked_rate(share: Share | None, balance: Balance) -> str:
    return f"{rate_of(share)} {_MARKS.get(balance, ' ')}"


def as_it_stands(setup: Setup, share: Share) -> Note:
    return Note(f"As it stands, {setup.titles[0]} wins {rate_of(share)} ({interval_of(share)}).")


def winner_of(setup: Setup, outcome: Outcome) -> str | None:
    return setup.sides[WINS.index(outcome)] if outcome in WINS else None


def outcome_words(setup: Setup, outcome: Outcome) -> str:
    return f"{setup.titles[WINS.index(outcome)]} wins" if outcome in WINS else outcome.name.capitalize()


def event_row(setup: Setup, turn: int, event: Event) -> dict[str, Any]:
    return {
        "turn": turn,
        "side": None if event.side == NOBODY else setup.sides[event.side],
        "kind": event.kind,
        "card": event.card or None,
        "amount": event.amount,
        "text": event.words,
    }


@dataclass(frozen=True)
class Figures:
    setup: Setup
    tally: Tally
    estimator: Estimator
    confidence: float

    def win_share(self, side: int, first: int | None = None) -> Share | None:
        return self.estimator(self.tally.wins(side, first), self.tally.decided(first), self.confidence)

    def first_mover_share(self) -> Share | None:
        wins = self.tally.wins(0, first=0) + self.tally.wins(1, first=1)
        return self.estimator(wins, self.tally.decided(first=0) + self.tally.decided(first=1), self.confidence)

    def row(self, name: str) -> dict[str, Any]:
        """The match as one row of a study."""
        tally = self.tally
        return {
            "name": name,
            "games": tally.games,
            **share_dict(self.win_share(0)),
            "draws": tally.draws,
            "timeouts": tally.timeouts,
        }

    def to_dict(self) -> dict[str, Any]:
        setup, tally = self.setup, self.tally
        first_mover = share_dict(self.first_mover_share())
        return {
            **basis_dict(setup),
            "games": tally.games,
            "confidence": self.confidence,
            "sides": [self._side_dict(side) for side in range(2)],
            "draws": tally.draws,
            "timeouts": tally.timeouts,
            **{f"first_mover_{key}": value for key, value in first_mover.items()},
            "ends": [
                {"end": setup.game.ends[end].name, "winner": winner_of(setup, outcome), "games": games}
                for (outcome, end), games in self._ends()
            ],
            "mean_turns": tally.turns / tally.games,
            "decisions": tally.decisions,
            "play_seconds": tally.seconds,
        }

    def leader_words(self, side: int) -> str:
        """The side's rate, its interval and its count, to follow "wins"."""
        share = self.win_share(side)
        return f"{rate_of(share)} of {counted(self.tally.decided(), 'decided game')} ({interval_of(share)})"

    def draw_words(self) -> str:
        return draw_words(self.tally.draws, self.tally.games)

    def blocks(self) -> list[Block]:
        return [self._sides_table(), *self._first_move(), self._ends_table()]

    def metrics_table(self) -> Table:
        names = dict.fromkeys(name for name, _ in self.tally.metrics)
        rows = [
            [
                name.replace("_", " "),
                *(f"{self.tally.metrics[name, side] / self.tally.games:,.1f}" for side in range(2)),
            ]
            for name in names
        ]
        return Table("In an average game", ("", *self.setup.titles), rows, numeric=(1, 2))

    def _side_dict(self, side: int) -> dict[str, Any]:
        tally = self.tally
        means = {name: total / tally.games for (name, owner), total in tally.metrics.items() if owner == side}
        return {
            "name": self.setup.sides[side],
            "wins": tally.wins(side),
            **share_dict(self.win_share(side)),
            "means": means,
        }

    def _ends(self) -> list[tuple[tuple[Outcome, int], int]]:
        ends: Counter[tuple[Outcome, int]] = Counter()
        for (outcome, _, end), games in self.tally.endings.items():
            ends[outcome, end] += games
        return sorted(ends.items(), key=lambda item: (-item[1], item[0]))

    def _sides_table(self) -> Table:
        tally, shares = self.tally, [self.win_share(side) for side in range(2)]
        rows = [
            (name, f"{tally.wins(side):,}", rate_of(shares[side]), interval_of(shares[side]))
            for side, name in enumerate(self.setup.titles)
        ]
        rows += [("Draws", f"{tally.draws:,}", "", ""), ("Timeouts", f"{tally.timeouts:,}", "", "")]
        headers = ("", "Games", "Win rate", f"{round_percent(self.confidence)} interval")
        return Table(counted(tally.games, "game"), headers, rows, numeric=(1, 2, 3))

    def _first_move(self) -> list[Block]:
        share = self.first_mover_share()
        if share is None:
            return []
        moving_first, moving_second = self.win_share(0, first=0), self.win_share(0, first=1)
        if not (moving_first and moving_second):
            mover = self.setup.titles[0 if moving_first else 1]
            words = "moved first in every decided game, so what that gains or loses is part of its rate."
            return [Paragraph(f"{mover} {words}")]
        edge = "is an edge" if share.low > 0.5 else "is a handicap" if share.high < 0.5 else "gives no clear edge"
        words = f"Moving first {edge}: the first mover wins {rate_of(share)} ({interval_of(share)})."
        words += (
            f" {self.setup.titles[0]} wins {rate_of(moving_first)} when it moves first, "
            f"and {rate_of(moving_second)} when it moves second."
        )
        return [Paragraph(words)]

    def _ends_table(self) -> Table:
        rows = [
            (
                outcome_words(self.setup, outcome),
                self.setup.game.ends[end].words,
                f"{games:,}",
                percent(games / self.tally.games),
            )
            for (outcome, end), games in self._ends()
        ]
        title = f"How games end, after {self.tally.turns / self.tally.games:,.1f} turns on average"
        return Table(title, ("Result", "Because", "Games", "Share"), rows, numeric=(2, 3))

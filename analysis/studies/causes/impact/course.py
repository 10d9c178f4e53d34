"""How a game tends to run: its length, comebacks, and how often the early leader wins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from analysis.display.charts import Chart
from analysis.display.document import Block, Note, Table
from analysis.display.wording import counted, interval_of, rate_of
from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, follow
from analysis.experiments.trials import shared_out
from analysis.findings.match_charts import length_words, lengths_chart
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.tally import WINS, quantile_of
from simcore.contract.status import Outcome
from simcore.runtime.game_runner import GameRunner

_STAGES = (0.25, 0.5, 0.75)
"""Of the median length. A share of each game's own length would tell the leader's chances from hindsight."""


@dataclass(frozen=True)
class Story:
    leads: Sequence[int]
    """As each turn ends: 1 if the first side leads, -1 if the second does, or 0."""
    outcome: Outcome

    @property
    def winner(self) -> int:
        """As in `leads`."""
        return 1 - 2 * WINS.index(self.outcome) if self.outcome in WINS else 0


def _share(hits: Sequence[bool]) -> Share | None:
    return wilson(sum(hits), len(hits), CONFIDENCE)


def _as_dict(share: Share | None) -> dict[str, Any] | None:
    return {"rate": share.rate, "low": share.low, "high": share.high, "games": share.trials} if share else None


def _cell(share: Share | None) -> str:
    return f"{rate_of(share)} ({interval_of(share)})" if share else "-"


def follow_games(setups: Sequence[Setup], games: int, context: RunContext) -> "Course":
    """The matches share the games."""
    matches, margin = (
        [compiled_match(each, context, also=["margin"]) for each in setups],
        setups[0].game.kernel().margin,
    )

    def story(runner: GameRunner, number: int) -> Story:
        margins, status = runner.margins(number, margin)
        return Story(np.sign(margins).astype(np.int8).tolist(), Outcome(status.outcome))

    with context.progress.track("Following games", games) as shown:
        parts = zip(matches, shared_out(range(games), [1] * len(matches)), strict=True)
        return Course(setups[0], [each for match, part in parts for each in follow(match, part, story, context, shown)])


@dataclass(frozen=True)
class Course:
    setup: Setup
    stories: Sequence[Story]

    def lengths(self) -> Counter[int]:
        return Counter(sorted(len(story.leads) for story in self.stories))

    def length(self, quantile: float) -> int:
        return quantile_of(self.lengths(), quantile)

    def chart(self) -> Chart:
        return lengths_chart(self.setup.titles, Counter((len(story.leads), story.outcome) for story in self.stories))

    def _turns(self) -> list[int]:
        return sorted({max(1, round(stage * self.length(0.5))) for stage in _STAGES})

    def leader_wins(self, turn: int, side: int | None = None) -> Share | None:
        """Among decided games that go on after that turn with a side, or that side, in the lead."""
        leads = (1, -1) if side is None else (1 - 2 * side,)
        going_on = (each for each in self.stories if each.winner and len(each.leads) > turn)
        return _share([each.leads[turn - 1] == each.winner for each in going_on if each.leads[turn - 1] in leads])

    def comebacks(self) -> Share | None:
        """Decided games whose winner trailed halfway through. None where the game has no margin."""
        if not any(any(story.leads) for story in self.stories):
            return None
        decided = (each for each in self.stories if each.winner and each.leads)
        return _share([each.leads[max(0, len(each.leads) // 2 - 1)] == -each.winner for each in decided])

    def lead_changes(self) -> float:
        changes = (before != after for story in self.stories for before, after in pairwise(filter(None, story.leads)))
        return sum(changes) / len(self.stories)

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": len(self.stories),
            "mean_turns": sum(self.lengths().elements()) / len(self.stories),
            "median_turns": self.length(0.5),
            "lengths": [{"turns": turns, "games": games} for turns, games in self.lengths().items()],
            "comebacks": _as_dict(self.comebacks()),
            "lead_changes": self.lead_changes(),
            "leader_wins": [
                {
                    "turn": turn,
                    "either": _as_dict(self.leader_wins(turn)),
                    "by_side": [_as_dict(self.leader_wins(turn, side)) for side in range(2)],
                }
                for turn in self._turns()
            ],
        }

    def blocks(self) -> list[Block]:
        lengths = Note(length_words(self.lengths()))
        if (comebacks := self.comebacks()) is None:
            return [lengths, Note("No decided game has a leader, so comebacks cannot be counted.")]
        words = (
            "A side leads while the game's margin, its measure of who is ahead, is in that side's favour. "
            f"The lead changes hands {self.lead_changes():.1f} times a game, and {_cell(comebacks)} of wins are "
            f"comebacks, by a side that trailed halfway through. These are from {counted(len(self.stories), 'game')}."
        )
        if (early := self.leader_wins(self._turns()[0])) and early.high < 0.5:
            words += (
                " The early leader mostly loses, so falling behind and catching up is this match's usual course. "
                "Do not take the comebacks as a sign of close games."
            )
        rows = [
            (f"{turn:,}", *(_cell(self.leader_wins(turn, side)) for side in (None, 0, 1))) for turn in self._turns()
        ]
        headers = ("After turn", "Either side", *(f"When {title} leads" for title in self.setup.titles))
        return [lengths, Note(words), Table("How often the leader goes on to win", headers, rows, range(len(headers)))]

"""One game in words, figures and a plot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Drawing, Lead, Paragraph
from analysis.display.wording import counted
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.figures import event_row, outcome_words, winner_of
from analysis.findings.finding import Finding
from analysis.specs.setup import Setup
from simcore.contract.events import Event, Narrator
from simcore.contract.status import NOBODY, Outcome, Status

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class Turn:
    """Turn 0 is the set-up."""

    events: list[Event] = field(default_factory=list)
    drawing: str = ""
    """The position once the turn is over, before the next one begins."""
    margin: float = 0.0


class ReplayFinding(Finding):
    kinds = ("margin",)

    def __init__(
        self,
        setup: Setup,
        index: int,
        narrator: Narrator,
        turns: list[Turn],
        status: Status,
        error: str | None,
        chances: Callable[[], Sequence[float | None]],
    ) -> None:
        """`chances` needs the expert compiled, so it is called only for the plot."""
        self.error, self._chances = error, cache(chances)
        self._setup, self._index, self._key, self._turns, self._status = (setup, index, narrator.key, turns, status)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row an event."""
        import pandas as pd

        return pd.DataFrame(self._events()).astype({"amount": "Int64"})

    def to_dict(self) -> dict[str, Any]:
        setup, status = self._setup, self._status
        return {
            **basis_dict(setup),
            "index": self._index,
            "winner": winner_of(setup, Outcome(status.outcome)),
            "first": self._side_name(status.first),
            "turns": int(status.turn),
            "end": None if self.error else setup.game.ends[status.end].name,
            "error": self.error,
            "events": self._events(),
        }

    def document(self) -> Document:
        blocks: list[Block] = [Lead(self.sentence())]
        if self._key:
            blocks.append(Paragraph(self._key))
        for number, turn in enumerate(self._turns):
            if turn.events:
                heading, *lines = ([] if number else ["Set-up"]) + [event.words for event in turn.events]
                blocks.append(Drawing("\n  ".join([heading, *lines])))
                blocks.append(Drawing(turn.drawing))
        return [*blocks, Lead(self._ending()), basis_table(self._setup)]

    def _side_name(self, side: int) -> str | None:
        return None if side == NOBODY else self._setup.sides[side]

    def _events(self) -> list[dict[str, Any]]:
        return [
            event_row(self._setup, number, event) for number, turn in enumerate(self._turns) for event in turn.events
        ]

    def sentence(self) -> str:
        return f"Game {self._index}. {self._ending()}"

    def _ending(self) -> str:
        status = self._status
        if self.error:
            return f"In turn {status.turn}, {self.error}."
        result = outcome_words(self._setup, Outcome(status.outcome))
        return f"{result} after {counted(int(status.turn), 'turn')}: {self._setup.game.ends[status.end].words}."

    def _chart(self, kind: str) -> charts.Chart:
        margins = [turn.margin for turn in self._turns]
        return charts.Margins(self.sentence(), margins, self._setup.titles, self._chances())

"""What happened in one game?"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Drawing, Lead, Paragraph
from analysis.display.wording import counted
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.studies.basis import basis_dict, basis_table
from analysis.studies.figures import outcome_words, winner_of
from analysis.studies.result import Result
from analysis.studies.running import Machine
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, Setup, prepare, whole_option
from simcore.contract.events import Event, Narrator
from simcore.contract.status import NOBODY, Outcome, Status
from simcore.errors import KernelError
from simcore.registry import GameSource
from simcore.runtime.engine import Match
from simcore.runtime.game_runner import GameRunner

if TYPE_CHECKING:
    import pandas as pd


def replay(
    game: GameSource,
    lists: ListSources = None,
    *,
    index: Number = 0,
    seed: Number = DEFAULT_SEED,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "ReplayResult":
    """Plays game number `index` with its log on. With the same options, it is the game in that row of `play`.

    The result's `frame` has a row an event. A game that cannot go on is told as far as it went, with its `error`.
    """
    setup = prepare(game, lists, seed, policy, rule, cards, set)
    number = whole_option("index", index, 0, MOST_GAMES)
    path = ReplayResult.destination(out, setup.files)
    machine = Machine.checked(1, progress)
    match = machine.match(setup, also=["margin"])
    narrator = setup.game.narrator(setup.lineups, setup.titles)
    with machine.playing(setup, 1):
        story = _follow(setup, replace(match, how_to_replay=None), number, narrator)
    return ReplayResult(setup, number, narrator, *story).written_to(path)


@dataclass
class Turn:
    """Turn 0 is the set-up."""

    events: list[Event] = field(default_factory=list)
    drawing: str = ""
    """The position once the turn is over, as the next one begins."""
    margin: float = 0.0


def _follow(setup: Setup, match: Match, number: int, narrator: Narrator) -> tuple[list[Turn], Status, str | None]:
    turns, error = [Turn()], None
    state: Any = match.packed.opening

    def close(turn: Turn) -> None:
        turn.drawing, turn.margin = narrator.draw(state), setup.game.kernel().margin(state, match.packed.tables)

    try:
        for events, state in GameRunner(match).steps(number):  # noqa: B007
            for event in map(narrator.tell, events):
                if event.kind == Event.TURN:
                    close(turns[-1])
                    turns.append(Turn())
                turns[-1].events.append(event)
    except KernelError as failure:
        error = str(failure)
    close(turns[-1])
    return turns, state.public.status, error


def event_row(setup: Setup, turn: int, event: Event) -> dict[str, Any]:
    return {
        "turn": turn,
        "side": None if event.side == NOBODY else setup.sides[event.side],
        "kind": event.kind,
        "card": event.card or None,
        "amount": event.amount,
        "text": event.words,
    }


class ReplayResult(Result):
    kinds = ("margin",)

    def __init__(
        self, setup: Setup, index: int, narrator: Narrator, turns: list[Turn], status: Status, error: str | None
    ) -> None:
        self._error = error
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
            "end": None if self._error else setup.game.ends[status.end].name,
            "error": self._error,
            "events": self._events(),
        }

    def document(self) -> Document:
        blocks: list[Block] = [Lead(f"Game {self._index}. {self._finding()}")]
        if self._key:
            blocks.append(Paragraph(self._key))
        for number, turn in enumerate(self._turns):
            if turn.events:
                heading, *lines = ["Set-up"] * (number == 0) + [event.words for event in turn.events]
                blocks.append(Drawing("\n  ".join([heading, *lines])))
                blocks.append(Drawing(turn.drawing))
        return [*blocks, Lead(self._finding()), basis_table(self._setup)]

    def _side_name(self, side: int) -> str | None:
        return None if side == NOBODY else self._setup.sides[side]

    def _events(self) -> list[dict[str, Any]]:
        return [
            event_row(self._setup, number, event) for number, turn in enumerate(self._turns) for event in turn.events
        ]

    def _finding(self) -> str:
        status = self._status
        if self._error:
            return f"In turn {status.turn}, {self._error}."
        result = outcome_words(self._setup, Outcome(status.outcome))
        return f"{result} after {counted(int(status.turn), 'turn')}: {self._setup.game.ends[status.end].words}."

    def _chart(self, kind: str) -> charts.Chart:
        margins = [turn.margin for turn in self._turns]
        return charts.Margins(f"Game {self._index}. {self._finding()}", margins, self._setup.titles)

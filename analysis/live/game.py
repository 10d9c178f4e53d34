"""A game that a person plays, on the same kernel as every study."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Any

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.findings.figures import outcome_words, winner_of
from analysis.specs.setup import Setup
from simcore.contract.events import Event, Sight
from simcore.contract.records import copy_of
from simcore.contract.scenes import Offer, Piece, Scene
from simcore.contract.status import NOBODY, Outcome
from simcore.errors import InputError
from simcore.runtime.stepping import SteppedGame


@dataclass(frozen=True)
class View:
    """What the person's side may see. `str` gives it as text."""

    turn: int
    question: str
    """What is to be decided, or how the game ended."""
    events: Sequence[Event]
    """What has happened since the person's last choice, that one included."""
    scene: Scene
    cell_names: Sequence[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        def named(piece: Piece) -> str:
            return f"{piece.name} ({' '.join(piece.detail.split())})" if piece.detail else piece.name

        cells = (f"{name}: {named(each)}" for name, each in zip(self.cell_names, self.scene.cells, strict=True) if each)
        zones = (f"{zone.title}: {', '.join(map(named, zone.pieces)) or 'empty'}" for zone in self.scene.zones)
        parts = [*(event.words.strip() for event in self.events), "", *cells, *zones, *filter(None, [self.scene.text])]
        return "\n".join([*parts, "", self.question]).strip()


@dataclass(frozen=True)
class Decision:
    """One of the person's, as it stood before the choice."""

    sight: Sight
    legal: Any
    """The kernel's record of the actions."""
    view: View
    offers: Sequence[Offer]


class LiveGame:
    """Users may rely on `view`, `actions`, `play`, `over` and `winner`. The rest is internal."""

    view: View
    actions: Sequence[Offer]
    """The legal actions, each with its `text`. A decision with only one is made for you."""

    def __init__(self, setup: Setup, side: int, context: RunContext) -> None:
        self.setup, self.side, kernel = setup, side, setup.game.kernel()
        self.match = compiled_match(setup, context, also=["legal_actions", "read_action"])
        self._seat_view = setup.game.seat_view(setup.lineups, setup.titles, side, self.match.packed.tables)
        self._game = SteppedGame(kernel, self.match, side)
        self.decisions, self.choices = list[Decision](), list[int]()
        self._advance(None)

    @property
    def over(self) -> bool:
        return self.outcome != Outcome.PLAYING

    @property
    def winner(self) -> str | None:
        """The name of the side that won. None while the game is on, and after a draw or a timeout."""
        return winner_of(self.setup, self.outcome)

    @property
    def outcome(self) -> Outcome:
        return Outcome(self._game.sight.public.status.outcome)

    @property
    def first(self) -> int | None:
        first = int(self._game.sight.public.status.first)
        return None if first == NOBODY else first

    def play(self, index: int) -> None:
        """Takes `actions[index]`. The opponent then plays until it is your choice again, or the game is over."""
        if self.over:
            raise InputError("the game is over")
        if isinstance(index, bool) or not isinstance(index, Integral) or not 0 <= int(index) < len(self.actions):
            raise InputError(
                f"{index!r} is not among the actions. Give a whole number from 0 to {len(self.actions) - 1}"
            )
        self.choices.append(int(index))
        self._advance(int(index))

    def _advance(self, choice: int | None) -> None:
        steps, seat_view, sight = self._game.advance(choice), self._seat_view, self._game.sight
        told = (seat_view.tell(event, step.before, step.after) for step in steps for event in step.events)
        offered, status = self._game.offered(), sight.public.status
        ending = f"{outcome_words(self.setup, self.outcome)}: {self.setup.game.ends[status.end].words}."
        question = ending if self.over else seat_view.question(sight, offered)
        self.view = View(
            int(status.turn), question, list(filter(None, told)), seat_view.scene(sight), self._cell_names()
        )
        self.actions = tuple(seat_view.offer(sight, action) for action in offered)
        if not self.over:
            self.decisions.append(Decision(sight, copy_of(self._game.actions), self.view, self.actions))

    def _cell_names(self) -> list[str]:
        board = self.setup.game.board
        rows = zip(board.rows, board.halves, strict=True) if board else ()
        return (
            [f"{self.setup.titles[half]}'s {column}{row}" for row, half in rows for column in board.columns]
            if board
            else []
        )

    def __repr__(self) -> str:
        return "\n".join([str(self.view), *(f"{index:4}  {each.text}" for index, each in enumerate(self.actions))])

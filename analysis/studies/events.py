"""What happened in these games, event by event? For metrics of one's own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Lead, Paragraph, Table
from analysis.display.progress import Progress
from analysis.display.wording import counted
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.studies.basis import basis_dict, basis_table
from analysis.studies.figures import winner_of
from analysis.studies.replay import event_row
from analysis.studies.result import Result
from analysis.studies.running import Machine
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, Setup, prepare, whole_option
from simcore.contract.events import Event
from simcore.contract.status import Outcome
from simcore.errors import InputError
from simcore.registry import GameSource
from simcore.runtime.game_runner import GameRunner

if TYPE_CHECKING:
    import pandas as pd

_USUAL_GAMES = 100
_MOST_TOLD = 20_000
"""Games. Their events are all held in memory."""
_COLUMNS = ("game", "turn", "side", "kind", "card", "amount", "text", "winner")


def events(
    game: GameSource,
    lists: ListSources = None,
    *,
    index: Number | Iterable[Number] | None = None,
    games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "EventsResult":
    """The events of the games numbered in `index`, or else of the first `games` (100), as in the rows of `play`.

    The result's `frame` has a row an event, with its game's number and winner.
    """
    setup, numbers = prepare(game, lists, seed, policy, rule, cards, set), _numbers(index, games)
    path = EventsResult.destination(out, setup.files)
    machine = Machine.checked(1, progress)
    runner = GameRunner(machine.match(setup))
    narrator, rows = setup.game.narrator(setup.lineups, setup.titles), list[tuple[Any, ...]]()
    told: dict[Any, Event] = {}
    with machine.playing(setup, len(numbers)), Progress("Telling", progress, len(numbers)) as shown:
        for number in numbers:
            happenings, status = runner.story(number)
            turn, winner = 0, winner_of(setup, Outcome(status.outcome))
            for place, key in enumerate(happenings.tolist()):
                event = told[key] = told.get(key) or narrator.tell(happenings[place])
                turn += event.kind == Event.TURN
                rows.append((number, *event_row(setup, turn, event).values(), winner))
            shown.advance(1)
    return EventsResult(setup, len(numbers), rows).written_to(path)


def _numbers(index: Number | Iterable[Number] | None, games: Number | None) -> Sequence[int]:
    if index is None:
        return range(whole_option("games", _USUAL_GAMES if games is None else games, 1, _MOST_TOLD))
    if games is not None:
        raise InputError("give --index or --games, not both")
    given: Any = index if isinstance(index, Iterable) and not isinstance(index, str) else [index]
    numbers = dict[int, None]()
    for each in given:
        numbers[whole_option("index", each, 0, MOST_GAMES)] = None
        if len(numbers) > _MOST_TOLD:
            raise InputError(f"--index: at most {_MOST_TOLD:,} games at a time")
    return list(numbers)


class EventsResult(Result):
    kinds = ("events",)

    def __init__(self, setup: Setup, games: int, rows: Sequence[tuple[Any, ...]]) -> None:
        self._setup, self._games, self._events = setup, games, rows

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row an event."""
        import pandas as pd

        return pd.DataFrame(self._events, columns=_COLUMNS).astype({"amount": "Int64"})

    def to_dict(self) -> dict[str, Any]:
        rows = [dict(zip(_COLUMNS, row, strict=True)) for row in self._events]
        return {**basis_dict(self._setup), "games": self._games, "events": rows}

    def _counts(self) -> Counter[tuple[str, str]]:
        return Counter((kind, side) for _, _, side, kind, *_ in self._events)

    def _finding(self) -> str:
        return f"{counted(len(self._events), 'event')} in {counted(self._games, 'game')}."

    def document(self) -> Document:
        counts, sides = self._counts(), self._setup.sides
        rows = [
            (kind, *(f"{counts[kind, side] / self._games:,.2f}" for side in sides))
            for kind in sorted({kind for kind, _ in counts})
        ]
        table = Table("In an average game", ("Kind", *self._setup.titles), rows, (1, 2))
        return [
            Lead(self._finding()),
            table,
            Paragraph("For a row an event, add '--out events.csv'."),
            basis_table(self._setup),
        ]

    def _chart(self, kind: str) -> charts.Chart:
        counts = dict(Counter(each for _, _, _, each, *_ in self._events).most_common())
        return charts.Counts(self._finding(), "Events", list(counts), list(counts.values()))

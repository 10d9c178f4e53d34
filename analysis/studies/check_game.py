"""Does this game keep to the contract that every study relies on?"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Lead, Table
from analysis.display.progress import Progress
from analysis.display.wording import counted
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies, read_players
from analysis.studies.result import Result
from analysis.studies.running import Machine
from analysis.studies.setup import DEFAULT_SEED, Number, prepare, whole_option
from simcore.registry import GameSource
from simcore.runtime.inspection import CLAUSES, Inspection

if TYPE_CHECKING:
    import pandas as pd

_MOST_GAMES = 100_000
_CALLED = ("legal_actions", "read_action", "margin", "redeal")


def check_game(
    game: GameSource,
    lists: ListSources = None,
    *,
    games: Number = 30,
    seed: Number = DEFAULT_SEED,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "CheckGameResult":
    """Plays `games` games with each `policy`, or else with random, default and the styles, and tests their positions.

    What breaks the contract is reported in the result. A game that does not compile raises an InputError.
    """
    setup = prepare(game, lists, seed, None, rule, cards, set)
    count, path = whole_option("games", games, 1, _MOST_GAMES), CheckGameResult.destination(out, setup.files)
    given = read_players(setup.game, policy or ["random", "default", *setup.game.styles()])
    players, inspection = {player.name: player for player in given}.values(), Inspection(setup.game)
    machine = Machine.checked(1, progress)
    matches = [machine.match(setup.with_players(each, each), also=_CALLED) for each in players]
    with machine.playing(setup, count * len(matches)), Progress("Checking", progress, count * len(matches)) as shown:
        for match in matches:
            for _ in inspection.inspect(match, count):
                shown.advance(1)
    inspection.conclude()
    return CheckGameResult(inspection).written_to(path)


class CheckGameResult(Result):
    kinds = ("problems",)

    def __init__(self, inspection: Inspection) -> None:
        self._inspection = inspection
        self._by_clause = {
            CLAUSES[clause]: [cause + f" ({place})" * bool(place) for cause, place in faults.items()]
            for clause, faults in inspection.faults.items()
        }
        self._problems = [problem for found in self._by_clause.values() for problem in found]

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a problem."""
        import pandas as pd

        rows = [(clause, problem) for clause, found in self._by_clause.items() for problem in found]
        return pd.DataFrame(rows, columns=["clause", "problem"])

    def to_dict(self) -> dict[str, Any]:
        inspection = self._inspection
        return {
            "game": inspection.game.name,
            "legal": not self._problems,
            "problems": self._problems,
            "positions": inspection.positions,
        }

    def _finding(self) -> str:
        title = self._inspection.game.title
        if self._problems:
            return f"{title} breaks the contract: {counted(len(self._problems), 'problem')}."
        positions = counted(self._inspection.positions, "position")
        return f"{title} keeps to the contract in {positions}. That does not show that its rules are what you meant."

    def document(self) -> Document:
        fine = "holds" if self._inspection.positions else "not reached"
        rows = [(clause, "\n".join(found) or fine) for clause, found in self._by_clause.items()]
        return [Lead(self._finding()), Table("", ("Clause", "Found"), rows)]

    def _chart(self, kind: str) -> charts.Chart:
        counts = {name: len(found) for name, found in self._by_clause.items()}
        return charts.Counts(self._finding(), "Problems", list(counts), list(counts.values()))

"""Are these lists, and this card table, legal?"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Document, Drawing, Lead
from analysis.display.wording import counted, joined
from analysis.files.card_rows import CardSource, read_card_rows
from analysis.files.card_tables import lay_over, shipped_cards
from analysis.files.changes import Assignments, apply_changes, as_strings, read_rules
from analysis.files.games import read_game
from analysis.files.lists import ListSources, open_lists
from analysis.studies.result import Result
from analysis.studies.setup import read_lineups
from simcore.errors import Problems
from simcore.registry import GameSource

if TYPE_CHECKING:
    import pandas as pd

_TABLE = "the card table"


def check(
    game: GameSource,
    lists: ListSources = None,
    *,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
) -> "CheckResult":
    """Finds every problem of any number of lists, and of the card table. Without lists it checks the defaults.

    What is wrong inside a file is reported in the result. A file that cannot be read raises an InputError.
    """
    found = read_game(game)
    rules, files = read_rules(found, as_strings(rule)), open_lists(found, lists)
    rows = [] if cards is None else read_card_rows(found, cards)
    inputs = [
        *(file.path for file in files if file.path),
        *([Path(cards).expanduser()] if isinstance(cards, str | Path) else []),
    ]
    path = CheckResult.destination(out, inputs)

    table, table_problems = shipped_cards(found), Problems()
    with table_problems.at():
        table = lay_over(found, table, rows)
    if not table_problems:
        table = apply_changes(found, table, as_strings(set))
        with table_problems.at():
            found.check_cards(table)
    problems = {_TABLE: table_problems} if rows or set else {}
    # A list can only be judged against a sound table.
    for file in [] if table_problems else files:
        with problems.setdefault(file.origin, Problems()).at():
            read_lineups(found, [file], table, rules, [None])
    return CheckResult({subject: list(dict.fromkeys(found)) for subject, found in problems.items()}).written_to(path)


class CheckResult(Result):
    kinds = ("problems",)

    def __init__(self, problems: dict[str, list[str]]) -> None:
        self._by_subject = problems
        self._problems = [problem for found in problems.values() for problem in found]

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a problem."""
        import pandas as pd

        rows = [(subject, problem) for subject, found in self._by_subject.items() for problem in found]
        return pd.DataFrame(rows, columns=["subject", "problem"])

    def to_dict(self) -> dict[str, Any]:
        return {"legal": not self._problems, "problems": list(self._problems), "checked": list(self._by_subject)}

    def document(self) -> Document:
        return [Lead(self._finding()), *([Drawing("\n".join(self._problems))] if self._problems else [])]

    def _finding(self) -> str:
        if not self._problems:
            return f"Legal: {joined(list(self._by_subject)) or 'there is nothing to check'}."
        illegal = joined([subject for subject, found in self._by_subject.items() if found])
        later = " Lists are checked once the table is sound." if self._by_subject.get(_TABLE) else ""
        return f"Not legal: {counted(len(self._problems), 'problem')} in {illegal}.{later}"

    def _chart(self, kind: str) -> charts.Chart:
        counts = {name: len(found) for name, found in self._by_subject.items()}
        return charts.Counts(self._finding(), "Problems", list(counts), list(counts.values()))

"""What the energy study shows: a plan, each choice by itself, and the Energy of each turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import change_cell, change_words, counted, rate_of
from analysis.files.weights import all_values, weights_text
from analysis.studies.field import Field
from analysis.studies.result import Result
from analysis.studies.stronger import check_words
from analysis.studies.trials import Comparison, lopsided_warning, share_of
from simcore.energy import EnergyChoices
from simcore.players import Values

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

CARDS = "Each card: given up first, against never"
_FEWEST_SHOWN = 0.05
"""The share of games that a turn must be finished in."""


@dataclass
class Plan:
    values: Values
    """Empty unless it is clearly better than the policy's own choices."""
    result: Comparison
    check: tuple[str, Comparison] | None = None


class EnergyResult(Result):
    suffixes = (".toml", *Result.suffixes)

    def __init__(
        self,
        against: Field,
        choices: EnergyChoices,
        baseline: Comparison,
        groups: Mapping[str, Sequence[Comparison]],
        turns: Sequence[Mapping[str, float]],
        plan: Plan,
    ) -> None:
        self._against, self._baseline, self._groups, self._turns, self._plan = against, baseline, groups, turns, plan
        self._weights = against.base.players[0].with_weights(plan.values).weights[against.seats[0].side]
        self._advice = choices.advice(self._weights, against.base.cards.table)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a choice, the baseline first."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    @property
    def turns(self) -> "pd.DataFrame":
        """A row a turn: the mean Energy made, spent and left idle, in the games that finished that turn."""
        import pandas as pd

        return pd.DataFrame(self._turns)

    def _rows(self) -> list[dict[str, Any]]:
        rows = [self._baseline.row() | {"question": None}]
        for question, group in self._groups.items():
            for each in group:
                never = share_of(each.pairs.baseline) if question == CARDS else None
                rows.append(each.row() | {"question": question} | ({"never_win_rate": never.rate} if never else {}))
        return rows

    def to_dict(self) -> dict[str, Any]:
        plan = self._plan
        return {
            **self._against.basis_dict(),
            "finding": self._finding(),
            "advice": self._advice,
            "rows": self._rows(),
            "turns": list(self._turns),
            "before": plan.result.before().row(),
            "after": plan.result.row(),
            "stronger": [plan.check[1].before().row(), plan.check[1].row()] if plan.check else [],
            "improved": bool(plan.values),
            "plan": all_values(self._against.base.game, self._weights),
        }

    def _finding(self) -> str:
        against, result = self._against, self._plan.result
        rate = f"{rate_of(result.before().share)}"
        if not self._plan.values:
            return (
                "No plan clearly beats the policy's own energy choices, "
                f"with which {against.name} wins {rate} against {against.words()}."
            )
        games = counted(result.row()["games"], "fresh game")
        return (
            f"The best energy plan takes {against.name} from {rate} to "
            f"{rate_of(result.share)} against {against.words()}: "
            f"{change_words(result.difference)}, in {games}."
        )

    def document(self) -> Document:
        advice = [(f"{number}.", line) for number, line in enumerate(self._advice, 1)]
        blocks: list[Block] = [Lead(self._finding()), *lopsided_warning(self._baseline.share)]
        blocks += [self._table(question, group) for question, group in self._groups.items()]
        blocks += [
            self._turns_table(),
            Lead("The plan"),
            Table("", (), advice),
            *check_words(self._plan.check),
        ]
        blocks.append(Paragraph("To save it as a policy file, add '--out plan.toml'."))
        method = (
            f"{self._baseline.row()['games']:,} games, paired with the baseline's. "
            "All the changes' intervals hold together at 95%"
        )
        return [*blocks, self._against.basis_table(("Each row", method))]

    def _table(self, question: str, group: Sequence[Comparison]) -> Table:
        if question == CARDS:
            rows = [
                (each.name, rate_of(each.share), rate_of(each.before().share), change_cell(each.difference))
                for each in group
            ]
            return Table(question, ("Card", "First", "Never", "Difference, in points (*: clear)"), rows, (1, 2, 3))
        headers = ("", "Win rate", f"Points from {rate_of(self._baseline.share)} (*: clear)")
        return Table(
            question,
            headers,
            [(each.name, rate_of(each.share), change_cell(each.difference)) for each in group],
            (1, 2),
        )

    def _turns_table(self) -> Table:
        common = [turn for turn in self._turns if turn["games"] >= _FEWEST_SHOWN * self._turns[0]["games"]]
        rows = [
            (str(turn["turn"]), *(f"{turn[name]:.1f}" for name in ("made", "spent", "idle")), f"{turn['games']:,}")
            for turn in common
        ]
        return Table("The baseline's Energy, turn by turn", ("Turn", "Made", "Spent", "Idle", "Games"), rows, range(5))

    def _write(self, path: Path) -> None:
        if path.suffix != ".toml":
            return super()._write(path)
        text = weights_text(self._against.base.game, (self._weights, self._weights), [self._finding(), *self._advice])
        path.write_text(text, encoding="utf-8")
        return None

    def _draw(self, ax: "Axes") -> None:
        from analysis.display import plots

        changes = {
            each.name: each.difference
            for question, group in self._groups.items()
            if question != CARDS
            for each in group
        }
        plots.differences(ax, self._finding(), f"Change in the win rate of {self._against.name}", changes)

"""What the energy study shows: a plan, each choice by itself, and the Energy of each turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Note, Table
from analysis.display.wording import change_cell, change_words, counted, percent, rate_of
from analysis.experiments.field import Field
from analysis.experiments.trials import Comparison, share_of
from analysis.files.weights import all_values, weights_text
from analysis.findings.comparisons import check_words, lopsided_warning
from analysis.findings.field_basis import field_basis_dict, field_basis_table, opponent_words
from analysis.findings.finding import Finding, Headline
from simcore.players.energy import EnergyChoices
from simcore.players.player import Values

if TYPE_CHECKING:
    import pandas as pd

CARDS = "Each card: given up first, against never"
_FEWEST_SHOWN = 0.05
"""The share of games that a turn must be finished in."""


@dataclass
class EnergyPlan:
    values: Values
    """Empty unless it is clearly better than the policy's own choices."""
    result: Comparison
    check: tuple[str, Comparison] | None = None


class EnergyFinding(Finding):
    kinds = ("curve", "choices", "cards", "turns")
    editable_suffixes = (".toml",)

    def __init__(
        self,
        against: Field,
        choices: EnergyChoices,
        baseline: Comparison,
        groups: Mapping[str, Sequence[Comparison]],
        turns: Sequence[Mapping[str, float]],
        plan: EnergyPlan,
    ) -> None:
        self._against, self._baseline, self._groups, self._turns, self._plan = against, baseline, groups, turns, plan
        self._weights = against.base.players[0].with_weights(plan.values).weights[against.seats[0].side]
        self._stops = choices.stopping_points()
        self._advice = choices.advice(self._weights, against.base.cards.table)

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

    def frames(self) -> dict[str, "pd.DataFrame"]:
        return {"frame": self.frame, "turns": self.turns}

    def to_dict(self) -> dict[str, Any]:
        plan = self._plan
        return {
            **field_basis_dict(self._against),
            "finding": self.sentence(),
            "advice": self._advice,
            "rows": self._rows(),
            "turns": list(self._turns),
            "before": plan.result.before().row(),
            "after": plan.result.row(),
            "stronger": [plan.check[1].before().row(), plan.check[1].row()] if plan.check else [],
            "improved": bool(plan.values),
            "plan": all_values(self._against.base.game, self._weights),
        }

    def sentence(self) -> str:
        against, result = self._against, self._plan.result
        rate = f"{rate_of(result.before().share)}"
        if not self._plan.values:
            return (
                "No plan clearly beats the policy's own energy choices, "
                f"with which {against.name} wins {rate} against {opponent_words(against)}."
            )
        games = counted(result.row()["games"], "fresh game")
        return (
            f"The best energy plan takes {against.name} from {rate} to "
            f"{rate_of(result.share)} against {opponent_words(against)}: "
            f"{change_words(result.difference)}, in {games}."
        )

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._plan.result.row())

    def document(self) -> Document:
        advice = [(f"{number}.", line) for number, line in enumerate(self._advice, 1)]
        blocks: list[Block] = [Lead(self.sentence()), *lopsided_warning(self._baseline.share)]
        blocks.append(Note("Each row forces one choice on the bot. A * marks a change that is too large to be luck."))
        blocks += [self._table(question, group) for question, group in self._groups.items()]
        blocks += [
            self._turns_table(),
            Lead("The plan"),
            Table("", (), advice),
            *check_words(self._plan.check, "making all the other decisions of both sides,"),
        ]
        blocks.append(Note("To save it as a policy file, add '--out plan.toml'."))
        method = (
            f"It plays the same {self._baseline.row()['games']:,} games as the baseline. "
            "It is 95% sure that all the true changes lie within their intervals."
        )
        return [*blocks, field_basis_table(self._against, ("Each row", method))]

    def _table(self, question: str, group: Sequence[Comparison]) -> Table:
        if question == CARDS:
            rows = [
                (each.name, rate_of(each.share), rate_of(each.before().share), change_cell(each.difference))
                for each in group
            ]
            return Table(question, ("Card", "First", "Never", "Difference, in points"), rows, (1, 2, 3))
        headers = ("", "Win rate", f"Change from the usual {rate_of(self._baseline.share)}, in points")
        return Table(
            question,
            headers,
            [(each.name, rate_of(each.share), change_cell(each.difference)) for each in group],
            (1, 2),
        )

    def _common_turns(self) -> list[Mapping[str, float]]:
        return [turn for turn in self._turns if turn["games"] >= _FEWEST_SHOWN * self._turns[0]["games"]]

    def _turns_table(self) -> Table:
        rows = [
            (str(turn["turn"]), *(f"{turn[name]:.1f}" for name in ("made", "spent", "idle")), f"{turn['games']:,}")
            for turn in self._common_turns()
        ]
        return Table("The baseline's Energy, turn by turn", ("Turn", "Made", "Spent", "Idle", "Games"), rows, range(5))

    def _text(self, suffix: str) -> str:
        if suffix != ".toml":
            return super()._text(suffix)
        return weights_text(self._against.base.game, (self._weights, self._weights), [self.sentence(), *self._advice])

    def _chart(self, kind: str) -> charts.Chart:
        if kind in ("curve", "turns"):
            return self._curve() if kind == "curve" else self._turns_chart()
        name, side = self._against.name, self._against.side
        groups = (group for question, group in self._groups.items() if (question == CARDS) == (kind == "cards"))
        marks = [charts.change_mark(each.name, each.difference, side) for group in groups for each in group]
        sides = (f"Helps {name}", f"Harms {name}")[:: -1 if side else 1]
        if kind == "choices":
            return charts.Changes(self.sentence(), f"Change in the win rate of {name}", marks, sides)
        deeds = [f"give up {marks[0].label}"] if marks[0].low > 0 else []
        if marks[-1].high < 0:
            deeds.append(f"keep {marks[-1].label}")
        title = (
            f"Above all, {name} should {', and '.join(deeds)}."
            if deeds
            else "No card is clearly one to give up or to keep."
        )
        return charts.Changes(title, "Win rate when the card is given up first, against never", marks, sides)

    def _curve(self) -> charts.Curve:
        stops = [each for group in self._groups.values() for each in group if each.name in self._stops]
        best, name = max(stops, key=lambda each: each.gain), self._against.name
        marks = [charts.rate_mark(each.name, each.share, self._against.side, ringed=each is best) for each in stops]
        numbers, own = [self._stops[each.name] for each in stops], self._baseline.share
        title = (
            f"Of the fixed points at which to stop energizing, {self._stops[best.name]} did best: {name} wins "
            f"{rate_of(best.share)} against {opponent_words(self._against)}, "
            f"and {rate_of(own)} with the policy's own choices."
        )
        labels = ("Energy cards at which it stops energizing", f"Win rate of {name}")
        reference = charts.rate_mark("The policy's own choices", own, None)
        return charts.Curve(title, *labels, numbers, marks, None, "The best", reference)

    def _turns_chart(self) -> charts.Stacks:
        made, idle = (sum(turn[name] * turn["games"] for turn in self._turns) for name in ("made", "idle"))
        title = f"{self._against.name} " + (
            f"leaves {percent(idle / made, 0)} of its Energy idle." if made else "makes no Energy."
        )
        series = [
            charts.Series(name.capitalize(), side, [turn[name] for turn in self._common_turns()])
            for name, side in (("spent", self._against.side), ("idle", None))
        ]
        return charts.Stacks(title, "Turn", "Energy, in an average game", 1, 1, series)

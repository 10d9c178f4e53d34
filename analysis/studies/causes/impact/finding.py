"""The worth of cards and mechanics in words, figures and a plot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Note, Paragraph, Table
from analysis.display.wording import (
    change_cell,
    change_words,
    counted,
    joined,
    percent,
    rate_of,
    some_of,
    together_words,
)
from analysis.experiments.trials import Comparison, is_lopsided, stalls
from analysis.findings.basis import basis_dict, basis_table, random_play_warning
from analysis.findings.comparisons import lopsided_warning, stalling_warning
from analysis.findings.figures import MANY_DRAWS, as_it_stands
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup
from analysis.stats.paired import Estimate
from analysis.stats.rows import difference_dict
from analysis.studies.causes.impact.course import Course
from analysis.studies.causes.impact.handicaps import Handicap, Way
from simcore.contract.cards import Card

if TYPE_CHECKING:
    import pandas as pd

_NAMED, _IDLE_NAMED = 12, 5
_CARDS_PLOTTED = 15


@dataclass(frozen=True)
class Worth:
    handicap: Handicap
    without: Comparison
    never_played: bool

    @property
    def points(self) -> Estimate | None:
        """The win rate that its own side loses without it."""
        change = self.without.difference
        return change.negated() if change and self.handicap.side == 0 else change

    @property
    def is_telling(self) -> bool:
        return bool(self.points) and self.without.tells

    @property
    def is_clear_gain(self) -> bool:
        return self.is_telling and self.points is not None and self.points.low > 0


def _thing_words(handicap: Handicap) -> str:
    return f"{handicap.subject}'s effect" if handicap.way == Way.BLANK else handicap.subject


def _loss_words(handicap: Handicap) -> str:
    if handicap.way == Way.SWAP:
        return f"with {handicap.stand_in} in its place"
    return "without its effect" if handicap.way == Way.BLANK else "without it"


class ImpactFinding(Finding):
    kinds = ("worths", "lengths")

    def __init__(
        self,
        setup: Setup,
        sides: Sequence[int],
        baseline: Comparison,
        worths: Sequence[Worth],
        course: Course,
        passed_over: Sequence[Card],
        chosen: Sequence[Card],
    ) -> None:
        """`sides` are those whose cards were weighed, and `chosen` are the user's own stand-ins."""
        self._sides, self._chosen = sides, {card.id for card in chosen}
        self._setup, self._baseline, self._course, self._passed_over = setup, baseline, course, passed_over
        self._is_lopsided = baseline.share is None or is_lopsided(baseline.share)
        ranked = sorted(worths, key=self._rank, reverse=True)
        self._cards = [each for each in ranked if each.handicap.card]
        self._mechanics = [each for each in ranked if not each.handicap.card]

    def _margin(self, worth: Worth) -> float:
        """The final margin that its own side loses without it."""
        return (self._baseline.pairs.mean_margin - worth.without.pairs.mean_margin) * (1 - 2 * worth.handicap.side)

    def _rank(self, worth: Worth) -> tuple[bool, float, float]:
        points = worth.points
        is_hidden = points is None or (self._is_lopsided and not points.is_clear)
        return worth.is_telling, 0.0 if points is None or is_hidden else points.value, self._margin(worth)

    def _name(self, worth: Worth) -> str:
        each = worth.handicap
        owner = self._setup.titles[each.side]
        if each.way == Way.FORBID:
            return f"{owner} without {each.subject}"
        return f"{owner}'s {each.subject} " + (f"swapped for {each.stand_in}" if each.stand_in else "with no effect")

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each thing taken away. `diff` is for the first side, and `worth` for the side that had it."""
        import pandas as pd

        return pd.DataFrame(self.to_dict()["rows"] or dict.fromkeys(self._baseline.row(), ()))

    def to_dict(self) -> dict[str, Any]:
        return {
            **basis_dict(self._setup),
            "finding": self.sentence(),
            "baseline": self._baseline.row(),
            "rows": [self._row(each) for each in (*self._cards, *self._mechanics)],
            "course": self._course.to_dict(),
        }

    def _row(self, worth: Worth) -> dict[str, Any]:
        each = worth.handicap
        return {
            **worth.without.row(),
            "name": self._name(worth),
            "side": self._setup.sides[each.side],
            "way": each.way.value,
            "card": each.card.name if each.card else None,
            "id": each.card.id if each.card else None,
            "mechanic": None if each.card else each.subject,
            "stand_in": each.stand_in,
            **difference_dict("worth", worth.points),
            "margin_worth": self._margin(worth),
            "never_played": worth.never_played,
        }

    def sentence(self) -> str:
        sentences = []
        for noun, worths in (("card", self._cards), ("mechanic", self._mechanics)):
            if top := next((each for each in worths if each.is_clear_gain), None):
                each = top.handicap
                sentences.append(
                    f"The {noun} worth most is {self._setup.titles[each.side]}'s {each.subject}: "
                    f"{_loss_words(each)}, the side's win rate falls by {change_words(top.points, signed=False)}."
                    f"{self._doubt(top, worths) if each.is_forced else self._rival(top, worths)}"
                )
            elif worths:
                sentences.append(f"No {noun} is clearly worth anything in win rate.")
        if (one := self._best_purchase()) and one is not next(each for each in self._mechanics if each.is_clear_gain):
            sentences.append(
                f"Of the market's cards, {self._setup.titles[one.handicap.side]} gains most by {one.handicap.subject}: "
                f"{change_words(one.points, signed=False)}."
            )
        return " ".join(sentences) or f"{self._setup.game.title} has no cards or mechanics to weigh."

    def _best_purchase(self) -> Worth | None:
        """A user's game has a mechanic for each card that is in no list, and names it after that card."""
        names = [card.name for card in self._setup.cards.table] if self._setup.game.is_own else []
        gains = (each for each in self._mechanics if each.is_clear_gain)
        return next((each for each in gains if any(each.handicap.subject.endswith(f" {n}") for n in names)), None)

    def _doubt(self, top: Worth, worths: Sequence[Worth]) -> str:
        words = f" No other card could legally take its place, so that may say more about {top.handicap.stand_in}."
        if after := next((each for each in worths if each.is_clear_gain and not each.handicap.is_forced), None):
            name = f"{self._setup.titles[after.handicap.side]}'s {after.handicap.subject}"
            words += f" Of the cards with a choice of stand-ins, {name} is worth most."
        return words

    def _rival(self, top: Worth, worths: Sequence[Worth]) -> str:
        """Another whose interval reaches that of the first."""
        for each in worths:
            is_other = (each.handicap.side, each.handicap.subject) != (top.handicap.side, top.handicap.subject)
            if is_other and each.is_telling and each.points and top.points and each.points.high >= top.points.low:
                return f" {self._setup.titles[each.handicap.side]}'s {each.handicap.subject} may be worth as much."
        return ""

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._baseline.row())

    def document(self) -> Document:
        share, worths = self._baseline.share, [*self._cards, *self._mechanics]
        blocks = [Lead(self.sentence()), *random_play_warning(self._setup)]
        if share:
            blocks.append(as_it_stands(self._setup, share))
        blocks += lopsided_warning(share)
        blocks += stalling_warning([self._name(each) for each in worths if stalls(each.without.pairs.variant)])
        blocks += self._misused()
        blocks += self._mechanics_blocks()
        for side in self._sides if self._cards else ():
            title = self._setup.titles[side]
            blocks.append(self._table(f"{title}'s cards", [each for each in self._cards if each.handicap.side == side]))
        method = (
            "It is the win rate that a side loses without the thing, "
            f"on the same {counted(self._baseline.row()['games'], 'game')}. "
            f"{together_words(len(worths))} Worths overlap, so they do not add up."
        )
        facts = [("Worth", method)] if worths else []
        if self._passed_over:
            names = joined([card.name for card in self._passed_over])
            facts.append(("Passed over", f"as a stand-in, {names}, which played far unlike the other spare cards"))
        if self._chosen and (others := self._with_other_stand_ins()):
            facts.append(("Stand-ins", f"None of yours could legally take the place of {some_of(others, _NAMED)}"))
        return [*blocks, *self._unswapped(), *self._course.blocks(), basis_table(self._setup, *facts)]

    def _with_other_stand_ins(self) -> list[str]:
        handicaps = (each.handicap for each in self._cards)
        return [*{e.subject: None for e in handicaps if e.stand_in_card and e.stand_in_card.id not in self._chosen}]

    def _mechanics_blocks(self) -> list[Block]:
        """A game with a market has a ban for each card, and many of those cards never come up."""
        usual = self._baseline.pairs
        idle = [each for each in self._mechanics if each.without.pairs.is_unchanged_from(usual)]
        used = [each for each in self._mechanics if not each.without.pairs.is_unchanged_from(usual)]
        blocks: list[Block] = [self._table("Mechanics", used)] if used else []
        for side in self._sides:
            if names := [each.handicap.subject for each in idle if each.handicap.side == side]:
                title, banned = self._setup.titles[side], some_of(names, _IDLE_NAMED)
                blocks.append(Note(f"No result changed when {title} was forbidden {banned}."))
        return blocks

    def _table(self, title: str, worths: Sequence[Worth]) -> Table:
        rows = []
        for worth in worths:
            each, row = worth.handicap, worth.without.row()
            notes = ["never played"] if worth.never_played else []
            if each.is_forced:
                notes.append("the only legal stand-in")
            if stalls(worth.without.pairs.variant):
                notes.append("stalls")
            if row["draws"] - self._baseline.row()["draws"] > MANY_DRAWS * row["games"]:
                notes.append(f"{percent(row['draws'] / row['games'], 0)} drawn")
            names = (each.subject, each.against) if each.card else (self._setup.titles[each.side], each.subject)
            margin = [f"{self._margin(worth):+.3f}"] if self._is_lopsided else []
            figures = (change_cell(worth.points), *margin, rate_of(worth.without.share))
            rows.append((*names, *figures, ", ".join(notes)))
        names = ("Card", "Replaced by") if worths and worths[0].handicap.card else ("Side", "Without")
        measures = ("Worth", "In margin") if self._is_lopsided else ("Worth",)
        headers = (*names, *measures, f"{self._setup.titles[0]} then wins", "")
        return Table(
            f"{title}. Worth is in points of that side's win rate, and * marks a clear one",
            headers,
            rows,
            range(2, len(headers) - 1),
        )

    def _misused(self) -> list[Block]:
        things = dict[int, list[str]]()
        for each in (*self._mechanics, *reversed(self._cards)):
            if each.is_telling and each.points and each.points.high < 0 and each.handicap.way != Way.SWAP:
                things.setdefault(each.handicap.side, []).append(f"without {_thing_words(each.handicap)}")
        cases = [f"{self._setup.titles[side]} wins more often {some_of(each)}." for side, each in things.items()]
        words = (
            "Unless that is meant as a drawback, the bot probably uses it at the wrong time, "
            "and a person may get more from it."
        )
        return [Paragraph(" ".join([*cases, words]))] if cases else []

    def _unswapped(self) -> list[Block]:
        swapped = {
            (each.handicap.side, each.handicap.card.id)
            for each in self._cards
            if each.handicap.card and each.handicap.stand_in
        }
        numbers = [column.name for column in self._setup.game.columns if column.step]
        names = {
            card.name: None
            for side, lineup in enumerate(self._setup.lineups)
            for card in lineup.cards
            if side in self._sides
            and (side, card.id) not in swapped
            and any(card[name] is not None for name in numbers)
        }
        words = (
            f"No legal stand-in was found for {some_of(list(names), _NAMED)}. To weigh the numbers there, use sweep."
        )
        return [Note(words)] if names else []

    def _chart(self, kind: str) -> charts.Chart:
        shown = [each for each in (*self._cards[:_CARDS_PLOTTED], *self._mechanics) if each.is_telling]
        if kind == "lengths" or not shown:
            lengths = self._course.chart()
            return lengths if kind == "lengths" else replace(lengths, title=f"{self.sentence()} {lengths.title}")
        marks = [
            replace(
                charts.change_mark(self._label(each), each.points),
                side=each.handicap.side if each.points and each.points.is_clear else None,
            )
            for each in sorted(shown, key=self._rank, reverse=True)
        ]
        keys = [f"Clear, and {title}'s" for title in self._setup.titles]
        return charts.Changes(self.sentence(), "The win rate that its own side loses without it", marks, keys)

    def _label(self, worth: Worth) -> str:
        each = worth.handicap
        if each.card is None:
            return f"{self._setup.titles[each.side]}: {each.subject}"
        return f"{each.subject}, over {each.stand_in}" if each.stand_in else f"{each.subject}'s effect"

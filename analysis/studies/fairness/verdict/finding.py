"""A verdict in words, figures and a plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.wording import counted, fair_band, interval_of, joined, rate_of, round_percent
from analysis.execution.context import RunContext
from analysis.experiments.whole_game.best_lists import BestLists
from analysis.findings.basis import basis_table, plays_at_random, random_play_warning
from analysis.findings.figures import Figures, ruling_cell, ruling_dict, ruling_words
from analysis.findings.finding import Finding, Headline
from analysis.findings.match_charts import match_chart, match_plots
from analysis.findings.whole_game import bounds_dict
from analysis.stats.balance import STALLING_SHARE, Balance, Criteria, Doubt, Ruling, against_the_band
from analysis.studies.fairness.verdict.best_lists_words import list_drawings, list_rows, mix_words, search_caveat

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Judgement:
    reading: str
    figures: Figures
    criteria: Criteria
    balance: Balance
    favoured: int | None

    @property
    def is_precise(self) -> bool:
        return self.criteria.shortfall(self.figures.tally) <= 1

    @property
    def doubt(self) -> Doubt | None:
        return self.criteria.doubt(self.figures.tally)

    def first_move_words(self) -> str:
        """Empty unless the first move clearly gives more, or less, than a fair share of the wins."""
        share = self.figures.first_mover_share()
        varies = all(self.figures.tally.decided(first=side) for side in range(2))
        if not varies or against_the_band(share, self.criteria.tolerance).balance != Balance.OVERPOWERED:
            return ""
        return f"whoever moves first wins {rate_of(share)} ({interval_of(share)})"

    def timeout_words(self) -> str:
        tally = self.figures.tally
        share = self.figures.estimator(tally.timeouts, tally.games, self.figures.confidence)
        return f"{rate_of(share)} of {counted(tally.games, 'game')} time out ({interval_of(share)})"

    def in_short(self) -> str:
        rate = f"{self.figures.setup.titles[0]} wins {self.figures.leader_words(0)}"
        return f"Under {self.reading or 'these rules'}, {self.words()}: {rate}."

    def to_dict(self) -> dict[str, Any]:
        return ruling_dict(self.figures.setup, Ruling(self.balance, self.favoured))

    def row_of_its_policy(self) -> dict[str, Any]:
        return self.figures.row(self.figures.setup.policies[0]) | self.to_dict()

    def contradicts(self, other: "Judgement") -> bool:
        """One that is too close to call contradicts only a side's being overpowered, and only if that side trails."""
        if Balance.UNDECIDED not in (self.balance, other.balance):
            return self.to_dict() != other.to_dict()
        sure, unsure = (other, self) if self.balance == Balance.UNDECIDED else (self, other)
        share = None if sure.favoured is None else unsure.figures.win_share(sure.favoured)
        return share is not None and share.high < 0.5

    @property
    def meaning(self) -> str:
        """Of its reading of the victory rule."""
        return next(
            (each.readings[self.reading] for each in self.figures.setup.game.options if self.reading in each.readings),
            "",
        )

    def words(self) -> str:
        return ruling_words(self.figures.setup, Ruling(self.balance, self.favoured))


class VerdictFinding(Finding):
    def __init__(
        self,
        main: Judgement,
        others: Sequence[Judgement],
        best: BestLists | None,
        check: Judgement | None,
        experts: Judgement | None,
        must_be_balanced: bool,
        context: RunContext,
    ) -> None:
        self._main, self._others, self._best, self._check = main, others, best, check
        self._experts = experts
        self._all, self._must_be_balanced, self._context = [main, *others], must_be_balanced, context

    @property
    def is_no(self) -> bool:
        return self._must_be_balanced and self._main.balance != Balance.BALANCED

    @property
    def plots(self) -> tuple[str, ...]:
        return match_plots(self._main.figures.setup.game, is_one_match=self._best is None)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a victory reading, with the first side's win rate."""
        import pandas as pd

        return pd.DataFrame(self._rows()).astype(dict.fromkeys(("win_rate", "low", "high"), float))

    def to_dict(self) -> dict[str, Any]:
        main = self._main
        return {
            **main.to_dict(),
            "finding": self.sentence(),
            "played_at_random": plays_at_random(main.figures.setup),
            "undecided_because": main.doubt and main.doubt.value,
            "first_move_is_unfair": bool(main.first_move_words()),
            **main.figures.to_dict(),
            "tolerance": main.criteria.tolerance,
            "precision": main.criteria.precision,
            "precision_reached": main.is_precise,
            "readings": self._rows() if self._others else [],
            "readings_disagree": self._disagreeing(),
            **({"best_lists": list_rows(self._best), "search_games": self._best.games} if self._best else {}),
            **(bounds_dict(self._best) if self._best else {}),
            **({"stronger": self._check.row_of_its_policy()} if self._check else {}),
            "expert": self._experts and self._experts.row_of_its_policy(),
            "expert_disagrees": self._experts and self._experts.contradicts(main),
        }

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._rows()[0])

    def document(self) -> Document:
        figures = self._main.figures
        blocks = [Lead(self.sentence()), *random_play_warning(figures.setup)]
        blocks += [Lead(each) for each in (self._expert_words(), self._warning()) if each]
        blocks += [*([search_caveat(self._best)] if self._best else []), *self._check_words(), *figures.blocks()]
        if self._others:
            blocks.append(self._readings_table())
        blocks += list_drawings(self._best) if self._best else []
        facts = ("Stopped", self._stop_words()), ("Not tested", self._untested())
        return [*blocks, basis_table(figures.setup, *facts, lists=mix_words(self._best) if self._best else "")]

    def _expert_words(self) -> str:
        if (experts := self._experts) is None:
            return ""
        figures, tally = experts.figures, experts.figures.tally
        leader = int(tally.wins(1) > tally.wins(0))
        rate = f"{figures.setup.titles[leader]} wins {figures.leader_words(leader)}{figures.draw_words()}"
        facts = experts.timeout_words() if experts.balance == Balance.STALLS else rate
        if experts.to_dict() == self._main.to_dict():
            return f"The verdict is the same between expert bots: {facts}."
        opening = "Skill changes the verdict" if experts.contradicts(self._main) else "Skill may change the verdict"
        return f"{opening}. Between expert bots, {experts.words()}: {facts}."

    def _when(self) -> str:
        """Who plays what."""
        setup = self._main.figures.setup
        first, second = (f"the {name} bot" for name in setup.policies)
        lists = () if self._best or not setup.game.default_lists else [each.source.name for each in setup.lineups]
        if plays_at_random(setup) and first == second:
            return f"when {' against '.join(lists) or 'it'} is played at random"
        if first == second:
            return f"when {first} plays {' against '.join(lists) or 'both sides'}"
        parts = lists or setup.titles
        return f"when {first} plays {parts[0]} and {second} plays {parts[1]}"

    def _check_words(self) -> list[Block]:
        if self._check is None:
            return []
        figures = self._check.figures
        rate = f"{figures.setup.titles[0]} wins {figures.leader_words(0)}"
        return [
            Paragraph(f"With {figures.setup.policies[0]} on both sides of those lists, {self._check.words()}: {rate}.")
        ]

    def _rows(self) -> list[dict[str, Any]]:
        name = self._main.figures.setup.game.name
        return [
            {**each.figures.row(each.reading or name), **each.to_dict(), "in_force": each is self._main}
            for each in self._all
        ]

    def sentence(self) -> str:
        sentence = self._main_sentence()
        if self._best is None:
            return sentence
        is_name = sentence.startswith(self._main.figures.setup.titles)
        return (
            f"With the best {self._best.setup.game.list_word}s found, "
            f"{sentence if is_name else sentence[0].lower() + sentence[1:]}"
        )

    def _main_sentence(self) -> str:
        main, figures = self._main, self._main.figures
        tally, titles, when = figures.tally, figures.setup.titles, self._when()
        if main.balance == Balance.STALLS:
            if not tally.decided():
                return f"The game stalls {when}: no side won any of {counted(tally.games, 'game')}."
            return f"The game stalls {when}: {main.timeout_words()}."
        leader = int(tally.wins(1) > tally.wins(0))
        band, first_move = fair_band(main.criteria.tolerance), main.first_move_words()
        rate = f"wins {figures.leader_words(leader)}, where {band} would be fair{figures.draw_words()}"
        if main.balance == Balance.BALANCED and first_move:
            return f"The sides are balanced {when}, but the first move is not: {first_move}. {titles[leader]} {rate}."
        also = f" The first move is not fair: {first_move}." if first_move else ""
        if main.balance == Balance.OVERPOWERED:
            return f"{titles[leader]} is overpowered {when}: it {rate}.{also}"
        if main.balance == Balance.BALANCED:
            return f"The game is balanced {when}: {titles[leader]} {rate}."
        if main.doubt == Doubt.MAY_STALL:
            return (
                f"It is too close to call whether the game stalls {when}: {main.timeout_words()}, and over "
                f"{round_percent(STALLING_SHARE)} is stalling. {titles[leader]} {rate}.{also}"
            )
        tail = f"; its {counted(tally.timeouts, 'timeout')} could tip it" if main.doubt == Doubt.TIMEOUTS else ""
        return f"It is too close to call {when}: {titles[leader]} {rate}{tail}.{also}"

    def _differing(self) -> list[Judgement]:
        return [each for each in self._others if each.to_dict() != self._main.to_dict()]

    def _disagreeing(self) -> bool:
        """A reading that is too close to call contradicts no other."""
        return len({(each.balance, each.favoured) for each in self._all if each.balance != Balance.UNDECIDED}) > 1

    def _warning(self) -> str:
        readings: dict[str, list[str]] = {}
        for each in self._differing():
            readings.setdefault(each.words(), []).append(f"{each.reading} ({each.meaning})")
        if not readings:
            return ""
        opening = "The victory readings disagree" if self._disagreeing() else "Not every victory reading says the same"
        cases = "; ".join(f"under {joined(names)} {words}" for words, names in readings.items())
        return f"{opening}. That verdict is for {self._main.reading} ({self._main.meaning}); {cases}."

    def _reading_name(self, each: Judgement) -> str:
        return f"{each.reading}{' (in force)' if each is self._main else ''}: {each.meaning}"

    def _readings_table(self) -> Table:
        rows = []
        for each in self._all:
            share, tally = each.figures.win_share(0), each.figures.tally
            counts = (f"{count:,}" for count in (tally.games, tally.draws, tally.timeouts))
            verdict = ruling_cell(each.figures.setup, Ruling(each.balance, each.favoured))
            rows.append((self._reading_name(each), verdict, rate_of(share), interval_of(share), *counts))
        headers = (
            "Reading",
            "Verdict",
            f"{self._main.figures.setup.titles[0]} wins",
            "Interval",
            "Games",
            "Draws",
            "Timeouts",
        )
        return Table("Under each reading of the victory rule", headers, rows, numeric=range(2, len(headers)))

    def _stop_words(self) -> str:
        main = self._main
        precision = f"{100 * main.criteria.precision:.10g} points"
        if not main.is_precise:
            return f"at the limit of --games, before the win rate was known to within {precision}"
        if main.balance == Balance.STALLS:
            return "once it was clear how often the game stalls"
        finer = "; a finer --precision may settle it" if main.doubt not in (None, Doubt.TIMEOUTS) else ""
        return f"once the win rate was known to within {precision}{finer}"

    def _untested(self) -> str:
        setup = self._main.figures.setup
        rules = "rule options besides the victory reading" if self._others else "rule options"
        if self._best:
            return (
                f"other card values, and the {setup.game.list_word}s that would be best under other rules or policies"
            )
        lists = [f"{setup.game.list_word}s"] if setup.game.default_lists else []
        return f"other {joined([*lists, *(['card values'] if setup.lineups else []), 'policies', rules])}"

    def _chart(self, kind: str) -> charts.Chart:
        if kind != "win-rates":
            return match_chart(kind, self._main.figures, self._context)
        figures, titles = self._main.figures, self._main.figures.setup.titles
        axis = "Share of decided games won"
        marks = [charts.rate_mark(title, figures.win_share(side), side) for side, title in enumerate(titles)]
        if self._others:
            axis += f" by {titles[0]}. Each victory reading has a row"
            marks = [
                charts.rate_mark(self._reading_name(each), each.figures.win_share(0), 0, each.balance == Balance.STALLS)
                for each in self._all
            ]
        if experts := self._experts:
            label = "between experts" if self._others else f"{titles[0]}, between experts"
            stalls = experts.balance == Balance.STALLS
            marks.insert(
                1 if self._others else len(marks), charts.rate_mark(label, experts.figures.win_share(0), 0, stalls)
            )
        return charts.Rates(self.sentence(), axis, marks, self._main.criteria.tolerance)

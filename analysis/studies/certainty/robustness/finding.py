"""How sure a verdict is, in words, figures and a plot."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Note, Table
from analysis.display.wording import change_cell, counted, fair_band, joined, percent, some_of
from analysis.experiments.trials import Comparison
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.comparisons import lopsided_warning
from analysis.findings.figures import as_it_stands, ruling_cell, ruling_dict, ruling_words
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance, Ruling
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.rows import difference_dict, outcome_row
from analysis.studies.certainty.robustness.swings import MOST_SHOWN, Swing
from analysis.studies.certainty.robustness.unknowns import Unknowns
from analysis.studies.certainty.robustness.worlds import Worlds

if TYPE_CHECKING:
    import pandas as pd

_FIRST_TO_SETTLE = 3
_MANY_CLOSE = 0.1


class RobustnessFinding(Finding):
    kinds = ("unknowns",)

    def __init__(
        self,
        setup: Setup,
        tolerance: float,
        found: Unknowns,
        baseline: Comparison,
        swings: Sequence[Swing],
        worlds: Worlds,
    ) -> None:
        self._setup, self._tolerance, self._unknowns, self._baseline = setup, tolerance, found, baseline
        self._worlds, self._played_worlds, self._verdict = worlds, worlds.played, worlds.verdict

        def rank(swing: Swing) -> tuple[float, ...]:
            share = self._worlds.variance_shares.get(swing.unknown)
            return share.value if share else -1, swing.games, *swing.size

        self._swings = sorted(swings, key=rank, reverse=True)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row an unknown, with the first side's win rate at the setting that moves it furthest."""
        import pandas as pd

        rows = self.to_dict()["rows"] or dict.fromkeys(self._baseline.row(), ())
        return pd.DataFrame(rows).drop(columns="settings", errors="ignore")

    @cached_property
    def worlds(self) -> "pd.DataFrame":
        """A row a world, with a column for each unknown. A card's or a class's is a shift, unless `vary` set it."""
        import pandas as pd

        return pd.DataFrame(
            outcome_row(f"world {number}", played.outcomes, CONFIDENCE)
            | ruling_dict(self._setup, verdict)
            | {unknown.name: value for unknown, value in played.world.items()}
            for number, (played, verdict) in enumerate(zip(self._played_worlds, self._worlds.leanings, strict=True))
        )

    def frames(self) -> dict[str, "pd.DataFrame"]:
        return {"frame": self.frame, "worlds": self.worlds}

    def to_dict(self) -> dict[str, Any]:
        holds = self._worlds.holds
        return {
            **basis_dict(self._setup),
            "finding": self.sentence(),
            **ruling_dict(self._setup, self._baseline.ruling(self._tolerance)),
            "leans_to": ruling_dict(self._setup, self._verdict),
            "tolerance": self._tolerance,
            "baseline": self._baseline.row(),
            "worlds": len(self._played_worlds),
            "holds": holds and holds.rate,
            "holds_low": holds and holds.low,
            "holds_high": holds and holds.high,
            "close_worlds": self._worlds.close,
            "verdicts": [{**ruling_dict(self._setup, each), "worlds": count} for each, count in self._worlds.counts()],
            "not_varied": self._unknowns.supplied,
            "rows": [self._row(swing) for swing in self._swings],
        }

    def _row(self, swing: Swing) -> dict[str, Any]:
        settled, share = self._worlds.holds_if_right(swing.unknown), self._worlds.variance_shares.get(swing.unknown)
        return {
            **swing.furthest().row(),
            "name": swing.unknown.name,
            "kind": swing.unknown.kind,
            "setting": swing.furthest().name,
            "span": swing.span,
            "changes_verdict": bool(self._other_verdicts(swing)),
            **difference_dict("variance_share", share),
            "holds_if_right": settled and settled.rate,
            "holds_if_right_low": settled and settled.low,
            "holds_if_right_high": settled and settled.high,
            "holds_if_right_is_clear": self._worlds.matters_if_right(swing.unknown),
            "settings": [each.row() | ruling_dict(self._setup, each.ruling(self._tolerance)) for each in swing.trials],
        }

    def _other_verdicts(self, swing: Swing) -> list[Ruling]:
        verdicts = dict.fromkeys(each.ruling(self._tolerance) for each in swing.trials)
        return [each for each in verdicts if each not in (self._verdict, Ruling(Balance.UNDECIDED))]

    def sentence(self) -> str:
        holds, verdict = self._worlds.holds, f"The verdict that {ruling_words(self._setup, self._verdict)}"
        if self._baseline.ruling(self._tolerance) != self._verdict:
            verdict = (
                f"The match itself is too close to call. Its leaning, that {ruling_words(self._setup, self._verdict)},"
            )
        if holds is None:
            return f"{verdict} was tried in no other world, since nothing is left to vary. Name an unknown with --vary."
        advice = self._advice()
        worlds = counted(holds.trials, "plausible world")
        if self._worlds.close > _MANY_CLOSE * holds.trials:
            advice = f"{self._worlds.close:,} of them are too close to judge, so raise --games. {advice}"
        return (
            f"{verdict} holds in {percent(holds.rate, 0)} of {worlds} ({percent(holds.low, 0)} to "
            f"{percent(holds.high, 0)}). {advice}"
        )

    def _advice(self) -> str:
        shares = self._worlds.variance_shares
        if movers := [swing.unknown.name for swing in self._swings if swing.unknown in shares][:_FIRST_TO_SETTLE]:
            return f"It depends most on {joined(movers)}, so check {'that' if len(movers) == 1 else 'those'} first."
        if movers := [swing.unknown.name for swing in self._swings if swing.is_clear][:_FIRST_TO_SETTLE]:
            return (
                "These worlds do not show which unknown matters most. "
                f"Changed alone, {joined(movers)} {'moves' if len(movers) == 1 else 'move'} the win rate furthest."
            )
        return "No unknown clearly moves the win rate by itself."

    def headline(self) -> Headline:
        return Headline.of(
            self.sentence(), self._baseline.row() | ruling_dict(self._setup, self._baseline.ruling(self._tolerance))
        )

    def document(self) -> Document:
        share = self._baseline.share
        blocks: list[Block] = [Lead(self.sentence())]
        if share:
            blocks.append(as_it_stands(self._setup, share))
        if self._played_worlds:
            blocks += [self._worlds_table(), *self._variance_blocks(), *lopsided_warning(share), *self._swing_blocks()]
        return [*blocks, basis_table(self._setup, *self._facts())]

    def _worlds_table(self) -> Table:
        rows = [
            (ruling_cell(self._setup, each), f"{count:,}", percent(count / len(self._played_worlds)))
            for each, count in self._worlds.counts()
        ]
        return Table("With everything varied at once", ("Verdict", "Worlds", "Share"), rows, (1, 2))

    def _swing_blocks(self) -> list[Block]:
        rows = [
            (
                swing.furthest().name,
                change_cell(swing.furthest().difference),
                f"{percent(min(rates), 0)} to {percent(max(rates), 0)}" if (rates := swing.rates()) else "-",
                ", ".join(ruling_cell(self._setup, each) for each in self._other_verdicts(swing)),
            )
            for swing in self._swings[:MOST_SHOWN]
        ]
        title = f"How each unknown alone moves {self._setup.titles[0]}'s win rate. * marks a clear change"
        headers, notes = ("Biggest change", "Points", "Over all its settings", "Verdict can become"), []
        if rest := len(self._swings) - len(rows):
            fewer = ", and most got fewer games" if self._swings[-1].games < self._swings[0].games else ""
            notes.append(f"{counted(rest, 'more unknown')} mattered less{fewer}: add '--out unknowns.csv' for all.")
        if stalling := [each.name for swing in self._swings for each in swing.trials if not each.tells]:
            notes.append(f"The game stalls with {some_of(stalling)}, which the ranges leave out.")
        notes += filter(None, map(self._meaning_of, (setting for setting, *_ in rows)))
        return [Table(title, headers, rows, (1, 2)), *([Note(" ".join(notes))] if notes else [])]

    def _meaning_of(self, setting: str) -> str:
        name, _, value = setting.partition("=")
        options = (each for each in self._setup.game.options if each.name == name)
        meanings = (each.meaning_of(one) for each in options for one in each.plausible if str(one) == value)
        return f"{setting}: {meaning}." if (meaning := next(meanings, "")) else ""

    def _variance_blocks(self) -> list[Block]:
        rows, worlds = [], self._worlds
        for unknown in (swing.unknown for swing in self._swings if swing.unknown in worlds.variance_shares):
            share, settled = worlds.variance_shares[unknown], worlds.holds_if_right(unknown)
            mark = " *" if settled and worlds.matters_if_right(unknown) else "  "
            if_right = _with_interval(settled.rate, settled.low, settled.high) + mark if settled else ""
            rows.append((unknown.name, _with_interval(share.value, share.low, share.high), if_right))
        note = (
            "The share is how much of the difference between the worlds' win rates is due to that unknown. "
            '"Holds if right" is how often the verdict holds in the worlds where our guess at it is right. '
            "A * marks one that clearly differs from the other worlds."
        )
        headers = ("Unknown", "Share", "Holds if right")
        return [Table("What makes the worlds differ", headers, rows, (1, 2)), Note(note)] if rows else []

    def _facts(self) -> list[tuple[str, str]]:
        found, facts = self._unknowns, []
        if self._played_worlds:
            stops = self._worlds.looks.stops
            games = f"{stops[0]:,} to {stops[-1]:,} games, as it needs," if stops[1:] else counted(stops[0], "game")
            words = (
                f"Each draws all {counted(len(found.varied), 'unknown')} evenly from their ranges, "
                "which are our guesses unless you gave them. "
                f"It is judged by {games} against {fair_band(self._tolerance)}."
            )
            if close := self._worlds.close:
                words += (
                    f" In {counted(close, 'world')} the games could not tell for sure whether the verdict holds. The "
                    "table counts each of them under its likeliest verdict, and the interval allows for that doubt."
                )
            facts.append(("Worlds", words))
        if found.supplied:
            words = f"the {counted(len(found.supplied), 'value')} that you supplied: {some_of(found.supplied)}."
            if found.as_shipped:
                words += (
                    f" A value in your table counts as supplied, though {found.as_shipped:,} are still our guesses."
                )
            facts.append(("Not varied", f"{words} --supplied varies them too"))
        if found.illegal:
            facts.append(
                ("Left out", f"{joined(found.illegal)}, under which the {self._setup.game.list_word}s are illegal")
            )
        fixed = [f"{column.name}s" for column in self._setup.game.columns if column.assumed and not column.step]
        lists = [f"{self._setup.game.list_word}s"] if self._setup.game.default_lists else []
        return [*facts, ("Not tested", f"other {joined([*fixed, *lists, 'policies'])}")]

    def _chart(self, kind: str) -> charts.Chart:
        rows = [charts.Series(swing.unknown.name, 0, swing.rates()) for swing in self._swings[:MOST_SHOWN]]
        present = self._swings[0].baseline.share if self._swings else self._baseline.share
        axis = f"Win rate of {self._setup.titles[0]}, over each unknown's range"
        rate = present.rate if present else None
        return charts.Swings(self.sentence(), axis, rows, rate, self._tolerance, self._setup.titles)


def _with_interval(value: float, low: float, high: float) -> str:
    return f"{percent(value, 0)} ({percent(low, 0)} to {percent(high, 0)})"

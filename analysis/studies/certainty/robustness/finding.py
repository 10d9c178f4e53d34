"""How sure a verdict is, in words, figures and a plot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Note, Table
from analysis.display.wording import change_cell, counted, fair_band, joined, percent, some_of
from analysis.experiments.trials import Comparison, is_lopsided, share_of
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.comparisons import lopsided_warning
from analysis.findings.figures import as_it_stands, ruling_cell, ruling_dict, ruling_words
from analysis.findings.finding import Finding, Headline
from analysis.specs.setup import Setup
from analysis.stats.balance import Balance, Ruling, leaning, ruling
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.rows import outcome_row
from analysis.studies.certainty.robustness.unknowns import Unknown, Unknowns, World

if TYPE_CHECKING:
    import pandas as pd

_MOST_SHOWN = 15
_FIRST_TO_SETTLE = 3
_MANY_CLOSE = 0.1


@dataclass(frozen=True)
class PlayedWorld:
    world: World
    outcomes: NDArray[Any]


@dataclass(frozen=True)
class Swing:
    """One unknown, changed alone."""

    unknown: Unknown
    baseline: Comparison
    trials: list[Comparison]

    def telling(self) -> list[Comparison]:
        return [each for each in self.trials if each.tells]

    def rates(self) -> list[float]:
        return [each.share.rate for each in (self.baseline, *self.telling()) if each.share]

    @property
    def span(self) -> float:
        return max(self.rates(), default=0) - min(self.rates(), default=0)

    @property
    def margin_span(self) -> float:
        margins = [each.pairs.mean_margin for each in (self.baseline, *self.telling())]
        return max(margins) - min(margins)

    @property
    def is_clear(self) -> bool:
        return any(each.difference and each.difference.is_clear for each in self.telling())

    def furthest(self) -> Comparison:
        return max(self.telling() or self.trials, key=lambda each: abs(each.difference.value) if each.difference else 0)


class RobustnessFinding(Finding):
    kinds = ("unknowns",)

    def __init__(
        self,
        setup: Setup,
        tolerance: float,
        found: Unknowns,
        baseline: Comparison,
        swings: Sequence[Swing],
        played_worlds: Sequence[PlayedWorld],
    ) -> None:
        self._setup, self._tolerance, self._unknowns, self._baseline = setup, tolerance, found, baseline
        self._played_worlds, self._verdict = played_worlds, leaning(baseline.pairs.variant, tolerance)
        self._leanings = [leaning(played.outcomes, tolerance) for played in played_worlds]
        by_margin = baseline.share is None or is_lopsided(baseline.share)
        self._swings = sorted(
            swings, key=lambda each: (-each.span if each.is_clear or not by_margin else 0, -each.margin_span)
        )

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
            for number, (played, verdict) in enumerate(zip(self._played_worlds, self._leanings, strict=True))
        )

    def frames(self) -> dict[str, "pd.DataFrame"]:
        return {"frame": self.frame, "worlds": self.worlds}

    def to_dict(self) -> dict[str, Any]:
        holds = self._holds_at_all()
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
            "close_worlds": self._close_worlds(),
            "verdicts": [{**ruling_dict(self._setup, each), "worlds": count} for each, count in self._counts()],
            "not_varied": self._unknowns.supplied,
            "rows": [self._row(swing) for swing in self._swings],
        }

    def _row(self, swing: Swing) -> dict[str, Any]:
        settled = self._holds(swing.unknown)
        return {
            **swing.furthest().row(),
            "name": swing.unknown.name,
            "kind": swing.unknown.kind,
            "setting": swing.furthest().name,
            "span": swing.span,
            "changes_verdict": bool(self._other_verdicts(swing)),
            "holds_if_right": settled and settled.rate,
            "settings": [each.row() | ruling_dict(self._setup, each.ruling(self._tolerance)) for each in swing.trials],
        }

    def _counts(self) -> list[tuple[Ruling, int]]:
        return Counter(self._leanings).most_common()

    def _holds(self, right: Unknown | None = None) -> Share | None:
        """Over all the worlds, or over those in which one unknown is as we have it."""
        held = [
            verdict == self._verdict
            for played, verdict in zip(self._played_worlds, self._leanings, strict=True)
            if right is None or played.world[right] == right.present
        ]
        return None if right and right.is_range else wilson(sum(held), len(held), CONFIDENCE)

    def _holds_at_all(self) -> Share | None:
        """Its interval also allows for each world whose own games could not tell."""
        if (share := self._holds()) is None:
            return None
        sure = sum(ruling(each.outcomes, self._tolerance, CONFIDENCE) == self._verdict for each in self._played_worlds)
        least, most = (
            wilson(count, share.trials, CONFIDENCE) or share for count in (sure, sure + self._close_worlds())
        )
        return replace(share, low=min(least.low, share.low), high=max(most.high, share.high))

    def _is_close(self, played: PlayedWorld) -> bool:
        """Its games neither show the verdict nor rule it out."""
        share = share_of(played.outcomes)
        if share is None or ruling(played.outcomes, self._tolerance, CONFIDENCE).balance != Balance.UNDECIDED:
            return False
        if self._verdict.favoured is None:
            return self._verdict.balance == Balance.BALANCED
        return (share.high, 1 - share.low)[self._verdict.favoured] > 0.5 + self._tolerance

    def _close_worlds(self) -> int:
        return sum(map(self._is_close, self._played_worlds))

    def _other_verdicts(self, swing: Swing) -> list[Ruling]:
        verdicts = dict.fromkeys(each.ruling(self._tolerance) for each in swing.trials)
        return [each for each in verdicts if each not in (self._verdict, Ruling(Balance.UNDECIDED))]

    def sentence(self) -> str:
        holds, verdict = self._holds_at_all(), f"The verdict that {ruling_words(self._setup, self._verdict)}"
        if self._baseline.ruling(self._tolerance) != self._verdict:
            verdict = (
                f"The match itself is too close to call. Its leaning, that {ruling_words(self._setup, self._verdict)},"
            )
        if holds is None:
            return f"{verdict} was tried in no other world, since nothing is left to vary. Name an unknown with --vary."
        movers = [swing.unknown.name for swing in self._swings if swing.is_clear][:_FIRST_TO_SETTLE]
        advice = "No unknown clearly moves the win rate by itself."
        if movers:
            advice = f"It depends most on {joined(movers)}, so check {'that' if len(movers) == 1 else 'those'} first."
        worlds = counted(holds.trials, "plausible world")
        if self._close_worlds() > _MANY_CLOSE * holds.trials:
            advice = f"{self._close_worlds():,} of them are too close to judge, so raise --games. {advice}"
        return (
            f"{verdict} holds in {percent(holds.rate, 0)} of {worlds} ({percent(holds.low, 0)} to "
            f"{percent(holds.high, 0)}). {advice}"
        )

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
            blocks += [self._worlds_table(), *lopsided_warning(share), *self._swing_blocks()]
        return [*blocks, basis_table(self._setup, *self._facts())]

    def _worlds_table(self) -> Table:
        rows = [
            (ruling_cell(self._setup, each), f"{count:,}", percent(count / len(self._played_worlds)))
            for each, count in self._counts()
        ]
        return Table("With everything varied at once", ("Verdict", "Worlds", "Share"), rows, (1, 2))

    def _swing_blocks(self) -> list[Block]:
        rows = []
        for swing in self._swings[:_MOST_SHOWN]:
            furthest, rates, settled = swing.furthest(), swing.rates(), self._holds(swing.unknown)
            rows.append(
                (
                    furthest.name,
                    change_cell(furthest.difference),
                    f"{percent(min(rates), 0)} to {percent(max(rates), 0)}" if rates else "-",
                    percent(settled.rate, 0) if settled else "",
                    ", ".join(ruling_cell(self._setup, each) for each in self._other_verdicts(swing)),
                )
            )
        title = f"How each unknown alone moves {self._setup.titles[0]}'s win rate. * marks a clear change"
        headers = ("Biggest change", "Points", "Win rates", "Holds if right", "Verdict can become")
        notes = [
            '"Holds if right" says how often the verdict holds in the worlds where our guess at that unknown is right.'
        ]
        if rest := len(self._swings) - len(rows):
            notes.append(f"{counted(rest, 'more unknown')} moved it less: add '--out unknowns.csv' for all.")
        if stalling := [each.name for swing in self._swings for each in swing.trials if not each.tells]:
            notes.append(f"The game stalls with {some_of(stalling)}, which the ranges leave out.")
        return [Table(title, headers, rows, (1, 2, 3)), Note(" ".join(notes))]

    def _facts(self) -> list[tuple[str, str]]:
        found, facts = self._unknowns, []
        if self._played_worlds:
            games = counted(int(self._played_worlds[0].outcomes.sum()), "game")
            words = (
                f"Each draws all {counted(len(found.varied), 'unknown')} evenly from their ranges, "
                "which are our guesses. "
                f"It is judged by {games} against {fair_band(self._tolerance)}; "
                f"{self._close_worlds():,} of them are too near an edge of that band to be sure of."
            )
            facts.append(("Worlds", words))
        if found.supplied:
            same = f" ({found.as_shipped:,} of them just as we assumed)" if found.as_shipped else ""
            facts.append(
                ("Not varied", f"what you supplied{same}: {some_of(found.supplied)}. --supplied varies them too")
            )
        if found.illegal:
            facts.append(
                ("Left out", f"{joined(found.illegal)}, under which the {self._setup.game.list_word}s are illegal")
            )
        fixed = [f"{column.name}s" for column in self._setup.game.columns if column.assumed and not column.step]
        lists = [f"{self._setup.game.list_word}s"] if self._setup.lineups else []
        return [*facts, ("Not tested", f"other {joined([*fixed, *lists, 'policies'])}")]

    def _chart(self, kind: str) -> charts.Chart:
        rows = [charts.Series(swing.unknown.name, 0, swing.rates()) for swing in self._swings[:_MOST_SHOWN]]
        present = self._swings[0].baseline.share if self._swings else self._baseline.share
        axis = f"Win rate of {self._setup.titles[0]}, over each unknown's range"
        rate = present.rate if present else None
        return charts.Swings(self.sentence(), axis, rows, rate, self._tolerance, self._setup.titles)

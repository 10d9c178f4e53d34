"""Is a side overpowered?"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display.document import Block, Document, Lead, Table
from analysis.display.progress import Progress
from analysis.display.wording import counted, interval_of, joined, percent, rate_of, round_percent
from analysis.files.card_tables import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.balance import Balance, Standard, checkpoints
from analysis.stats.intervals import anytime
from analysis.stats.tally import Tally
from analysis.studies.basis import basis_table
from analysis.studies.figures import Figures
from analysis.studies.result import Result
from analysis.studies.running import Machine
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, Setup, prepare, whole_option
from simcore.errors import InputError
from simcore.registry import GameSource

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_OTHER_READINGS_PRECISION = 0.02
_BALANCE_WORDS = {
    Balance.BALANCED: "the game is balanced",
    Balance.STALLS: "the game stalls",
    Balance.UNDECIDED: "it is too close to call",
}


def verdict(
    game: GameSource,
    lists: ListSources = None,
    *,
    tolerance: float = 0.05,
    confidence: float = 0.95,
    precision: float = 0.005,
    games: Number = 10_000_000,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "VerdictResult":
    """Plays until the win rate is known to within `precision`, or for `games` at most, and judges it.

    A side is overpowered if its whole interval lies outside 0.5 ± `tolerance`. The other options are those
    of the command line. The result's `frame` has a row for each victory reading, the one in force first.
    """
    setup = prepare(game, lists, seed, policy, rule, cards, set)
    standard = Standard(
        _fraction("tolerance", tolerance, 0.5),
        _fraction("confidence", confidence, 1),
        _fraction("precision", precision, 0.5),
    )
    most_games, machine = whole_option("games", games, 1, MOST_GAMES), Machine.checked(threads, progress)
    path = VerdictResult.destination(out, setup.files)
    coarse = replace(standard, precision=max(standard.precision, _OTHER_READINGS_PRECISION))

    main, *others = (
        _judge(reading, variant, standard if variant is setup else coarse, most_games, machine)
        for reading, variant in _readings(setup)
    )
    return VerdictResult(main, others).written_to(path)


def _readings(setup: Setup) -> list[tuple[str, Setup]]:
    """The match under each reading of the victory rule, the one in force first."""
    for option in setup.game.options:
        if option.readings:
            in_force = setup.rules[option.name]
            others = [(name, setup.with_rule(option.name, name)) for name in option.readings if name != in_force]
            return [(in_force, setup), *others]
    return [("", setup)]


def _fraction(name: str, value: float, above: float) -> float:
    if isinstance(value, str) or not 0 < value < above:
        raise InputError(f"--{name}: {value} must be a fraction above 0 and below {above}. Write 5% as 0.05")
    return float(value)


@dataclass(frozen=True)
class Judgement:
    reading: str
    figures: Figures
    standard: Standard
    balance: Balance
    favoured: int | None

    @property
    def is_precise(self) -> bool:
        return self.standard.shortfall(self.figures.tally) <= 1

    def to_dict(self) -> dict[str, Any]:
        favoured = None if self.favoured is None else self.figures.setup.sides[self.favoured]
        return {"verdict": self.balance.value, "favoured": favoured}

    def words(self) -> str:
        if self.favoured is not None:
            return f"{self.figures.setup.titles[self.favoured]} is overpowered"
        return _BALANCE_WORDS[self.balance]


def _judge(reading: str, setup: Setup, standard: Standard, most_games: int, machine: Machine) -> Judgement:
    match, tally = machine.match(setup), Tally()
    stops = checkpoints(most_games)
    next_stop = expected = next(stops)
    chunks = machine.tallied(match, checkpoints(most_games), tally)
    with Progress(f"Playing {reading}".strip(), machine.progress) as progress, closing(chunks):
        for _ in chunks:
            if tally.games == next_stop:
                shortfall = standard.shortfall(tally)
                if shortfall <= 1:
                    break
                next_stop = next(stops, most_games)
                expected = min(most_games, max(next_stop, int(round(tally.games * shortfall**2, -3))))
            progress.update(tally.games, expected)
    return Judgement(reading, Figures(setup, tally, anytime, standard.confidence), standard, *standard.judge(tally))


class VerdictResult(Result):
    def __init__(self, main: Judgement, others: Sequence[Judgement]) -> None:
        self._main, self._others = main, others
        self._all = [main, *others]

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a victory reading, with the first side's win rate."""
        import pandas as pd

        return pd.DataFrame(self._rows()).astype(dict.fromkeys(("win_rate", "low", "high"), float))

    def to_dict(self) -> dict[str, Any]:
        main = self._main
        return {
            **main.to_dict(),
            "finding": self._finding(),
            **main.figures.to_dict(),
            "tolerance": main.standard.tolerance,
            "precision": main.standard.precision,
            "precision_reached": main.is_precise,
            "readings": self._rows() if self._others else [],
            "readings_disagree": self._disagreeing(),
        }

    def document(self) -> Document:
        figures = self._main.figures
        blocks: list[Block] = [Lead(sentence) for sentence in (self._finding(), self._warning()) if sentence]
        blocks += figures.blocks()
        if self._others:
            blocks.append(self._readings_table())
        return [*blocks, basis_table(figures.setup, ("Stopped", self._stop_words()), ("Not tested", self._untested()))]

    def _rows(self) -> list[dict[str, Any]]:
        name = self._main.figures.setup.game.name
        return [
            {**each.figures.row(each.reading or name), **each.to_dict(), "in_force": each is self._main}
            for each in self._all
        ]

    def _finding(self) -> str:
        main, figures = self._main, self._main.figures
        tally, titles = figures.tally, figures.setup.titles
        if main.balance == Balance.STALLS:
            if not tally.decided():
                return f"The game stalls: no side won any of {counted(tally.games, 'game')}."
            return (
                f"The game stalls: {percent(tally.timeouts / tally.games)} of {counted(tally.games, 'game')} time out."
            )
        leader = int(tally.wins(1) > tally.wins(0))
        tolerance = main.standard.tolerance
        band = f"{round_percent(0.5 - tolerance)} to {round_percent(0.5 + tolerance)}"
        rate = f"wins {figures.leader_words(leader)}, where {band} would be fair{figures.draw_words()}"
        if main.balance == Balance.OVERPOWERED:
            return f"{titles[leader]} is overpowered: it {rate}."
        if main.balance == Balance.BALANCED:
            return f"The game is balanced: {titles[leader]} {rate}."
        share = figures.win_share(leader)
        by_timeouts = share and 0.5 - tolerance <= share.low and share.high <= 0.5 + tolerance
        tail = f"; its {counted(tally.timeouts, 'timeout')} could tip it" if by_timeouts else ""
        return f"It is too close to call: {titles[leader]} {rate}{tail}."

    def _differing(self) -> list[Judgement]:
        return [each for each in self._others if each.to_dict() != self._main.to_dict()]

    def _disagreeing(self) -> bool:
        """A reading that is too close to call contradicts no other."""
        return len({(each.balance, each.favoured) for each in self._all if each.balance != Balance.UNDECIDED}) > 1

    def _warning(self) -> str:
        readings: dict[str, list[str]] = {}
        for each in self._differing():
            readings.setdefault(each.words(), []).append(each.reading)
        if not readings:
            return ""
        opening = "The victory readings disagree" if self._disagreeing() else "Not every victory reading says the same"
        cases = "; ".join(f"under {joined(names)} {words}" for words, names in readings.items())
        return f"{opening}. That verdict is for {self._main.reading}; {cases}."

    def _readings_table(self) -> Table:
        rows = []
        for each in self._all:
            share, tally = each.figures.win_share(0), each.figures.tally
            name = f"{each.reading} (in force)" if each is self._main else each.reading
            counts = (f"{count:,}" for count in (tally.games, tally.draws, tally.timeouts))
            side = "" if each.favoured is None else f"{each.figures.setup.titles[each.favoured]} "
            rows.append((name, side + each.balance.value, rate_of(share), interval_of(share), *counts))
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
        precision = f"{100 * main.standard.precision:.10g} points"
        if not main.is_precise:
            return f"at the limit of --games, before the win rate was known to within {precision}"
        if main.balance == Balance.STALLS:
            return "once it was clear how often the game stalls"
        finer = "; a finer --precision may settle it" if main.balance == Balance.UNDECIDED else ""
        return f"once the win rate was known to within {precision}{finer}"

    def _untested(self) -> str:
        setup = self._main.figures.setup
        rules = "rule options besides the victory reading" if self._others else "rule options"
        return "other " + joined(
            [f"{setup.game.list_word}s", "card values"] * bool(setup.lineups) + ["policies", rules]
        )

    def _draw(self, ax: "Axes") -> None:
        from analysis.display import plots

        title = self._main.figures.setup.titles[0]
        labels = (
            [f"{self._main.reading} (in force)", *(each.reading for each in self._others)] if self._others else [title]
        )
        shares = {label: each.figures.win_share(0) for label, each in zip(labels, self._all, strict=True)}
        colours = [plots.SIDE_COLOURS[0]] * len(shares)
        axis = f"Share of decided games won by {title}"
        plots.win_rates(ax, self._finding(), axis, shares, colours, self._main.standard.tolerance)

"""Which mixes of cards win?"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.document import Block, Document, Lead, Paragraph, Table
from analysis.display.progress import Progress
from analysis.display.wording import change_cell, interval_of, joined, rate_of
from analysis.files.card_tables import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources
from analysis.files.policies import Policies
from analysis.stats.intervals import Share
from analysis.stats.paired import Estimate, corrected, mean_points, outcomes_for, over_lists
from analysis.studies.field import Field, Shares, read_field
from analysis.studies.figures import difference_dict, outcome_row, share_dict
from analysis.studies.result import Result
from analysis.studies.running import Machine, seated
from analysis.studies.setup import DEFAULT_SEED, Number, prepare_unseated, whole_option
from analysis.studies.trials import (
    CONFIDENCE,
    FIRST_SEARCH_GAME,
    Leg,
    games_a_row,
    lopsided_warning,
    play_variants,
    share_of,
    shared_out,
)
from simcore.engine import Rows
from simcore.errors import InputError, Problems, fold, quoted, unknown
from simcore.game import Lineup
from simcore.players import Player
from simcore.registry import GameSource
from simcore.status import Outcome
from simcore.workshop import Dimension

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_USUAL_SAMPLES = 300
_LISTS_IN_ALL = 1800
_MOST_SAMPLES = 2000
_FEWEST_A_LIST = 10
_SECONDS_A_ROW = 4
_SECONDS_IN_ALL = 24
_REFIT_SHARE = 0.25
"""Of a row's games, for each setting tried."""
_TRIES = 20
_AS_GIVEN = "the policy's own"


def compositions(
    game: GameSource,
    lists: ListSources = None,
    *,
    by: str | None = None,
    mix: Number | Iterable[Number] = (),
    samples: Number | None = None,
    shares: Shares = None,
    games: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    policy: Policies = None,
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "CompositionsResult":
    """The win rate of each `mix` of the kind `by`, over `samples` random lists like the first, against the others.

    The result's `frame` has a row a mix. `games` is for each mix.
    """
    against = read_field(*prepare_unseated(game, lists, seed, policy, rule, cards, set), shares)
    dimension, machine = _dimension(against, by), Machine.checked(threads, progress)
    texts = mix if isinstance(mix, Iterable) and not isinstance(mix, str) else [mix]
    given = list(dict.fromkeys(" ".join(str(each).split()) for each in texts))
    count = games_a_row(against.base, games, min(_SECONDS_A_ROW, _SECONDS_IN_ALL / len(given or dimension.mixes)))
    usual = max(2, min(_USUAL_SAMPLES, _LISTS_IN_ALL // len(given or dimension.mixes), count // _FEWEST_A_LIST))
    size = whole_option("samples", usual if samples is None else samples, 2, _MOST_SAMPLES)
    if count < size:
        raise InputError(f"--games: {count} is fewer than the {size} lists of a mix")
    mixes, impossible = _possible(against, dimension, given, size)
    path = CompositionsResult.destination(out, against.base.files)

    machine.match(against.setup())
    player = against.base.players[0]
    refits = against.workshop.refits if player.base == "default" else {}
    players = {_AS_GIVEN: player} | {name: player.with_weights(values) for name, values in refits.items()}
    refit_games = max(size, int(count * _REFIT_SHARE)) * bool(refits)
    with Progress("Playing the mixes", progress, len(mixes) * (count + refit_games * len(players))) as shown:
        results = [
            _play(against, name, _lists(against, dimension, name, size), players, count, refit_games, machine, shown)
            for name in mixes
        ]
    return CompositionsResult(against, dimension, results, impossible).written_to(path)


def _dimension(against: Field, by: str | None) -> Dimension:
    dimensions = against.workshop.dimensions(against.own)
    found = next((each for name, each in dimensions.items() if by is None or fold(name) == fold(by)), None)
    if found is None:
        raise InputError(f"--by: {unknown('kind of mix', str(by), dimensions)}")
    return found


def _lists(against: Field, dimension: Dimension, mix: str, size: int) -> Iterator[Lineup]:
    """List number N of every mix comes from the same dice, so that the mixes are compared on like lists."""
    for number in range(size):
        for attempt in range(_TRIES):
            try:
                lines = dimension.sample(mix, random.Random(f"{against.base.seed} {number} {attempt}"))
                yield against.workshop.build(lines, against.own)
                break
            except InputError:
                if attempt == _TRIES - 1:
                    raise


def _possible(against: Field, dimension: Dimension, given: Sequence[str], size: int) -> tuple[list[str], list[str]]:
    """The mixes to play, and why any of the usual ones cannot be. One that the user gave is refused."""
    mixes, problems = [], Problems()
    for name in dict.fromkeys(given or dimension.mixes):
        with problems.at(f"--mix {quoted(name)}" if given else name):
            for _ in _lists(against, dimension, name, size):
                pass
            mixes.append(name)
    if given or not mixes:
        problems.raise_any()
    return mixes, problems


@dataclass(frozen=True)
class Mix:
    name: str
    counts: NDArray[Any]
    """By list and outcome."""
    refit: str | None

    @property
    def share(self) -> Share | None:
        plain, estimate = share_of(self.counts.sum(axis=0)), over_lists(self.counts, None, CONFIDENCE)
        return Share(plain.successes, plain.trials, estimate.low, estimate.high) if plain and estimate else None


def _play(
    against: Field,
    name: str,
    lineups: Iterable[Lineup],
    players: dict[str, Player],
    games: int,
    refit_games: int,
    machine: Machine,
    progress: Progress,
) -> Mix:
    """Each list meets one opponent of the field. The settings are fitted on games of their own."""
    lineups = list(lineups)
    parts = shared_out(range(len(lineups)), [seat.share for seat in against.seats])
    seats = [seat for seat, part in zip(against.seats, parts, strict=True) for _ in part]
    game = against.base.game
    packs = [
        game.pack(against.setup(seat, each).lineups, against.base.rules)
        for seat, each in zip(seats, lineups, strict=True)
    ]

    def counts_of(player: Player, numbers: range) -> NDArray[Any]:
        counts, own_numbers = np.zeros((len(lineups), len(Outcome)), np.int64), shared_out(numbers, [1] * len(lineups))

        def legs(index: int, _games: range) -> list[Leg]:
            return [
                Leg(
                    seated(against.setup(seats[index], lineups[index], player), packs[index]),
                    seats[index].side,
                    own_numbers[index],
                )
            ]

        def take(index: int, _place: int, rows: Rows, side: int) -> None:
            counts[index] += np.bincount(outcomes_for(rows, side), minlength=len(Outcome))

        play_variants((partial(legs, index) for index in range(len(lineups))), numbers, machine, progress, take)
        return counts

    fitting = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + refit_games)
    best = (
        max(players, key=lambda each: mean_points(counts_of(players[each], fitting).sum(axis=0)))
        if fitting
        else _AS_GIVEN
    )
    return Mix(name, counts_of(players[best], range(games)), best if fitting else None)


class CompositionsResult(Result):
    def __init__(self, against: Field, dimension: Dimension, mixes: Sequence[Mix], impossible: Sequence[str]) -> None:
        self._against, self._dimension, self._mixes, self._impossible = against, dimension, mixes, impossible
        self._best = max(mixes, key=lambda each: each.share.rate if each.share else -1)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row a mix."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def to_dict(self) -> dict[str, Any]:
        findings = {"finding": self._finding(), "best": self._best.name, "impossible": list(self._impossible)}
        return {**self._against.basis_dict(), "by": self._dimension.about, **findings, "rows": self._rows()}

    def _behind(self, mix: Mix) -> Estimate | None:
        """The best is picked from these games, so the correction is for every pair that it could have been in."""
        pairs = len(self._mixes) * (len(self._mixes) - 1) // 2
        return None if mix is self._best else over_lists(mix.counts, self._best.counts, corrected(CONFIDENCE, pairs))

    def _rows(self) -> list[dict[str, Any]]:
        return [
            outcome_row(each.name, each.counts.sum(axis=0), CONFIDENCE)
            | share_dict(each.share)
            | difference_dict("diff", self._behind(each))
            | {"lists": len(each.counts), "refit": each.refit}
            for each in self._mixes
        ]

    def _finding(self) -> str:
        best, words, word = self._best, self._dimension.words.format, self._against.base.game.list_word
        if best.share is None:
            return "No game of any mix was decided."
        rate = (
            f"random {word}s of that mix win {rate_of(best.share)} "
            f"({interval_of(best.share)}) against {self._against.words()}"
        )
        close = [
            each.name for each in self._mixes if each is not best and not ((gap := self._behind(each)) and gap.is_clear)
        ]
        if len(close) == len(self._mixes) - 1:
            return (
                f"No mix is clearly better than {words(best.name)}, or clearly worse: {rate}."
                if close
                else f"With {words(best.name)}, {rate}."
            )
        return f"Choose {words(best.name)}: {rate}." + f" It is not clearly better than {joined(close)}." * bool(close)

    def document(self) -> Document:
        has_refits, word = any(each.refit for each in self._mixes), self._against.base.game.list_word
        rows = [
            (
                row["name"],
                rate_of(each.share),
                interval_of(each.share),
                "" if each is self._best else change_cell(self._behind(each)),
                f"{row['draws']:,}",
                f"{row['timeouts']:,}",
                *[each.refit or ""] * has_refits,
            )
            for each, row in zip(self._mixes, self._rows(), strict=True)
        ]
        headers = (
            "Mix",
            "Win rate",
            "Interval",
            "Points from the best",
            "Draws",
            "Timeouts",
            *["Refitted to"] * has_refits,
        )
        blocks: list[Block] = [Lead(self._finding()), *lopsided_warning(self._best.share)]
        numbers = [int(each.name) for each in self._mixes if each.name.isdecimal()]
        if len(numbers) == len(self._mixes) > 1 and int(self._best.name) == max(numbers):
            blocks.append(Paragraph("That is the most that was tried. Where more are legal, try them with --mix."))
        blocks.append(Table(f"By {self._dimension.about}", headers, rows, range(1, 6)))
        blocks += [Paragraph(f"Left out, since no legal {word} has that mix: {'; '.join(self._impossible)}.")] * bool(
            self._impossible
        )
        played = (
            f"{len(self._best.counts):,} random {word}s and {int(self._best.counts.sum()):,} games. "
            f"A {word} built with care may want another mix"
        )
        return [*blocks, self._against.basis_table(("Each mix", played))]

    def _draw(self, ax: "Axes") -> None:
        from analysis.display import plots

        colour = plots.SIDE_COLOURS[self._against.seats[0].side]
        shares = {each.name: each.share for each in self._mixes}
        plots.win_rates(
            ax, self._finding(), f"Win rate, by {self._dimension.about}", shares, [colour] * len(shares), None
        )

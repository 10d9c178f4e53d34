"""Which policy weights play this side best?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Table
from analysis.display.progress import Progress
from analysis.display.wording import change_words, counted, joined, percent
from analysis.files.card_rows import CardSource
from analysis.files.changes import Assignments
from analysis.files.lists import ListSources, shipped_files
from analysis.files.policies import Policies, PolicySource, read_player, read_players
from analysis.files.weights import all_values, weights_text
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Pairs, mean_points
from analysis.studies.basis import basis_dict, basis_table
from analysis.studies.commands import for_a_shell, match_arguments
from analysis.studies.figures import difference_dict, outcome_row
from analysis.studies.result import Result
from analysis.studies.running import Machine, Scheduler
from analysis.studies.setup import DEFAULT_SEED, MOST_GAMES, Number, Setup, prepare, read_lineups, whole_option
from analysis.studies.trials import one_leg, run_trial, share_of, shared_out
from analysis.studies.tuning import Bout, improve, least_budget
from analysis.studies.weights import weighted
from simcore.errors import InputError, fold, unknown
from simcore.players import Player
from simcore.registry import GameSource

if TYPE_CHECKING:
    import pandas as pd

_BUDGET_IN_ROWS = 50
_BOTH = "both"


def tune(
    game: GameSource,
    lists: ListSources = None,
    *,
    side: str | None = None,
    against: Policies = None,
    broad: bool = False,
    games: Number = 20_000,
    budget: Number | None = None,
    seed: Number = DEFAULT_SEED,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    policy: "PolicySource | Sequence[PolicySource]" = "default",
    rule: Assignments = None,
    cards: "CardSource | None" = None,
    set: Assignments = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> "TuneResult":
    """Improves the weights of `policy` for one `side` (the first, or "both"), in `budget` games against a pool.

    The pool is `against`, or else the starting weights, `default` and the styles. `broad` plays on every shipped list
    and victory reading. Before and after are then measured on `games` fresh games. A .toml as `out` gets the weights.
    """
    setup = prepare(game, lists, seed, policy, rule, cards, set)
    start, sides = weighted(setup.game, setup.players[0]), _sides(setup, side)
    if setup.players[1] is not start:
        raise InputError("--policy: give it once, for the weights to start from. Give the opponents with --against")
    if broad and lists:
        raise InputError(f"--broad plays on the shipped {setup.game.list_word}s, so it takes none")
    count, machine = whole_option("games", games, 1, MOST_GAMES), Machine.checked(threads, progress, scheduler)
    # Sides with names of their own have weights of their own, and get equal effort.
    groups = [[each] for each in sides] if setup.game.side_names else [sides]
    least = len(groups) * least_budget(len(setup.game.kernel().settings.tuned()))
    allowed = (
        max(least, min(MOST_GAMES, count * _BUDGET_IN_ROWS))
        if budget is None
        else whole_option("budget", budget, least, MOST_GAMES)
    )
    pool = read_players(setup.game, against) or _usual_pool(setup, start)
    path = TuneResult.destination(out, [*setup.files, *(each.file for each in pool if each.file)])

    for opponent in pool:
        machine.match(setup.with_players(start, opponent))
    bouts = list(_bouts(setup, pool, sides, broad))
    tuned, played = start, 0
    with machine.playing(setup, allowed + 2 * count):
        for group in groups:
            tuned, spent = improve(
                tuned, [bout for bout in bouts if bout.side in group], allowed // len(groups), machine
            )
            played += spent
        trial = _measure(start, tuned, bouts, count, machine)
    options = [("--policy", start.name), ("--side", _BOTH if len(sides) > 1 else setup.sides[sides[0]])]
    options += [
        *(("--against", each.name) for each in pool if against),
        ("--budget", str(allowed)),
        ("--games", str(count)),
    ]
    command = [
        "evenmatch",
        "tune",
        *match_arguments(setup),
        *(word for each in options for word in each),
        *["--broad"] * broad,
    ]
    return TuneResult(
        setup,
        sides,
        tuned,
        trial,
        Effort(played, [each.name for each in pool], broad, " ".join(map(for_a_shell, command))),
    ).written_to(path)


def _sides(setup: Setup, side: str | None) -> list[int]:
    names = [fold(name) for name in setup.sides]
    if side is not None and fold(side) not in (*names, _BOTH):
        raise InputError(f"--side: {unknown('side', side, (*setup.sides, _BOTH))}")
    return [0] if side is None else [names.index(fold(side))] if fold(side) in names else [0, 1]


def _usual_pool(setup: Setup, start: Player) -> list[Player]:
    game = setup.game
    # Its tuned default is left out when tuning starts anew, so that the result does not depend on the last one.
    names = [*["default"] * (start.name != "untuned"), *game.styles()]
    names += [name for name in game.policy_names if ":" not in name and name not in ("default", *names)]
    pool = [start, *(read_player(game, name) for name in names if name != start.name)]
    return pool if len(pool) > 1 else [*pool, read_player(game, "random")]


def _bouts(setup: Setup, pool: Sequence[Player], sides: Sequence[int], broad: bool) -> Iterator[Bout]:
    game, settings = setup.game, [setup]
    if broad and game.default_lists:
        files = shipped_files(game)
        lineups = read_lineups(game, files, setup.cards.table, setup.rules, [None] * len(files))
        seats = ([each.source.name for each in lineups if each.side in (None, side)] for side in range(2))
        settings = [setup.with_lists(pair) for pair in product(*seats)]
    for option in game.options if broad else ():
        settings = [each.with_rule(option.name, name) for each in settings for name in option.readings] or settings
    for each in settings:
        packed = game.pack(each.lineups, each.rules)
        yield from (Bout(each.with_players(opponent, opponent), packed, side) for side in sides for opponent in pool)


@dataclass
class Trial:
    overall: Pairs = field(default_factory=Pairs)
    by_opponent: dict[str, Pairs] = field(default_factory=dict)


@dataclass(frozen=True)
class Effort:
    games: int
    pool: list[str]
    broad: bool
    command: str


def _measure(start: Player, tuned: Player, bouts: Sequence[Bout], games: int, machine: Machine) -> Trial:
    trial = Trial()
    with Progress("Measuring", machine.progress, 2 * games) as progress:
        for bout, numbers in zip(bouts, shared_out(range(games), [1] * len(bouts)), strict=True):
            before, after = (partial(one_leg, bout.match(player), bout.side) for player in (start, tuned))
            _, pairs = run_trial([before, after], numbers, machine, progress)
            for total in (trial.overall, trial.by_opponent.setdefault(bout.setup.policies[0], Pairs())):
                total.counts += pairs.counts
    trial.by_opponent = {name: pairs for name, pairs in trial.by_opponent.items() if pairs.counts.any()}
    return trial


class TuneResult(Result):
    kinds = ("win-rates",)
    suffixes = (".toml", *Result.suffixes)

    def __init__(self, setup: Setup, sides: Sequence[int], tuned: Player, trial: Trial, effort: Effort) -> None:
        self._setup, self._sides, self._trial, self._effort = setup, sides, trial, effort
        gain = trial.overall.score_difference(CONFIDENCE)
        assert gain is not None
        self._gain, self._start = gain, setup.players[0]
        self._kept = tuned if gain.low > 0 else self._start

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """Before and after, against the whole pool and against each opponent."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def to_dict(self) -> dict[str, Any]:
        (before, after, *rows), game = self._rows(), self._setup.game
        return {
            **basis_dict(self._setup),
            "finding": self._finding(),
            "sides": [self._setup.sides[side] for side in self._sides],
            "before": before,
            "after": after,
            "rows": rows,
            "improved": self._kept is not self._start,
            "weights": {self._setup.sides[side]: all_values(game, self._kept.weights[side]) for side in self._sides},
            "tuning_games": self._effort.games,
            "command": self._effort.command,
        }

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for opponent, pairs in {"the pool": self._trial.overall, **self._trial.by_opponent}.items():
            for name, counts in (("before", pairs.baseline), ("after", pairs.variant)):
                score = mean_points(counts)
                rows.append({**outcome_row(name, counts, CONFIDENCE), "against": opponent, "score": score})
            rows[-1] |= difference_dict("diff", pairs.win_rate_difference(CONFIDENCE))
            rows[-1] |= difference_dict("score_diff", pairs.score_difference(CONFIDENCE))
        return rows

    def _finding(self) -> str:
        (before, after, *_), titles = self._rows(), [self._setup.titles[side] for side in self._sides]
        whose = f"{titles[0]}'s score" if len(titles) == 1 else "the score of both sides"
        change = f"{change_words(self._gain)}, in {counted(after['games'], 'fresh game')}"
        if self._kept is self._start:
            return f"Tuning found no clear gain in {whose}: {change}. The weights stay as they were."
        return f"Tuning raises {whose} from {percent(before['score'])} to {percent(after['score'])}: {change}."

    def document(self) -> Document:
        rows, game = self._rows(), self._setup.game
        pairs = [self._trial.overall, *self._trial.by_opponent.values()]
        gains = [each.score_difference(CONFIDENCE) for each in pairs]
        cells = [
            (
                after["against"],
                percent(before["score"]),
                percent(after["score"]),
                change_words(gain),
                f"{after['games']:,}",
                f"{after['timeouts']:,}",
            )
            for before, after, gain in zip(rows[::2], rows[1::2], gains, strict=True)
        ]
        headers = ("Against", "Before", "After", "Change", "Games", "Timeouts after")
        blocks: list[Block] = [
            Lead(self._finding()),
            Table("Score: wins and half the draws, over all games", headers, cells, range(1, 6)),
        ]
        if changes := self._changes():
            blocks.append(Table("What changed", ("Weight", "From", "To", "It weighs"), changes, (1, 2)))
        played = f"{self._effort.games:,} games against {joined(self._effort.pool)}"
        readings = " and victory reading" * any(option.readings for option in game.options)
        played += f", on every shipped {game.list_word}{readings}" * (self._effort.broad and bool(game.default_lists))
        return [
            *blocks,
            basis_table(
                self._setup,
                ("Tuned in", played),
                ("Command", self._effort.command),
                policies=f"starting from {self._start.name}",
            ),
        ]

    def _changes(self) -> list[tuple[str, ...]]:
        game, rows = self._setup.game, dict[tuple[str, ...], None]()
        for side in self._sides:
            old, new = (all_values(game, player.weights[side]) for player in (self._start, self._kept))
            about = game.kernel().settings.settable()
            label = f"{self._setup.sides[side]}: " * (len(self._sides) > 1 and bool(game.side_names))
            rows |= {
                (label + name, str(old[name]), str(new[name]), about[name].about): None
                for name in old
                if old[name] != new[name]
            }
        return list(rows)

    def _write(self, path: Path) -> None:
        if path.suffix != ".toml":
            return super()._write(path)
        game, weights = self._setup.game, self._kept.weights
        weights = weights if game.side_names else (weights[self._sides[0]],) * 2
        path.write_text(weights_text(game, weights, [self._finding(), self._effort.command]), encoding="utf-8")
        return None

    def _chart(self, kind: str) -> charts.Chart:
        marks = [
            charts.rate_mark(f"against {opponent}, {name}", share_of(counts), side)
            for opponent, pairs in self._trial.by_opponent.items()
            for name, counts, side in (("before", pairs.baseline, None), ("after", pairs.variant, self._sides[0]))
        ]
        return charts.Rates(self._finding(), "Share of decided games won", marks, None)

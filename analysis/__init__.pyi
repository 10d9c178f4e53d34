# For editors and type checkers. The functions themselves are made from each study's options, and a test holds the
# two together. A study that is not named here still works, without types.

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, Unpack

from analysis.api.batches import load as load
from analysis.api.batches import run as run
from analysis.api.live import live_game as live_game
from analysis.files.assignments import Assignments
from analysis.files.cards.rows import CardSource
from analysis.files.policies import PolicySource
from analysis.specs.option_kinds import Number
from analysis.studies.causes.changes.finding import ChangesFinding
from analysis.studies.causes.compare.finding import CompareFinding
from analysis.studies.causes.impact.finding import ImpactFinding
from analysis.studies.causes.ratings.finding import RatingsFinding
from analysis.studies.causes.sweep.finding import SweepFinding
from analysis.studies.certainty.ladder.finding import LadderFinding
from analysis.studies.certainty.playtests.finding import PlaytestsFinding
from analysis.studies.certainty.robustness.finding import RobustnessFinding
from analysis.studies.contents.cards.finding import CardsFinding
from analysis.studies.contents.check.finding import CheckFinding
from analysis.studies.contents.check_game.finding import CheckGameFinding
from analysis.studies.contents.lists.finding import ListsFinding
from analysis.studies.deck_building.compositions.finding import CompositionsFinding
from analysis.studies.deck_building.energy.finding import EnergyFinding
from analysis.studies.deck_building.energy.position_finding import PositionFinding
from analysis.studies.deck_building.matchups.finding import MatchupsFinding
from analysis.studies.deck_building.optimize.finding import OptimizeFinding
from analysis.studies.fairness.meta.finding import MetaFinding
from analysis.studies.fairness.report.finding import ReportFinding
from analysis.studies.fairness.verdict.finding import VerdictFinding
from analysis.studies.fixes.rebalance.finding import RebalanceFinding
from analysis.studies.fixes.rebalance.whole_game_finding import WholeGameFinding
from analysis.studies.games.events.finding import EventsFinding
from analysis.studies.games.play.finding import PlayFinding
from analysis.studies.games.replay.finding import ReplayFinding
from analysis.studies.policies.train.finding import TrainFinding
from analysis.studies.policies.tune.finding import TuneFinding
from analysis.studies.policies.weights.finding import WeightsFinding
from simcore.contract.declarations import Game as Game
from simcore.contract.declarations import policy as policy
from simcore.errors import InputError as InputError
from simcore.errors import InputWarning as InputWarning
from simcore.errors import KernelError as KernelError
from simcore.registry import GameSource

_Lists: TypeAlias = str | Path | Iterable[str | Path] | None
_Policies: TypeAlias = PolicySource | Iterable[PolicySource] | None

class _Cards(TypedDict, total=False):
    cards: CardSource | None
    set: Assignments
    out: str | Path | None

class _Rules(_Cards, total=False):
    rule: Assignments

class _Match(_Rules, total=False):
    seed: Number
    policy: _Policies
    progress: bool

class _Bulk(_Match, total=False):
    games: Number | None
    threads: Number | None
    scheduler: Any

class _Field(_Bulk, total=False):
    shares: str | Iterable[Number] | None

class _WholeGame(_Bulk, total=False):
    minutes: Number | None
    budget: Number | None
    tolerance: float

def meta(
    game: GameSource,
    lists: _Lists = ...,
    *,
    from_scratch: bool = ...,
    plot: str | None = ...,
    **options: Unpack[_WholeGame],
) -> MetaFinding: ...
def ratings(
    game: GameSource, lists: _Lists = ..., *, plot: str | None = ..., **options: Unpack[_WholeGame]
) -> RatingsFinding: ...
def changes(
    game: GameSource, lists: _Lists = ..., *, since: CardSource | None = ..., **options: Unpack[_WholeGame]
) -> ChangesFinding: ...
def verdict(
    game: GameSource,
    lists: _Lists = ...,
    *,
    tolerance: float = ...,
    confidence: float = ...,
    precision: float = ...,
    best_lists: bool = ...,
    budget: Number | None = ...,
    plot: str | None = ...,
    **options: Unpack[_Bulk],
) -> VerdictFinding: ...
def report(
    game: GameSource, lists: _Lists = ..., *, tolerance: float = ..., minutes: Number = ..., **options: Unpack[_Bulk]
) -> ReportFinding: ...
def impact(
    game: GameSource,
    lists: _Lists = ...,
    *,
    stand_in: Assignments = ...,
    plot: str | None = ...,
    **options: Unpack[_Bulk],
) -> ImpactFinding: ...
def compare(
    game: GameSource, lists: _Lists = ..., *, variant: Assignments = ..., **options: Unpack[_Bulk]
) -> CompareFinding: ...
def sweep(
    game: GameSource,
    lists: _Lists = ...,
    *,
    vary: Assignments = ...,
    tolerance: float = ...,
    max_minutes: Number = ...,
    **options: Unpack[_Bulk],
) -> SweepFinding: ...
def robustness(
    game: GameSource,
    lists: _Lists = ...,
    *,
    worlds: Number = ...,
    vary: Assignments = ...,
    supplied: bool = ...,
    tolerance: float = ...,
    **options: Unpack[_Bulk],
) -> RobustnessFinding: ...
def ladder(
    game: GameSource,
    lists: _Lists = ...,
    *,
    depths: str | Iterable[Number] = ...,
    search_games: Number | None = ...,
    train_games: Number | None = ...,
    plot: str | None = ...,
    **options: Unpack[_Bulk],
) -> LadderFinding: ...
def playtests(game: GameSource, log: str | Path, **options: Unpack[_Bulk]) -> PlaytestsFinding: ...
def rebalance(
    game: GameSource,
    lists: _Lists = ...,
    *,
    lock: Assignments = ...,
    best_lists: bool = ...,
    rules: bool = ...,
    **options: Unpack[_WholeGame],
) -> RebalanceFinding | WholeGameFinding: ...
def energy(
    game: GameSource,
    lists: _Lists = ...,
    *,
    hand: str | Iterable[str] = ...,
    energy: Number | None = ...,
    plot: str | None = ...,
    **options: Unpack[_Field],
) -> EnergyFinding | PositionFinding: ...
def compositions(
    game: GameSource,
    lists: _Lists = ...,
    *,
    by: str | None = ...,
    mix: Number | Iterable[Number] = ...,
    samples: Number | None = ...,
    **options: Unpack[_Field],
) -> CompositionsFinding: ...
def matchups(game: GameSource, lists: _Lists = ..., **options: Unpack[_Bulk]) -> MatchupsFinding: ...
def optimize(
    game: GameSource,
    lists: _Lists = ...,
    *,
    changes: Number | None = ...,
    answers: bool = ...,
    lock: str | Iterable[str] = ...,
    owned: str | Path | None = ...,
    budget: Number | None = ...,
    **options: Unpack[_Field],
) -> OptimizeFinding: ...
def play(
    game: GameSource,
    lists: _Lists = ...,
    *,
    by_card: bool = ...,
    keep_rows: bool = ...,
    plot: str | None = ...,
    **options: Unpack[_Bulk],
) -> PlayFinding: ...
def replay(
    game: GameSource, lists: _Lists = ..., *, index: Number = ..., **options: Unpack[_Match]
) -> ReplayFinding: ...
def events(
    game: GameSource,
    lists: _Lists = ...,
    *,
    index: Number | Iterable[Number] | None = ...,
    games: Number | None = ...,
    **options: Unpack[_Match],
) -> EventsFinding: ...
def train(
    game: GameSource,
    lists: _Lists = ...,
    *,
    minutes: Number | None = ...,
    budget: Number | None = ...,
    from_: PolicySource | None = ...,
    against: _Policies = ...,
    side: str = ...,
    broad: bool = ...,
    **options: Unpack[_Bulk],
) -> TrainFinding: ...
def tune(
    game: GameSource,
    lists: _Lists = ...,
    *,
    side: str | None = ...,
    against: _Policies = ...,
    broad: bool = ...,
    budget: Number | None = ...,
    **options: Unpack[_Bulk],
) -> TuneFinding: ...
def check(game: GameSource, lists: _Lists = ..., **options: Unpack[_Rules]) -> CheckFinding: ...
def check_game(
    game: GameSource,
    lists: _Lists = ...,
    *,
    games: Number = ...,
    debug: bool = ...,
    index: Number = ...,
    **options: Unpack[_Match],
) -> CheckGameFinding: ...
def weights(game: GameSource, *, policy: PolicySource = ..., out: str | Path | None = ...) -> WeightsFinding: ...
def cards(game: GameSource, **options: Unpack[_Cards]) -> CardsFinding: ...
def lists(game: GameSource, *, out: str | Path | None = ...) -> ListsFinding: ...

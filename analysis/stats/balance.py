"""What a tally says about balance, and when it has said enough."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

from analysis.stats.intervals import CONFIDENCE, Estimator, Share, anytime, wilson
from analysis.stats.tally import WINS, Tally
from simcore.contract.status import Outcome

STALLING_SHARE = 0.10
_FIRST_CHECKPOINT = 1000
_FIRST_LOOK = 30
_MOST_LOOKS = 8


class Balance(StrEnum):
    BALANCED = "balanced"
    OVERPOWERED = "overpowered"
    STALLS = "stalls"
    UNDECIDED = "undecided"


class Ruling(NamedTuple):
    balance: Balance
    favoured: int | None = None


class Doubt(StrEnum):
    """Why a verdict is `undecided`."""

    MAY_STALL = "may-stall"
    TIMEOUTS = "timeouts"
    """The decided games give a verdict, which those that timed out could overturn."""
    NEAR_THE_EDGE = "near-the-edge"


def ruling(counts: Any, tolerance: float, confidence: float, estimator: Estimator = wilson) -> Ruling:
    """From the games counted by outcome."""
    return ruling_and_doubt(counts, tolerance, confidence, estimator)[0]


def ruling_and_doubt(
    counts: Any, tolerance: float, confidence: float, estimator: Estimator
) -> tuple[Ruling, Doubt | None]:
    wins, losses, timeouts = (int(counts[outcome]) for outcome in (*WINS, Outcome.TIMEOUT))
    timed_out = estimator(timeouts, int(sum(counts)), confidence)
    if not (wins or losses) or not timed_out or timed_out.low > STALLING_SHARE:
        return Ruling(Balance.STALLS), None
    if timeouts and timed_out.high > STALLING_SHARE:
        return Ruling(Balance.UNDECIDED), Doubt.MAY_STALL
    found, *extremes = (
        against_the_band(estimator(wins + to_first, wins + losses + to_first + to_second, confidence), tolerance)
        for to_first, to_second in ((0, 0), (timeouts, 0), (0, timeouts))
    )
    if found.balance == Balance.UNDECIDED:
        return found, Doubt.NEAR_THE_EDGE
    return (found, None) if {*extremes} == {found} else (Ruling(Balance.UNDECIDED), Doubt.TIMEOUTS)


def against_the_band(share: Share | None, tolerance: float) -> Ruling:
    if share and (share.low > 0.5 + tolerance or share.high < 0.5 - tolerance):
        return Ruling(Balance.OVERPOWERED, int(share.rate < 0.5))
    is_inside = share and 0.5 - tolerance <= share.low and share.high <= 0.5 + tolerance
    return Ruling(Balance.BALANCED if is_inside else Balance.UNDECIDED)


def surely_stalls(timeouts: int, games: int) -> bool:
    share = wilson(timeouts, games, CONFIDENCE)
    return share is not None and share.low > STALLING_SHARE


def leaning(counts: Any, tolerance: float) -> Ruling:
    """The verdict that the counts point to, with sampling error left aside."""
    return ruling(counts, tolerance, 0.0)


def checkpoints(most_games: int) -> Iterator[int]:
    """The game counts at which a run may stop: whole thousands, about a tenth apart."""
    games = _FIRST_CHECKPOINT
    while games < most_games:
        yield games
        games += max(1, games // 10 // _FIRST_CHECKPOINT) * _FIRST_CHECKPOINT
    yield most_games


@dataclass(frozen=True)
class Criteria:
    tolerance: float
    confidence: float
    precision: float

    def judge(self, tally: Tally) -> Ruling:
        return self._ruling_and_doubt(tally)[0]

    def doubt(self, tally: Tally) -> Doubt | None:
        return self._ruling_and_doubt(tally)[1]

    def _ruling_and_doubt(self, tally: Tally) -> tuple[Ruling, Doubt | None]:
        return ruling_and_doubt([tally.count(each) for each in Outcome], self.tolerance, self.confidence, wilson)

    def shortfall(self, tally: Tally) -> float:
        """The present error over the precision asked for. At 1 or less the run may stop.

        A stop on an interval's width says next to nothing of where the rate lies, so Wilson's interval still holds.
        """
        share = wilson(tally.wins(0), tally.decided(), self.confidence)
        timeouts, decided = (wilson(each, tally.games, self.confidence) for each in (tally.timeouts, tally.decided()))
        # Whether it stalls is an answer, and only a confidence sequence allows a stop on that.
        at_any_look = anytime(tally.timeouts, tally.games, self.confidence)
        assert timeouts and decided and at_any_look
        errors = [share.error if share else decided.error]
        if at_any_look.low > STALLING_SHARE:
            errors.append(timeouts.error)
        return min(errors) / self.precision


@dataclass(frozen=True)
class Looks:
    """For a row that asks only for its verdict: the counts of games at which it may stop, once that is sure."""

    stops: tuple[int, ...]
    tolerance: float

    @classmethod
    def in_place_of(cls, games: int, tolerance: float) -> Self:
        """Each look has twice the games of the one before. A row that is never sure plays them all."""
        stops = [games]
        while stops[-1] >= 2 * _FIRST_LOOK:
            stops.append(stops[-1] // 2)
        stops = stops[:_MOST_LOOKS]
        return cls(tuple(reversed(stops)), tolerance)

    @property
    def confidence(self) -> float:
        """Of each look, by Bonferroni's rule. With so few looks, that is narrower than a confidence sequence."""
        return 1 - (1 - CONFIDENCE) / len(self.stops)

    def ruling(self, counts: Any) -> Ruling:
        return ruling(counts, self.tolerance, self.confidence)

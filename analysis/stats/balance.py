"""What a tally says about balance, and when it has said enough."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from analysis.stats.intervals import Estimator, anytime, wilson
from analysis.stats.tally import WINS, Tally
from simcore.contract.status import Outcome

STALLING_SHARE = 0.10
_FIRST_CHECKPOINT = 1000


class Balance(StrEnum):
    BALANCED = "balanced"
    OVERPOWERED = "overpowered"
    STALLS = "stalls"
    UNDECIDED = "undecided"


class Ruling(NamedTuple):
    balance: Balance
    favoured: int | None = None


def ruling(counts: Any, tolerance: float, confidence: float, estimator: Estimator = wilson) -> Ruling:
    """From the games counted by outcome."""
    wins, losses, timeouts = (int(counts[outcome]) for outcome in (*WINS, Outcome.TIMEOUT))
    share = estimator(wins, wins + losses, confidence)
    if share is None or timeouts > STALLING_SHARE * sum(counts):
        return Ruling(Balance.STALLS)
    if share.low > 0.5 + tolerance or share.high < 0.5 - tolerance:
        return Ruling(Balance.OVERPOWERED, int(losses > wins))
    extremes = [estimator(wins + given, share.trials + timeouts, confidence) for given in (0, timeouts)]
    inside = all(each and 0.5 - tolerance <= each.low and each.high <= 0.5 + tolerance for each in extremes)
    return Ruling(Balance.BALANCED if inside else Balance.UNDECIDED)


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
        return ruling([tally.count(outcome) for outcome in Outcome], self.tolerance, self.confidence, anytime)

    def shortfall(self, tally: Tally) -> float:
        """The present error over the precision asked for. At 1 or less the run may stop."""
        share = anytime(tally.wins(0), tally.decided(), self.confidence)
        timeouts = anytime(tally.timeouts, tally.games, self.confidence)
        decided = anytime(tally.decided(), tally.games, self.confidence)
        assert timeouts is not None and decided is not None
        errors = [share.error if share else decided.error]
        if timeouts.low > STALLING_SHARE:
            # The game surely stalls, so the share of timeouts is the figure to pin down.
            errors.append(timeouts.error)
        return min(errors) / self.precision

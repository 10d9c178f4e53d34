"""What a tally says about balance, and when it has said enough."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from analysis.stats.intervals import anytime
from analysis.stats.tally import Tally

STALLING_SHARE = 0.10
_FIRST_CHECKPOINT = 1000


class Balance(StrEnum):
    BALANCED = "balanced"
    OVERPOWERED = "overpowered"
    STALLS = "stalls"
    UNDECIDED = "undecided"


def checkpoints(most_games: int) -> Iterator[int]:
    """The game counts at which a run may stop: whole thousands, about a tenth apart."""
    games = _FIRST_CHECKPOINT
    while games < most_games:
        yield games
        games += max(1, games // 10 // _FIRST_CHECKPOINT) * _FIRST_CHECKPOINT
    yield most_games


@dataclass(frozen=True)
class Standard:
    tolerance: float
    confidence: float
    precision: float

    def judge(self, tally: Tally) -> tuple[Balance, int | None]:
        """The verdict, and the side that it favours."""
        wins, decided, timeouts = tally.wins(0), tally.decided(), tally.timeouts
        share = anytime(wins, decided, self.confidence)
        if share is None or timeouts > STALLING_SHARE * tally.games:
            return Balance.STALLS, None
        if share.low > 0.5 + self.tolerance:
            return Balance.OVERPOWERED, 0
        if share.high < 0.5 - self.tolerance:
            return Balance.OVERPOWERED, 1
        extremes = [anytime(wins + given, decided + timeouts, self.confidence) for given in (0, timeouts)]
        inside = all(
            each and 0.5 - self.tolerance <= each.low and each.high <= 0.5 + self.tolerance for each in extremes
        )
        return (Balance.BALANCED if inside else Balance.UNDECIDED), None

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

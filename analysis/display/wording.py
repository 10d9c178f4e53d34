"""Numbers and lists as they appear in sentences."""

import re
from collections.abc import Sequence

from analysis.stats.intervals import CONFIDENCE, Share, anytime
from analysis.stats.paired import Estimate

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With what a terminal would obey, or a page could not hold, spelled out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def percent(rate: float, digits: int = 1) -> str:
    """With more digits where fewer would show a false 0% or 100%."""
    if rate in (0, 1):
        return f"{rate:.0%}"
    while digits < 10 and round(100 * rate, digits) in (0, 100):
        digits += 1
    return f"{rate:.{digits}%}"


def round_percent(rate: float) -> str:
    """For a setting, such as 95% or 97.5%."""
    return f"{100 * rate:.10g}%"


def fair_band(tolerance: float) -> str:
    return f"{round_percent(0.5 - tolerance)} to {round_percent(0.5 + tolerance)}"


def duration(seconds: float) -> str:
    for unit, length, most in (("s", 1, 100), ("min", 60, 100), ("h", 3600, 100), ("days", 86_400, 1000)):
        if seconds < length * most:
            return f"{seconds / length:.{int(unit == 'h')}f} {unit}"
    return f"{seconds / 86_400 / 365:,.0f} years"


def rate_of(share: Share | None) -> str:
    return percent(share.rate, _digits(share)) if share else "-"


def interval_of(share: Share | None) -> str:
    return f"{percent(share.low, _digits(share))} to {percent(share.high, _digits(share))}" if share else "-"


def change_words(change: Estimate | None, signed: bool = True) -> str:
    """A difference of two rates, with its interval."""
    if change is None:
        return "-"
    digits = 1 if change.high - change.low >= 0.004 else 2
    value, low, high = (
        f"{100 * each:{'+' if signed else '-'}.{digits}f}" for each in (change.value, change.low, change.high)
    )
    return f"{value} points ({low} to {high})"


def change_cell(change: Estimate | None) -> str:
    """For a table whose header gives the unit, and says that a * marks a clear change."""
    return change_words(change).replace(" points", "") + (" *" if change and change.is_clear else "  ")


def points_cell(change: float | None) -> str:
    return "" if change is None else f"{100 * change:+z.1f}"


def together_words(intervals: int) -> str:
    """For intervals that were widened because there are several."""
    if intervals == 1:
        return "It is 95% sure that the interval holds the true change."
    return f"It is 95% sure that all {intervals:,} true changes lie within their intervals."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def joined(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(items: Sequence[str], most: int = 5) -> str:
    return joined([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)


def _digits(share: Share) -> int:
    return 1 if share.error >= 0.001 else 2 if share.error >= 0.0001 else 3


def wins_so_far(who: str, wins: int, losses: int, confidence: float = CONFIDENCE) -> str:
    """Empty before any game is decided. Its interval holds whenever the user chooses to stop."""
    share = anytime(wins, wins + losses, confidence)
    if share is None:
        return ""
    return f"{who} wins {rate_of(share)} of {counted(share.trials, 'decided game')} so far ({interval_of(share)})."

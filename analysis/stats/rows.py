"""Win rates and their differences as the rows of a study, with the keys that its JSON has."""

from typing import Any

from analysis.stats.intervals import Share, wilson
from analysis.stats.paired import Estimate
from analysis.stats.tally import WINS
from simcore.contract.status import Outcome


def share_dict(share: Share | None) -> dict[str, float | None]:
    if share is None:
        return dict.fromkeys(("win_rate", "low", "high"))
    return {"win_rate": share.rate, "low": share.low, "high": share.high}


def difference_dict(key: str, difference: Estimate | None) -> dict[str, float | None]:
    values = (difference.value, difference.low, difference.high) if difference else (None,) * 3
    return dict(zip((key, f"{key}_low", f"{key}_high"), values, strict=True))


def outcome_row(name: str, counts: Any, confidence: float) -> dict[str, Any]:
    """A row of a study, from the games counted by outcome."""
    wins, losses = (int(counts[outcome]) for outcome in WINS)
    return {
        "name": name,
        "games": int(sum(counts)),
        **share_dict(wilson(wins, wins + losses, confidence)),
        "draws": int(counts[Outcome.DRAW]),
        "timeouts": int(counts[Outcome.TIMEOUT]),
    }
